"""Times `wingmate-replay` beside 0.1.0's, on the games of 0.1.0."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import table
from timing import Command, timed

COMMIT = "2786e45"
GAMES = ["asteroids", "barrage", "outpost", "sortie", "swarm"]
ROUNDS = 5
SEEDS = range(1, 4)
FUZZ_CASES = 24


def build(root: Path, source: Path) -> Path:
    """Returns its program. `source` keeps the build for the next time."""
    if not source.exists():
        source.mkdir(parents=True)
        archive = subprocess.run(["git", "archive", COMMIT], cwd=root, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "x"], cwd=source, input=archive.stdout, check=True)
    command = ["cargo", "build", "--locked", "--release", "--workspace", "--bin=wingmate-replay", "--target-dir=target"]
    subprocess.run(command, cwd=source, check=True)
    return source / "target/release/wingmate-replay"


def best_by_turns(commands: list[Command], rounds: int = ROUNDS) -> list[tuple[float, str]]:
    return [min(runs) for runs in zip(*([timed(command) for command in commands] for _ in range(rounds)))]


def ticks_in(reports: str) -> int:
    return sum(json.loads(line)["ticks"] for line in reports.splitlines())


def row(goal: float, work: str, ours: float, theirs: float) -> str:
    """Both are seconds a tick."""
    return table.at_least(goal, work, f"{ours * 1e6:.2f} µs a tick", f"0.1.0: {theirs * 1e6:.2f} µs", theirs / ours)


def record_and_verify(program: Path, pack: Path, folder: Path) -> float:
    """Fills the folder with four bots' runs. Returns a tick's thinking: what recording takes over verifying."""
    folder.mkdir()
    flags: list[Command] = [["--players", 4, "--seed", seed, "-o", folder / f"{seed}.wmr"] for seed in SEEDS]
    recording = sum(seconds for seconds, _ in best_by_turns([[program, "record", pack, *each] for each in flags], 2))
    [(verifying, reports)] = best_by_turns([[program, "verify", "--json", folder]], 2)
    return (recording - verifying) / ticks_in(reports)


def verified_row(goal: float, title: str, both: list[Path], replays: Path) -> str:
    verified = best_by_turns([[program, "verify", "--json", replays] for program in both])
    return row(goal, f"`verify`, {title}", *(time / ticks_in(out) for time, out in verified))


def crowded_asteroids(both: list[Path], pack: Path, scratch: Path) -> Iterator[str]:
    """With ships that last the whole half hour, in which the field goes on filling."""
    manifest, replay = shutil.copytree(pack, scratch / "crowded") / "pack.toml", scratch / "crowded.wmr"
    manifest.write_text(manifest.read_text().replace("\nhealth = 1\n", "\nhealth = 10000\n"))
    timed([both[1], "record", manifest.parent, "--players", 4, "--seed", 1, "-o", replay])
    yield verified_row(2, "30:00 of 0.1.0's Asteroids", both, replay)


def run(programs: Path, root: Path, scratch: Path) -> Iterator[str]:
    source = programs.parent / "tmp" / COMMIT
    both = [programs / "wingmate-replay", build(root, source)]
    yield from crowded_asteroids(both, source / "crates/content/games/asteroids", scratch)
    for game in GAMES:
        pack, title = source / "crates/content/games" / game, f"0.1.0's {game.title()}"
        folders = [scratch / f"{game}-{side}" for side in ["ours", "theirs"]]
        thinking = [record_and_verify(program, pack, folder) for program, folder in zip(both, folders)]

        yield verified_row(2 if game == "asteroids" else 1, title, both, folders[1])
        yield row(2, f"Four bots' thinking, {title}", *thinking)

        flags: Command = ["fuzz", pack, "--json", "--cases", FUZZ_CASES, "--failures", scratch / "failures"]
        fuzzed = best_by_turns([[both[0], *flags, "--rounds", 0], [both[1], *flags]], 2)
        yield row(2, f"`fuzz`, {title}", *(time / json.loads(out)["coverage"]["ticks"] for time, out in fuzzed))
