"""Writes packs of any size, each large in one way."""

import random
import shutil
import wave
from pathlib import Path

WHEELS = Path(__file__).parent.parent / "packs" / "wheels"
RINGS = WHEELS.with_name("rings")
TICKS_A_BULLET = 205
SECONDS_TO_FILL = 4


def write(folder: Path, lines: list[str], steps: list[str]) -> Path:
    head = ["format = 1", f"name = '{folder.name}'", "play = 'only'", "bullets.plain = { damage = 0 }"]
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text("\n".join([*head, *lines, f"stages.only.steps = [{', '.join(steps)}]"]))
    return folder


def with_enemies(folder: Path, count: int, misspelt: bool = False) -> Path:
    """Each has a gun, a motion and a script of its own, and one comes every few ticks."""
    lines, steps = [], []
    for n in range(count):
        lines += [
            f"guns.gun{n} = {{ form = 'fan', bullet = 'plain', count = {1 + n % 5} }}",
            f"motions.way{n} = {{ type = 'fly', heading = {150 + n % 60}, speed = 3 }}",
            f"actors.foe{n} = {{ touch_damage = 0, guns = 'gun{n}', motion = 'way{n}' }}",
            f"scripts.entry{n}.steps = [{{ spawn = '{'feo' if misspelt else 'foe'}{n}' }}, {{ wait = 10 }}]",
        ]
        steps.append(f"{{ call = 'entry{n}' }}")
    return write(folder, lines, steps)


def with_patterns(folder: Path, count: int) -> Path:
    guns = [f"guns.gun{n} = {{ pattern = 'wheel{n}.xml', bullet = 'plain' }}" for n in range(count)]
    write(folder, guns, ["{ wait = 60 }"])
    for n in range(count):
        shutil.copy(WHEELS / "wheel.xml", folder / f"wheel{n}.xml")
    return folder


def with_pictures(folder: Path, count: int) -> Path:
    write(folder, [f"actors.foe{n} = {{ look = 'foe{n}' }}" for n in range(count)], ["{ wait = 60 }"])
    (folder / "art").mkdir()
    for n in range(count):
        circle = f"<circle cx='16' cy='16' r='{4 + n % 12}' fill='#{n % 4096:03x}'/>"
        svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='32' height='32'>{circle}</svg>"
        (folder / "art" / f"foe{n}.svg").write_text(svg)
    return folder


def with_map(folder: Path, cells: int) -> Path:
    """It has a named pot for every 500 cells."""
    write(folder, ["arena.type = 'maps'", "actors.pot = {}"], ["{ go_to = 'field' }", "{ wait = 60 }"])
    side = round(cells**0.5)
    size = f"width='{side}' height='{side}'"
    pots = "".join(
        f"<object id='{n + 2}' name='pot{n}' class='pot' x='{n * 97 % side * 16}' y='{n * 61 % side * 16}'/>"
        for n in range(cells // 500)
    )
    (folder / "maps").mkdir()
    (folder / "maps" / "field.tmx").write_text(
        f"<map {size} tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'/></tileset>"
        f"<layer {size}><data encoding='csv'>{','.join('1' * side * side)}</data></layer>"
        f"<objectgroup><object id='1' name='start' x='260' y='260'/>{pots}</objectgroup></map>"
    )
    return folder


def with_bullets(folder: Path, count: int) -> Path:
    pack = shutil.copytree(RINGS, folder) / "pack.toml"
    pack.write_text(pack.read_text().replace("count = 49", f"count = {round(count / TICKS_A_BULLET)}"))
    return folder


def with_noise(folder: Path, megabytes: int) -> Path:
    """Its sounds can't be compressed. Each is called for, since a host sends no others."""
    write(folder, [], ["{ wait = 36000 }", *(f"{{ music = 'noise{n}' }}" for n in range(2 * megabytes))])
    (folder / "sound").mkdir()
    for n in range(2 * megabytes):
        with wave.open(str(folder / "sound" / f"noise{n}.wav"), "wb") as sound:
            sound.setparams((2, 2, 48_000, 0, "NONE", ""))
            sound.writeframes(random.Random(n).randbytes(500_000))
    return folder
