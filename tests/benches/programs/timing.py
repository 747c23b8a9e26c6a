"""Times a program by the processor time that it takes, which other work on the machine disturbs least."""

import resource
import subprocess
import sys
from pathlib import Path

Command = list[str | int | Path]


def timed(command: Command, exit_code: int = 0, environment: dict[str, str] | None = None) -> tuple[float, str]:
    """Returns the seconds, and what it printed."""
    words = list(map(str, command))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(words, env=environment, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != exit_code:
        sys.exit(f"{' '.join(words)} exited {done.returncode}:\n{done.stdout[:2000]}{done.stderr[:2000]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout
