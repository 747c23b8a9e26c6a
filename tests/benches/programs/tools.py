"""Times what a user waits for, through the real programs, on a small input and on one ten times as large."""

import functools
import itertools
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import last_release
import made_packs
import table
from timing import Command, timed

ROUNDS = 3
MOST_GROWTH = 12  # Ten, and room for noise.
TICKS_A_MINUTE = 3600
PATIENCE_SECONDS = 60


def growth_row(work: str, small: int, unit: str, seconds_for: Callable[[int], float]) -> str:
    sizes = [small, 10 * small]
    short, long = map(min, zip(*([seconds_for(size) for size in sizes] for _ in range(ROUNDS))))
    ours, beside = f"{long * 1e3:,.0f} ms", f"{small:,} {unit}: {short * 1e3:,.0f} ms"
    return table.at_most(MOST_GROWTH, f"{work}, {sizes[1]:,} {unit}", ours, beside, long / short)


def wait_for(file: Path, text: str) -> float:
    """Returns how long it took for the file to hold the text."""
    started = time.perf_counter()
    while not (file.exists() and text in file.read_text()):
        if time.perf_counter() - started > PATIENCE_SECONDS:
            sys.exit(f"{file} never said {text!r}.")
        time.sleep(0.001)
    return time.perf_counter() - started


class Tools:
    def __init__(self, programs: Path, scratch: Path) -> None:
        self.programs = programs
        self.scratch = scratch
        self.numbers = itertools.count()

    def new_path(self, ending: str = "") -> Path:
        return self.scratch / f"made{next(self.numbers)}{ending}"

    def environment(self) -> dict[str, str]:
        """With no display, and nothing stored yet."""
        return os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "WINGMATE_DATA_DIR": str(self.new_path())}

    @contextmanager
    def running(self, command: Command) -> Iterator[Path]:
        """Gives the program's log, and ends it afterwards."""
        (program, *args), log = map(str, command), self.new_path()
        with log.open("w") as output:
            process = subprocess.Popen([self.programs / program, *args], env=self.environment(), stdout=output, stderr=output)
        try:
            yield log
        finally:
            process.kill()
            process.wait()

    def seconds(self, command: Command, exit_code: int = 0) -> float:
        program, *args = command
        return timed([self.programs / str(program), *args], exit_code, self.environment())[0]

    def growth(self, work: str, small: int, unit: str, command_for: Callable[[int], Command], exit_code: int = 0) -> str:
        return growth_row(work, small, unit, lambda size: self.seconds(command_for(size), exit_code))

    def record(self, pack: Path, ticks: int, replay: Path) -> Command:
        return ["wingmate-replay", "record", pack, "--players", 4, "--seed", 1, "--ticks", ticks, "-o", replay]

    def packs(self) -> Iterator[str]:
        def check(count: int, misspelt: bool = False) -> Command:
            return ["wingmate-pack", "check", made_packs.with_enemies(self.new_path(), count, misspelt)]

        def load(make: Callable[[Path, int], Path]) -> Callable[[int], Command]:
            return lambda size: self.record(make(self.new_path(), size), 1, self.new_path())

        yield self.growth("`check`", 200, "enemies", check)
        yield self.growth("`check`", 200, "misspelt names", lambda count: check(count, misspelt=True), exit_code=2)
        yield self.growth("Loading a pack", 500, "enemies", load(made_packs.with_enemies))
        yield self.growth("Loading a pack", 100, "patterns", load(made_packs.with_patterns))
        yield self.growth("Loading a pack", 100_000, "map cells", load(made_packs.with_map))
        yield self.growth("Loading a pack", 100_000, "JSON map cells", load(made_packs.with_json_map))
        yield self.growth("`install`, a zip", 100, "pictures", lambda count: ["wingmate-pack", "install", made_packs.zipped(self.new_path(), count)])

    def parts(self) -> Iterator[str]:
        def verify(make: Callable[[Path, int], Path]) -> Callable[[int], Command]:
            @functools.cache
            def command(size: int) -> Command:
                replay = self.new_path(".wmr")
                self.seconds(self.record(make(self.new_path(), size), TICKS_A_MINUTE, replay))
                return ["wingmate-replay", "verify", replay]

            return command

        yield self.growth("`verify`, a minute", 200, "actors with formulas", verify(made_packs.with_formulas))
        yield self.growth("`verify`, a minute", 100, "lasers", verify(made_packs.with_lasers))
        yield self.growth("`verify`, a minute", 200, "homing shots", verify(made_packs.with_homing_shots))

    def replay_of(self, minutes: int) -> Path:
        return self.scratch / f"{minutes}-minutes.wmr"

    def replays(self) -> Iterator[str]:
        def record(minutes: int) -> Command:
            return self.record(made_packs.WHEELS, minutes * TICKS_A_MINUTE, self.replay_of(minutes))

        def fuzz(cases: int) -> Command:
            return ["wingmate-replay", "fuzz", "barrage", "--cases", cases, "--failures", self.new_path()]

        def explore(rounds: int) -> Command:
            return ["wingmate-replay", "fuzz", "outpost", "--only-explore", "--rounds", rounds, "--failures", self.new_path()]

        yield self.growth("`record`, four bots", 1, "min", record)
        for verb in ["info", "dump"]:
            yield self.growth(f"`{verb}`", 1, "min", lambda minutes: ["wingmate-replay", verb, self.replay_of(minutes)])
        yield self.growth("`fuzz barrage`", 8, "cases", fuzz)
        yield self.growth("Exploring Outpost", 8, "rounds", explore)

    def window(self) -> Iterator[str]:
        def title(packs: int) -> Command:
            data = self.new_path()
            for _ in range(packs):
                self.seconds(["wingmate-pack", "install", made_packs.with_enemies(self.new_path(), 20), "--data-dir", data])
            return ["wingmate", "--ticks", 1, "--data-dir", data]

        def play(pictures: int) -> Command:
            return ["wingmate", "play", made_packs.with_pictures(self.new_path(), pictures), "--ticks", 1]

        def show(paths: int) -> Command:
            pack = made_packs.with_heavy_picture(self.new_path(), paths)
            return ["wingmate", "play", pack, "--ticks", 5, "--screenshot", self.new_path(".png")]

        def watch(minutes: int) -> Command:
            last_tick = minutes * TICKS_A_MINUTE
            return ["wingmate", "watch", self.replay_of(minutes), "--ticks", last_tick, "--screenshot", self.new_path(".png")]

        def export(ticks: int) -> Command:
            return ["wingmate", "export", self.replay_of(1), "--start", 600, "--ticks", ticks, "-o", self.new_path(".gif")]

        def reload(enemies: int) -> float:
            pack = made_packs.with_enemies(self.new_path(), enemies)
            with self.running(["wingmate", "play", pack, "--bot"]) as log:
                wait_for(log, "run 1 starts")
                time.sleep(1)
                with (pack / "pack.toml").open("a") as file:
                    file.write("\n# Saved.\n")
                return wait_for(log, "reloaded")

        yield growth_row("Reloading on save, by the clock", 200, "enemies", reload)
        yield self.growth("Start to title screen", 5, "installed packs", title)
        yield self.growth("Starting a game", 50, "pictures", play)
        yield self.growth("Starting a game and drawing it", 2000, "paths in a picture", show)
        for game in last_release.GAMES:
            command: Command = ["wingmate", "play", game, "--ticks", 1, "--screenshot", self.new_path(".png")]
            yield table.alone(f"Starting {game.title()} and drawing it", f"{min(self.seconds(command) for _ in range(ROUNDS)) * 1e3:,.0f} ms")
        yield self.growth("`watch`, opening and seeking to the end", 1, "min", watch)
        yield self.growth("`export` to a GIF", 60, "ticks", export)

    def joining(self) -> Iterator[str]:
        def join(pack: Path) -> float:
            """From starting a spectator that lacks the pack until it has drawn a run under way."""
            invite, report = self.new_path(), self.new_path()
            with self.running(["wingmate-server", "--bind", "127.0.0.1:0", "--game", pack, "--invite-file", invite]) as log:
                wait_for(invite, "wingmate://")
                with self.running(["wingmate", "join", f"@{invite}", "--bot"]):
                    wait_for(log, "run 1 starts")
                    time.sleep(made_packs.SECONDS_TO_FILL)
                    started = time.perf_counter()
                    self.seconds(["wingmate", "join", f"@{invite}", "--spectate", "--ticks", 1, "--report", report])
                    seconds = time.perf_counter() - started
            sounds = sum(file.stat().st_size for file in pack.glob("sound/*"))
            if json.loads(report.read_text())["pack_bytes_fetched"] < 0.99 * sounds:
                raise RuntimeError("the pack's sounds were not fetched")
            return seconds

        def join_with(make: Callable[[Path, int], Path]) -> Callable[[int], float]:
            return lambda size: join(make(self.new_path(), size))

        yield growth_row("Joining, by the clock", 1000, "bullets", join_with(made_packs.with_bullets))
        yield growth_row("Receiving a pack and joining, by the clock", 1, "MB", join_with(made_packs.with_noise))


def run(programs: Path, scratch: Path) -> Iterator[str]:
    tools = Tools(programs, scratch)
    yield from tools.packs()
    yield from tools.parts()
    yield from tools.replays()
    yield from tools.window()  # It watches what `replays` recorded.
    yield from tools.joining()
