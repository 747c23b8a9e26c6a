"""Writes each built-in game as NAME.json, for the site to fetch, and prints their names. Usage: site_games.py FOLDER"""

import base64
import json
import sys
from pathlib import Path

GAMES = Path(__file__).resolve().parent.parent / "crates/content/games"


def listing(game: Path) -> dict[str, dict[str, str]]:
    """Text stays text, which compresses far better than its Base64."""
    found: dict[str, dict[str, str]] = {"text": {}, "base64": {}}
    for file in sorted((path for path in game.rglob("*") if path.is_file()), key=lambda path: (path.suffix, path)):
        path, data = file.relative_to(game).as_posix(), file.read_bytes()
        try:
            found["text"][path] = data.decode()
        except UnicodeDecodeError:
            found["base64"][path] = base64.b64encode(data).decode()
    return found


def main(folder: Path) -> None:
    games = sorted(path for path in GAMES.iterdir() if path.is_dir())
    for game in games:
        (folder / f"{game.name}.json").write_text(json.dumps(listing(game)), encoding="ascii")
    print(*(game.name for game in games))


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__)))
