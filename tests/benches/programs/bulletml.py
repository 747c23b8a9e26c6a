"""`wingmate-pack bench` beside libbulletml, on every BulletML file under a folder."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import table

PEER_SOURCE = Path(__file__).parent.parent / "peers" / "libbulletml.cpp"
ROUNDS = 3
BUSY_BULLETS = 100  # With fewer alive on average, a tick's fixed cost is all there is to time.
MOST_SCRIPTED = 3
WORKLOAD_SLACK = 0.5  # The two draw different numbers for $rand, so their bullet counts only roughly agree.
MOST_EXTRA_NS = 100


class Timing(NamedTuple):
    ns_a_tick: float
    bullets: float

    @property
    def ns_a_bullet(self) -> float:
        return self.ns_a_tick / self.bullets


class Pair(NamedTuple):
    ours: Timing
    theirs: Timing


def time_one(program: Path, pattern: Path) -> Timing:
    done = subprocess.run([program, "bench", pattern], capture_output=True, text=True, timeout=60, check=True)
    columns = done.stdout.splitlines()[-1].split()
    return Timing(ns_a_tick=float(columns[6]), bullets=int(columns[0]) / int(columns[1]))


def time_both(ours: Path, peer: Path, pattern: Path) -> Pair | None:
    """None if the peer can't run it, or does different work. A failure of ours is an error."""
    mine, theirs = [], []
    for _ in range(ROUNDS):
        mine.append(time_one(ours, pattern))
        try:
            theirs.append(time_one(peer, pattern))
        except subprocess.CalledProcessError:
            return None
    pair = Pair(min(mine), min(theirs))
    return pair if abs(pair.ours.bullets / pair.theirs.bullets - 1) <= WORKLOAD_SLACK else None


def speed_row(goal: float, work: str, pairs: list[Pair]) -> str:
    ours = statistics.geometric_mean(pair.ours.ns_a_bullet for pair in pairs)
    theirs = statistics.geometric_mean(pair.theirs.ns_a_bullet for pair in pairs)
    return table.at_least(goal, work, f"{ours:.2f} ns a bullet", f"libbulletml: {theirs:.2f} ns", theirs / ours)


def run(programs: Path, patterns: Path, scratch: Path) -> Iterator[str]:
    peer = scratch / "libbulletml"
    if subprocess.run(["g++", "-std=c++17", "-O2", PEER_SOURCE, "-l:libbulletml.a", "-o", peer]).returncode:
        sys.exit("The peer needs libbulletml: on Debian, install libbulletml-dev.")
    timed = [time_both(programs / "wingmate-pack", peer, file) for file in sorted(patterns.rglob("*.xml"))]
    pairs = [pair for pair in timed if pair]
    if not pairs:
        sys.exit(f"There is no pattern in {patterns} that both can run.")
    if len(pairs) < len(timed):
        left_out = len(timed) - len(pairs)
        print(f"Left out {left_out} patterns that libbulletml can't run, or does other work on.", file=sys.stderr)

    busy = [pair for pair in pairs if pair.theirs.bullets >= BUSY_BULLETS]
    if busy:
        scripted = sorted(busy, key=lambda pair: pair.theirs.ns_a_bullet)[-MOST_SCRIPTED:]
        yield speed_row(4, f"BulletML, {len(busy)} busy patterns", busy)
        yield speed_row(3, f"BulletML, the {len(scripted)} most scripted of those", scripted)
    rest = [pair for pair in pairs if pair not in busy]
    if rest:
        ours, theirs = max(rest, key=lambda pair: pair.ours.ns_a_tick - pair.theirs.ns_a_tick)
        extra = ours.ns_a_tick - theirs.ns_a_tick
        yield table.row(
            f"BulletML, the worst of the other {len(rest)}",
            f"{ours.ns_a_tick:.0f} ns a tick",
            f"libbulletml: {theirs.ns_a_tick:.0f} ns",
            f"{extra:+.0f} ns",
            f"≤ +{MOST_EXTRA_NS} ns",
            extra <= MOST_EXTRA_NS,
        )
