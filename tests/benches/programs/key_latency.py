"""Times a real key press until the ship moves on an X server's screen, on the desktop and in Chromium."""

import ctypes
import mmap
import os
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import table

WIDTH, HEIGHT = 480, 360
ROW_BYTES = WIDTH * 4
PRESSES = 200
FRAME = 1 / 60
LEFT, RIGHT = 113, 114  # X's codes for the arrow keys
GREEN = bytes([0, 255, 0])
SHIP = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="#0f0"/></svg>'
PACK = """format = 2
name = "still"
play = "wait"
arena = { size = [320, 240] }
ship = { look = "square", size = 16, speed = 12 }
stages.wait.steps = [{ wait = "1000s" }]
"""
# The least that a page can do: it moves a square in the first frame after the key.
BARE_PAGE = """<body style="margin:0"><canvas></canvas><script>
const canvas = document.querySelector("canvas"), gl = canvas.getContext("webgl2");
[canvas.width, canvas.height] = [innerWidth, innerHeight];
let x = 200, step = 0;
onkeydown = (event) => (step = event.key === "ArrowLeft" ? -12 : 12);
onkeyup = () => (step = 0);
(function draw() {
  x += step;
  gl.disable(gl.SCISSOR_TEST), gl.clearColor(0.1, 0.1, 0.1, 1), gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.SCISSOR_TEST), gl.scissor(x, 50, 40, 40), gl.clearColor(0, 1, 0, 1), gl.clear(gl.COLOR_BUFFER_BIT);
  requestAnimationFrame(draw);
})();
</script>"""


def start(programs: ExitStack, *command: str | Path, **variables: str) -> subprocess.Popen[str]:
    process = subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    programs.enter_context(process)
    programs.callback(process.terminate)
    return process


def next_line(process: subprocess.Popen[str]) -> str:
    return process.stdout.readline().strip() if process.stdout else ""


class Screen:
    """An X server whose pixels are in a file, and whose keys are pressed through XTEST."""

    def __init__(self, programs: ExitStack, scratch: Path) -> None:
        size = f"{WIDTH}x{HEIGHT}x24"
        server = start(programs, "Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset", "-fbdir", scratch)
        self.name = ":" + next_line(server)
        with open(scratch / "Xvfb_screen0", "rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.x, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x.XOpenDisplay(self.name.encode()))
        programs.callback(self.x.XCloseDisplay, self.display)

    def set_key(self, key: int, is_down: bool) -> None:
        self.xtest.XTestFakeKeyEvent(self.display, key, is_down, 0)
        self.x.XFlush(self.display)

    def edge_in(self, row: int) -> int:
        """The ship's left edge, in bytes, or -1."""
        first = len(self.pixels) - (HEIGHT - row) * ROW_BYTES
        return self.pixels[first : first + ROW_BYTES].find(GREEN)

    def row_of_the_ship(self) -> int:
        """Waits until it has arrived, and has stopped blinking."""
        seen: list[list[int]] = []
        for _ in range(600):
            time.sleep(0.1)
            seen.append([row for row in range(HEIGHT) if self.edge_in(row) >= 0])
            if seen[-1] and seen[-40:] == [seen[-1]] * 40:
                return seen[-1][len(seen[-1]) // 2]
        raise TimeoutError("no ship came to rest on the screen")

    def delays(self) -> list[float]:
        row, chance, delays = self.row_of_the_ship(), random.Random(1), []
        middle = self.edge_in(row)
        for _ in range(PRESSES):
            # Long enough for the ship to stop, and at any moment of a frame.
            time.sleep(0.15 + chance.random() * FRAME)
            edge = self.edge_in(row)
            key, began = LEFT if edge > middle else RIGHT, time.perf_counter()
            self.set_key(key, True)
            while self.edge_in(row) == edge:
                if time.perf_counter() - began > 2:
                    raise TimeoutError("the ship didn't move")
                time.sleep(0.0002)
            delays.append(time.perf_counter() - began)
            self.set_key(key, False)
        return delays


def measure(scratch: Path, *command: str | Path) -> list[float]:
    with ExitStack() as programs:
        screen = Screen(programs, scratch)
        start(programs, *command, DISPLAY=screen.name, SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software", SDL_AUDIODRIVER="dummy")
        return screen.delays()


def summary(delays: list[float]) -> str:
    return f"{statistics.median(delays) * 1000:.1f} ms; 95% within {statistics.quantiles(delays, n=20)[-1] * 1000:.1f}"


def run(programs: Path, scratch: Path) -> Iterator[str]:
    """The site must have been built."""
    pack, page, data = scratch / "still", scratch / "bare.html", f"--data-dir={scratch}"
    (pack / "art").mkdir(parents=True)
    (pack / "art/square.svg").write_text(SHIP)
    (pack / "pack.toml").write_text(PACK)
    page.write_text(BARE_PAGE)
    game: list[str | Path] = [programs / "wingmate", data, "--no-discovery", f"--window={WIDTH}x{HEIGHT}"]
    chromium = f"""chromium --kiosk --window-size={WIDTH},{HEIGHT} --window-position=0,0 --no-first-run --test-type --disable-background-networking
        --disable-component-update --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader""".split()
    chromium += ["--no-sandbox"] if os.geteuid() == 0 else []

    def online(*command: str | Path, line: int) -> list[float]:
        with ExitStack() as stack:
            flags = ["--bind=127.0.0.1:0", "--web=127.0.0.1:0", "--players=1", "--grace-seconds=0"]
            server = start(stack, programs / "wingmate-server", data, "--game", pack, *flags)
            return measure(scratch, *command, [next_line(server), next_line(server)][line])

    for title, delays in [("alone", measure(scratch, *game, "play", pack)), ("online", online(*game, "join", line=0))]:
        yield table.at_most(1, f"Key to screen, {title}", summary(delays), "A frame: 16.7 ms", statistics.median(delays) / FRAME)
    ours = online(*chromium, f"--user-data-dir={scratch}/ours", line=1)
    bare = measure(scratch, *chromium, f"--user-data-dir={scratch}/bare", page.as_uri())
    added = (statistics.median(ours) - statistics.median(bare)) / FRAME
    yield table.at_most(0.5, "Key to screen in Chromium, online: frames added", summary(ours), f"A bare page: {summary(bare)}", added)
