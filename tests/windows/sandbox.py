"""A folder in which Windows and Linux programs run side by side. scripts/test-windows sets it up."""

import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
LINUX, WINDOWS = Path(os.environ["LINUX_PROGRAMS"]), Path(os.environ["WINDOWS_PROGRAMS"])
SECONDS = 90
ENVIRONMENT = os.environ | {
    "WINEDEBUG": "-all",
    # Or else a new prefix offers to download Mono and Gecko, and adds to the desktop's menus.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINGMATE_NO_DISCOVERY": "1",
    "WINGMATE_DATA_DIR": "data",
}
T = TypeVar("T")


def eventually(what: str, find: Callable[[], T]) -> T:
    deadline = time.monotonic() + SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return found


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


class Sandbox(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="Zoë's ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, line: str, *more: str, **variables: str) -> subprocess.Popen[str]:
        """A program whose name ends in .exe runs under Wine. Its errors go to `log`."""
        program, *words = line.split()
        command = ["wine", str(WINDOWS / program)] if program.endswith(".exe") else [str(LINUX / program)]
        if not program.endswith(".exe"):
            variables |= {"SDL_VIDEODRIVER": "dummy", "WINGMATE_DATA_DIR": "linux-data"}
        with open(self.folder / "log", "a") as log:
            process = subprocess.Popen(
                [*command, *words, *more],
                cwd=self.folder,
                env=ENVIRONMENT | variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def finish(self, process: subprocess.Popen[str], code: int = 0, typed: str = "") -> str:
        printed, _ = process.communicate(typed, timeout=SECONDS)
        self.assertEqual(process.returncode, code, printed + self.log())
        return printed

    def run_program(self, line: str, *more: str, code: int = 0) -> str:
        return self.finish(self.start(line, *more), code)

    def wait_for_invite(self) -> None:
        file = self.folder / "invite"
        eventually("an invite", lambda: file.exists() and file.read_text() or self.assertNotRegex(self.log(), "(?m)^error:"))

    def shows(self, screen: str) -> str:
        """Waits for a window whose title ends so, gives it the focus, and returns its id."""
        pattern = screen.replace("(", "[(]").replace(")", "[)]") + "$"
        window = eventually(screen, lambda: xdotool("search", "--onlyvisible", "--name", pattern)).split()[0]
        xdotool("windowfocus", "--sync", window)
        return window
