"""Rows of the Markdown table in docs/performance.md."""

HEAD = "| Work | Ours | Beside | Ratio | Goal |\n|---|---|---|---|---|"
MISSED = "**missed**"


def row(work: str, ours: str, beside: str, ratio: str, goal: str, is_met: bool) -> str:
    return f"| {work} | {ours} | {beside} | {ratio} | {goal}{'' if is_met else ': ' + MISSED} |"


def at_least(goal: float, work: str, ours: str, beside: str, ratio: float) -> str:
    return row(work, ours, beside, f"{ratio:.2f}", f"≥ {goal:g}", ratio >= goal)


def at_most(goal: float, work: str, ours: str, beside: str, ratio: float) -> str:
    return row(work, ours, beside, f"{ratio:.2f}", f"≤ {goal:g}", ratio <= goal)


def alone(work: str, ours: str) -> str:
    return f"| {work} | {ours} | | | |"
