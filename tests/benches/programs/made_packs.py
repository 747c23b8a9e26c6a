"""Writes packs of any size, each large in one way."""

import json
import random
import shutil
import wave
import zipfile
from pathlib import Path

WHEELS = Path(__file__).parent.parent / "packs" / "wheels"
RINGS = WHEELS.with_name("rings")
TICKS_A_BULLET = 205
SECONDS_TO_FILL = 4
FOR_EVER = "{ wait = '3600s' }"


def write(folder: Path, lines: list[str], steps: list[str], format: int = 1) -> Path:
    head = [f"format = {format}", f"name = '{folder.name}'", "play = 'only'", "bullets.plain = { damage = 0 }"]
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


def with_formulas(folder: Path, count: int) -> Path:
    """So many actors, each of whose speed is worked out on every tick."""
    lines = [
        "limits.actors = 4000",
        "arena.type = 'wrapping'",
        "ship.weapon = { damage = 0 }",
        "variables.heat = 1",
        "motions.drift = { type = 'fly', heading = [0, 360], speed = 'min(3, heat + players / 4)' }",
        "actors.mote = { touch_damage = 0, health = 'none', radius = 1, motion = 'drift' }",
    ]
    return write(folder, lines, [f"{{ spawn = 'mote', x = [0, 1], y = [0, 1], count = {count} }}", FOR_EVER], format=2)


def with_lasers(folder: Path, count: int) -> Path:
    """Half of them sweep, and half curl."""
    lines = [
        "limits.lasers = 2000",
        "bullets.ray = { damage = 0, laser = { warn = 0, time = 59, turn = 0.2 } }",
        "bullets.whip = { damage = 0, laser = { curved = true, length = 60, time = 30, turn = 1 } }",
        *(f"guns.{it} = {{ form = 'ring', bullet = '{it}', count = {count // 2}, every = 60 }}" for it in ["ray", "whip"]),
        "actors.lamp = { touch_damage = 0, health = 'none', guns = ['ray', 'whip'] }",
    ]
    return write(folder, lines, ["{ spawn = 'lamp', x = 0.5, y = 0.3 }", FOR_EVER], format=2)


def with_homing_shots(folder: Path, count: int) -> Path:
    """Four ships keep about so many in the air, and there are a tenth as many targets."""
    lines = [
        "limits = { shots = 4000, searches = 8000000 }",
        f"ship.weapon = {{ damage = 0, count = {count // 40}, gap = 3, every = 6, life = 60, speed = 2, homing = 4 }}",
        "actors.mark = { touch_damage = 0, radius = 2 }",
    ]
    return write(folder, lines, [f"{{ spawn = 'mark', x = [0, 1], y = [0, 0.3], count = {count // 10} }}", FOR_EVER], format=2)


def with_heavy_picture(folder: Path, paths: int) -> Path:
    write(folder, ["actors.foe = { look = 'foe' }"], ["{ spawn = 'foe', y = 0.3 }", FOR_EVER])
    curves = (f"<path d='M{n * 97 % 251} {n * 61 % 241}q9 9 18 0z' fill='#{n % 4096:03x}'/>" for n in range(paths))
    (folder / "art").mkdir()
    (folder / "art" / "foe.svg").write_text(f"<svg xmlns='http://www.w3.org/2000/svg' width='256' height='256'>{''.join(curves)}</svg>")
    return folder


def with_json_map(folder: Path, cells: int) -> Path:
    write(folder, ["arena.type = 'maps'"], ["{ go_to = 'field' }", "{ wait = 60 }"])
    side, tile = round(cells**0.5), {"tilewidth": 16, "tileheight": 16}
    size = {"width": side, "height": side}
    layers = [
        {"type": "tilelayer", **size, "data": [1] * side * side},
        {"type": "objectgroup", "objects": [{"id": 1, "name": "start", "x": 260, "y": 260}]},
    ]
    tilesets = [{"firstgid": 1, **tile, "tiles": [{"id": 0}]}]
    (folder / "maps").mkdir()
    (folder / "maps" / "field.tmj").write_text(json.dumps({"type": "map", **size, **tile, "tilesets": tilesets, "layers": layers}))
    return folder


def zipped(folder: Path, pictures: int) -> Path:
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in with_pictures(folder, pictures).rglob("*.*"):
            archive.write(file, file.relative_to(folder))
    return folder.with_suffix(".zip")
