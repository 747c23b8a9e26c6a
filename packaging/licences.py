"""Prints the licences of all that is linked into some packages. Usage: licences.py [--target=TRIPLE] PACKAGE..."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Other people's work that a crate carries, under a licence that isn't the crate's own.
CARRIED = {"dejavu": "assets/*/LICENSE", "sdl2-sys": "SDL/LICENSE.txt"}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_crates(packages: list[str]) -> list[dict[str, Any]]:
    chosen = [package if package.startswith("--target=") else f"--package={package}" for package in packages]
    tree = cargo("tree", *chosen, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [c for c in crates if c["source"] and (c["name"], f"v{c['version']}") in linked]


def licence_files(crate: dict[str, Any]) -> list[Path]:
    folder = Path(crate["manifest_path"]).parent
    named = [path for path in folder.iterdir() if LICENCE_FILE.match(path.name)]
    files = [file for path in named for file in (path.iterdir() if path.is_dir() else [path])]
    if pattern := CARRIED.get(crate["name"]):
        files += list(folder.glob(pattern)) or sys.exit(f"{crate['name']} no longer has {pattern}")
    return sorted(files)


def main(packages: list[str]) -> None:
    lines = ["These programs contain the following crates, unchanged. The source of each is on crates.io.", ""]
    users: dict[str, list[str]] = defaultdict(list)
    for crate in linked_crates(packages):
        name = f"{crate['name']} {crate['version']}"
        credit = [crate["license"], ", ".join(crate["authors"]), crate["repository"]]
        lines.append(f"{name}: {'; '.join(filter(None, credit))}")
        for file in licence_files(crate):
            lines_of_file = file.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            users["\n".join(line.strip() for line in lines_of_file)].append(name)
    users[(ROOT / "crates/content/fonts/LICENSE").read_text(encoding="utf-8").strip()].append("the built-in fonts")
    # Most differ only in their layout or their first lines, and compress far better side by side.
    for text, names in sorted(users.items(), key=lambda item: (len(item[0]) // 4000, item[0][::-1].split())):
        lines += ["", "=" * 80, f"From {', '.join(names)}:", "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
