"""Checks and fuzzes each pack, and prints what is found as GitHub's annotations.

Usage: check_packs.py RESULTS CORPUS. The action's inputs are in the environment.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

IS_STRICT = os.environ["STRICT"].lower() == "true"
STRICT_FLAGS = ["--strict"] if IS_STRICT else []
MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(level: str, pack: Path, message: str, file: str | None = None, line: int | str | None = None) -> None:
    """A pack's text reaches the log only through this, where it can't be taken for a command."""
    place = pack / (file or "pack.toml") if pack.is_dir() else pack
    properties = f"file={place.as_posix().translate(PROPERTY_ESCAPES)}" + (f",line={line}" if line else "")
    print(f"::{level} {properties}::{message.translate(MESSAGE_ESCAPES)}", flush=True)


def run(pack: Path, *command: str) -> tuple[bool, dict[str, Any]]:
    """Whether it passed, and its report."""
    done = subprocess.run([*command, *STRICT_FLAGS, "--json", "--", pack], capture_output=True, encoding="utf-8")
    if not done.stdout:
        annotate("error", pack, done.stderr.strip())
    return done.returncode == 0, json.loads(done.stdout or "{}")


def check(pack: Path) -> bool:
    has_passed, report = run(pack, "wingmate-pack", "check")
    for problem in report.get("problems", []):
        message = "; ".join(filter(None, [problem["cause"], problem["mend"]]))
        annotate(problem["severity"], pack, message, problem["file"], problem["line"])
    if report and not has_passed and not report["problems"]:
        annotate("error", pack, "Bots can't finish it. `wingmate-pack check --strict` says where they stop.")
    return has_passed


def fuzz(pack: Path, results: Path, corpus: Path) -> bool:
    seed = os.environ["SEED"] or int(os.environ["GITHUB_SHA"][:8], 16)
    flags = {
        "seed": seed,
        "seconds": os.environ["FUZZ_SECONDS"],
        "require": os.environ["REQUIRE"].replace(" ", ""),
        "corpus": corpus,
        "failures": results,
        "junit": results / "junit.xml",
    }
    has_passed, report = run(pack, "wingmate-replay", "fuzz", *(f"--{k}={v}" for k, v in flags.items() if v != ""))
    if report.get("diverged"):
        annotate("error", pack, "At tick {tick}, {check} failed: {detail}\nRepeat it with: {repeat}".format_map(report))
    for dead_end in report.get("dead_ends", []):
        file, _, line = (dead_end["place"] or "").rpartition(":")
        annotate("error" if IS_STRICT else "warning", pack, dead_end["description"], file, line)
    for missed in report.get("missed", []):
        annotate("error", pack, f"Never reached, {missed}")
    if has_passed:
        annotate("notice", pack, "Nothing diverged on seeds {}..{}.".format(*report["seeds"]))
    return has_passed


def main() -> int:
    results, corpus = map(Path, sys.argv[1:])
    packs = [Path(line.strip()) for line in os.environ["PACKS"].splitlines() if line.strip()]
    if not packs:
        sys.exit("The input `packs` names no pack.")
    # Two packs may have one name, so each has folders of its own.
    passes = [check(pack) and fuzz(pack, results / str(at), corpus / str(at)) for at, pack in enumerate(packs, 1)]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
