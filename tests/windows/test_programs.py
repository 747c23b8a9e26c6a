"""The Windows programs, under Wine."""

import json
import shutil
import subprocess
import time

from sandbox import ROOT, SECONDS, WINDOWS, Sandbox, eventually, windows_path, xdotool

RELEASES = ROOT / "tests/releases"
# It is won by shooting one target, and never ends otherwise.
GALLERY = """
format = 1
name = "gallery"
title = "Gallery"
play = "range"
arena = { size = [320, 240] }
ship = { size = 16, speed = 3, weapon = { every = 4, speed = 8 } }
actors.target = { radius = 100, health = 30, points = 100, motion = { type = "hold" } }
stages.range.steps = [{ spawn = "target", x = 0.5, y = 0.1 }, { wait = "clear" }]
"""


def lines_of_json(printed):
    return [json.loads(line) for line in printed.splitlines()]


class Tools(Sandbox):
    def test_every_released_replay_verifies_with_its_hash(self):
        for expected in RELEASES.glob("*/expected.txt"):
            lines = [line.split() for line in expected.read_text().splitlines()]
            files = [windows_path(expected.parent / line[0]) for line in lines]
            verifier = self.start("wingmate-replay.exe verify --json", *files)
            reports = lines_of_json(verifier.communicate(timeout=SECONDS)[0])
            found = sorted((it["verdict"], it["final_hash"]) for it in reports)
            self.assertEqual(found, sorted((line[1], line[-1]) for line in lines))
            self.assertGreater(len(found), 20)

    def test_bots_and_the_fuzzer_play_as_on_linux(self):
        self.run_program("wingmate-replay fuzz --seeds 1..2 --rounds 0 --write-hashes linux.hashes")
        self.run_program("wingmate-replay.exe fuzz --seeds 1..2 --rounds 0 --compare-hashes linux.hashes")

    def test_a_pack_made_here_has_the_hash_that_it_has_on_linux(self):
        self.run_program("wingmate-pack.exe new mine --from outpost")
        self.run_program("wingmate-pack.exe export mine -o windows.wmpack")
        self.run_program("wingmate-pack export mine -o linux.wmpack")
        self.assertEqual(*[(self.folder / f"{name}.wmpack").read_bytes() for name in ["windows", "linux"]])
        self.run_program("wingmate-pack.exe install windows.wmpack")
        self.run_program("wingmate.exe play mine --bot --ticks 30")

    def test_the_deepest_pack_is_refused_and_overflows_no_stack(self):
        (self.folder / "deep").mkdir()
        nested = ("{" + "a." * 70 + "a = ") * 70 + "1" + "}" * 70
        (self.folder / "deep/pack.toml").write_text(f"format = 2\nname = 'deep'\nb = {nested}")
        self.assertIn("256", self.run_program("wingmate-pack.exe check deep", code=2) + self.log())


class Game(Sandbox):
    def make_gallery(self):
        (self.folder / "gallery").mkdir()
        (self.folder / "gallery/pack.toml").write_text(GALLERY, newline="\r\n")

    def win(self):
        self.shows("Gallery")
        xdotool("keydown", "space")
        self.shows("Gallery (Results)")
        xdotool("keyup", "space")

    def assert_same_hash(self, *reports):
        ends = [json.loads((self.folder / name).read_text()) for name in reports]
        replays = lines_of_json(self.run_program("wingmate-replay verify --json data/replays linux-data/replays"))
        self.assertGreaterEqual(len(replays), len(ends))
        self.assertEqual(len({it["final_hash"] for it in ends + replays}), 1, ends + replays)

    def test_keys_lead_from_the_title_through_a_game_to_its_score(self):
        self.make_gallery()
        self.run_program("wingmate-pack.exe install gallery")
        self.start("wingmate.exe --window 640x360")
        for screen, keys in [("Wingmate", []), ("Choose a game", ["Down"] * 4), ("Get ready for Gallery", [])]:
            self.shows(screen)
            xdotool("key", "--delay", "100", *keys, "Return")
        self.win()
        xdotool("key", "F12")
        eventually("a screenshot", (self.folder / "data/screenshots/wingmate-0001.png").exists)
        [table] = lines_of_json(eventually("a score", lambda: self.run_program("wingmate.exe scores --json")))
        self.assertEqual(table["scores"][0]["score"], 100)

    def test_a_host_at_the_keys_ends_on_the_hash_of_a_guest_on_linux(self):
        self.make_gallery()
        flags = "--bind 127.0.0.1:0 --players 2 --invite-file invite --report host.json --window 640x360"
        host = self.start(f"wingmate.exe host gallery --ticks 600 {flags}")
        self.wait_for_invite()
        guest = self.start("wingmate join @invite --ticks 600 --report guest.json --window 320x240")
        self.shows("Gallery")
        xdotool("keydown", "space")
        self.finish(host), self.finish(guest)
        xdotool("keyup", "space")
        self.assert_same_hash("host.json", "guest.json")
        self.assertEqual(json.loads(self.run_program("wingmate-replay verify --json data/replays"))["score"], 100)

    def test_its_server_and_its_guest_play_barrage_with_a_guest_on_linux(self):
        flags = "--bind 127.0.0.1:0 --players 2 --ticks 1200 --invite-file invite --data-dir served"
        server = self.start(f"wingmate-server.exe --game barrage {flags}")
        self.wait_for_invite()
        join = "join @invite --bot --window 320x240 --report"
        guests = [self.start(f"wingmate.exe {join} windows.json"), self.start(f"wingmate {join} linux.json")]
        for process in [*guests, server]:
            self.finish(process)
        self.assert_same_hash("windows.json", "linux.json")

    def test_a_replay_or_a_pack_that_is_dropped_on_the_program_opens(self):
        self.make_gallery()
        shutil.copy(RELEASES / "0.1.0/swarm.wmr", self.folder / "a run.wmr")
        for name, screen in [("a run.wmr", "Theatre"), ("gallery", "Gallery")]:
            self.start("wingmate.exe", windows_path(self.folder / name))
            self.shows(screen)

    def test_only_the_game_asks_for_no_console(self):
        subsystems = {}
        for program in WINDOWS.glob("wingmate*.exe"):
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
            subsystems[program.stem] = "GUI" if "(Windows GUI)" in headers else "console"
        tools = dict.fromkeys(["wingmate-server", "wingmate-replay", "wingmate-pack"], "console")
        self.assertEqual(subsystems, {"wingmate": "GUI"} | tools)

    def test_it_prints_to_the_console_that_started_it(self):
        line = f'"{windows_path(WINDOWS / "wingmate.exe")}" --version'
        self.assertRegex(self.run_program("read-console.exe", line), r"wingmate \d+\.\d+\.\d+")


class Server(Sandbox):
    def test_it_asks_for_a_fine_timer_and_ends_its_replay_when_its_console_closes(self):
        line = f'"{windows_path(WINDOWS / "wingmate-server.exe")}" --bind 127.0.0.1:0 --players 1 --invite-file invite'
        console = self.start("close-console.exe", line, REPORT_TIMER="1")
        self.wait_for_invite()
        self.start("wingmate join @invite --bot --window 320x240")
        eventually("a run", lambda: list(self.folder.glob("data/replays/*.wmr")))
        time.sleep(2)
        self.finish(console, typed="\n")
        self.assertIn("timeBeginPeriod(1)", self.log())
        self.assertEqual(json.loads(self.run_program("wingmate-replay verify --json data/replays"))["verdict"], "verified")
