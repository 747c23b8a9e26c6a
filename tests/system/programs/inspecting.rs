//! `info`, `dump` and `diff`.

use crate::replays::{recording, rewritten, with_one_input_altered};
use crate::support::*;
use serde_json::{Value, json};
use wingmate_replay::{Chunk, record_bots};
use wingmate_sim::{Setup, World};

#[test]
fn info_describes_a_whole_or_cut_replay_and_refuses_a_damaged_one() {
    let (sandbox, mut replay) = (Sandbox::new(), recording(200));
    sandbox.write("whole", &replay);
    sandbox.write("cut", &replay[..replay.len() - 30]);
    let text = sandbox.run("wingmate-replay info whole").exits(0).stdout;
    for part in ["barrage", "normal, seed 3, from harbour", "Bot 2", "200 ticks (0:03), finished"] {
        assert_has(&text, part);
    }
    assert_has(&text, &format!("{} bytes", replay.len()));
    let cut = sandbox.run("wingmate-replay info cut --json").exits(0).json();
    assert_eq!((&cut["ticks"], &cut["finished"]), (&180.into(), &false.into()));
    *replay.last_mut().unwrap() ^= 1;
    sandbox.write("damaged", replay);
    assert_has(&sandbox.run("wingmate-replay info damaged").exits(2).stderr, "fails its checksum");
}

#[test]
fn a_dump_is_the_world_at_a_tick() {
    let sandbox = Sandbox::new();
    sandbox.write("long", recording(400));
    sandbox.write("short", recording(250));
    let dump = sandbox.run("wingmate-replay dump long --tick 250").exits(0).stdout;
    assert_eq!(dump, sandbox.run("wingmate-replay dump short").exits(0).stdout);
    let verdict = sandbox.run("wingmate-replay verify short --json").exits(0).json();
    assert_eq!(serde_json::from_str::<Value>(&dump).unwrap()["hash"], verdict["final_hash"]);
    let refusal = sandbox.run("wingmate-replay dump short --tick 251").exits(2);
    assert_has(&refusal.stderr, "it ends at tick 250, before 251");
}

#[test]
fn a_dump_as_windows_saves_it_is_the_same_dump() {
    let sandbox = Sandbox::new();
    sandbox.write("run", recording(60));
    let dump = format!("\u{feff}{}", sandbox.run("wingmate-replay dump run").exits(0).stdout);
    sandbox.write("wide", Vec::from_iter(dump.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.write("marked", dump);
    sandbox.run("wingmate-replay diff wide marked").exits(0);
}

#[test]
fn diff_names_the_tick_player_and_field_at_which_replays_part() {
    let (sandbox, replay) = (Sandbox::new(), recording(600));
    let (forged, tick) = with_one_input_altered(&replay, 200);
    sandbox.write("forged", forged);
    sandbox.write("short", recording(100));
    sandbox.write("good", replay);
    let found = sandbox.run("wingmate-replay diff good forged --json").exits(1).json();
    assert_eq!(found["tick"], tick);
    assert_has(found["actor"].as_str().unwrap(), "the player in seat ");
    assert_has(found["field"].as_str().unwrap(), "].controls.stick");
    assert_has(&found["notes"].to_string(), "their inputs for that tick differ");
    assert_has(&sandbox.run("wingmate-replay diff good good").exits(0).stdout, "same at tick 600");
    assert_has(&sandbox.run("wingmate-replay diff good short").exits(1).stdout, "short ends there");
    sandbox.run("wingmate-replay record barrage --seed 4 --ticks 9 -o other").exits(0);
    let found = sandbox.run("wingmate-replay diff good other").exits(1).stdout;
    assert_has(&found, "at tick 0: setup.seed is 3 in the first and 4 in the second");
    let tuned = rewritten(&recording(9), |chunk| {
        let Chunk::Header(header) = chunk else { return };
        let mut files = header.rule_files().unwrap();
        files.set("more.toml", "# Nothing.").unwrap();
        header.rules = files.to_bundle().into();
    });
    sandbox.write("tuned", tuned);
    let found = sandbox.run("wingmate-replay diff good tuned").exits(1).stdout;
    assert_has(&found, "their rules differ, in more.toml\n");
}

#[test]
fn diff_names_the_actor_in_which_dumps_differ() {
    let sandbox = Sandbox::new();
    sandbox.run("wingmate-replay record asteroids --ticks 100 --seed 1 -o replay").exits(0);
    sandbox.write("dump", sandbox.run("wingmate-replay dump replay --tick 42").exits(0).stdout);
    sandbox.run("wingmate-replay diff replay dump").exits(0);
    let [mut moved, mut missing] = [(); 2].map(|()| sandbox.json("dump"));
    moved["actors"][0]["position"]["x"] = 7.into();
    let actor = missing["actors"].as_array_mut().unwrap().remove(0);
    let actor = format!("actor {} ({})", actor["id"], actor["name"].as_str().unwrap());
    for (edited, field) in [(moved, "actors[0].position.x"), (missing, "actors.length")] {
        sandbox.write("edited", edited.to_string());
        for other in ["dump", "replay"] {
            let found = sandbox.run(&format!("wingmate-replay diff edited {other}")).exits(1);
            assert_has(&found.stdout, &format!("at tick 42: {actor}: {field} is "));
        }
    }
    for (text, cause) in [("{", "EOF"), ("{}", "has no `tick`"), ("[]", "not a Wingmate replay")] {
        sandbox.write("bad", text);
        assert_has(&sandbox.run("wingmate-replay diff dump bad").exits(2).stderr, cause);
    }
}

const QUEST: &str = "format = 2
name = 'quest'
play = 'harbour'
ships = { dart = {}, barge = {} }
modes = { arcade = {} }
variables = { kills = 2.5, xp = { of = 'player', start = 7 }, rage = { of = 'actor' } }
powers = { lantern = { title = 'A light' }, boots = {} }
bullets = { pellet = {}, ray = { laser = {} } }
guns.spray = { form = 'ring', bullet = 'pellet', count = 2 }
motions.drift = { type = 'hold' }
actors.drone = { health = 'none', motion = 'drift', guns = ['spray', { form = 'aimed', bullet = 'ray' }] }
scripts.ambush.steps = [{ wait = 600 }]
stages.harbour.steps = [
    { spawn = 'drone', x = 0.2, y = 0.2, variables = { rage = 3 } },
    { set = 'gate_open' }, { give = 'lantern' }, { wait = 20 },
    { start = [{ ask = 'Which way?', options = [{ text = 'Left' }, { text = 'Right' }] }] },
    { call = 'ambush' },
]";

/// With the replay as `run`, and its dump as `dump`.
fn quest() -> (Sandbox, World) {
    let pack = pack_of(QUEST);
    let (sandbox, (replay, world)) = (Sandbox::new(), record_bots(&pack, Setup::seeded(1), 1, 24));
    sandbox.write("run", replay);
    sandbox.write("dump", sandbox.run("wingmate-replay dump run").exits(0).stdout);
    (sandbox, world)
}

#[test]
fn a_dump_calls_things_what_the_pack_does() {
    let dump = quest().0.json("dump");
    for (field, expected) in [
        ("/stage", json!("harbour")),
        ("/flags", json!({ "gate_open": true })),
        ("/items", json!({ "boots": false, "lantern": true })),
        ("/players/0/loadout/choice", json!("dart")),
        ("/actors/0/name", json!("drone")),
        ("/actors/0/route/path", json!("drift")),
        ("/emitters/emitters/0/gun", json!("spray")),
        ("/bullets/tags/0", json!("pellet")),
        ("/runners/0/name", json!("ambush at pack.toml:12")),
        ("/extras/lasers/0/kind", json!("ray")),
        ("/extras/choices/0/prompt", json!("Which way?")),
        ("/extras/choices/0/offers/1/option", json!("Right")),
        ("/extras/variables/party", json!({ "kills": "2.5" })),
        ("/extras/variables/players/seat 1", json!({ "xp": 7 })),
        ("/extras/variables/actors", json!({ "drone 0": { "rage": 3 } })),
    ] {
        assert_eq!(dump.pointer(field), Some(&expected), "{field}");
    }
}

#[test]
fn diff_names_the_variable_flag_or_script_that_differs() {
    let sandbox = quest().0;
    sandbox.run("wingmate-replay diff dump run").exits(0);
    for (field, value, said) in [
        ("/extras/variables/party/kills", json!(3), "variables.party.kills is 3 in the first"),
        ("/flags/gate_open", json!(false), "flags.gate_open is false in the first and true in"),
        ("/stage", json!("reef"), r#"stage is "reef" in the first and "harbour" in the second"#),
        ("/runners/0/travelled", json!(9), "the script ambush at pack.toml:12: runners[0]."),
    ] {
        let mut edited = sandbox.json("dump");
        *edited.pointer_mut(field).unwrap() = value;
        sandbox.write("edited", edited.to_string());
        assert_has(&sandbox.run("wingmate-replay diff edited run").exits(1).stdout, said);
    }
}

#[test]
fn a_dump_with_numbers_for_names_and_fewer_fields_still_matches_its_replay() {
    let (sandbox, world) = quest();
    let mut old = world.to_json();
    old["hash"] = world.hash().to_string().into();
    old["actors"][0].as_object_mut().unwrap().remove("relations").unwrap();
    sandbox.write("old", old.to_string());
    for files in ["old run", "run old"] {
        sandbox.run(&format!("wingmate-replay diff {files}")).exits(0);
    }
}
