//! Every part of the engine, and how to tell whether a replay uses it.
//!
//! That the rules hold a part proves nothing, since the run may never come to it. So most parts
//! are taken out of the rules, and count as used only if the same inputs then play differently.

mod declared;
mod format_1;
mod outline;

pub use declared::declared_parts;
pub use format_1::{ARENAS, COMMANDS, DIRECTIONS, EDGES, HANDLINGS, MOTIONS, OPS};

use outline::outline;
use std::collections::BTreeSet;
use std::fmt::Debug;
use wingmate_content::keys::Key;
use wingmate_content::{PackFiles, compile_rules};
use wingmate_replay::fuzz::{Focus, PackTree};
use wingmate_replay::{Playback, Stop};
use wingmate_sim::rules::Id;
use wingmate_sim::*;

/// What a run shows by itself. An event or a cap that is added needn't be listed: the key that
/// leads to it is a part.
const SEEN: [(&str, &str); 5] = [
    ("change", "Controls Join Leave Latency Hold Return Spare Hit JoinWith"),
    ("difficulty", "Easy Normal Hard"),
    ("ending", "Won Lost"),
    (
        "event",
        "ShipFired ShipHit ShipDown ShieldLost Rammed SidearmLost Collected Juggled Switched Opened \
        WaveBegan Spoke ItemGiven Travelled Sound Revived Grazed Bombed ActorFired ActorHit Killed \
        BulletFired BulletCleared PhaseEnded Bonus CapReached LaserLit Deflected CursorMoved Chose \
        CheckpointSaved Continued",
    ),
    (
        "cap",
        "Bullets ScriptedBullets Actors Shots Guns Scripts ScriptSteps ScriptDepth PatternSteps \
        PatternDepth Lasers Searches",
    ),
];

/// A replay that has been played through.
pub struct Run {
    files: PackFiles,
    tree: PackTree,
    rules: Rules,
    setup: Setup,
    ticks: Vec<Played>,
    /// Such as `event Grazed`.
    seen: BTreeSet<String>,
}

struct Played {
    input: TickInput,
    hash: StateHash,
    bullets: u64,
    outline: u64,
}

impl Run {
    pub fn of(replay: &[u8]) -> Run {
        let mut playback = Playback::open(replay).unwrap();
        let (mut ticks, mut seen) = (Vec::new(), BTreeSet::new());
        let mut see = |kind: &str, name: String| seen.insert(format!("{kind} {name}"));
        let stop = loop {
            if let Err(stop) = playback.advance() {
                break stop;
            }
            let Playback { input, world, stepper, .. } = &playback;
            input.changes().iter().for_each(|change| _ = see("change", variant(change)));
            for event in stepper.events().as_slice() {
                see("event", variant(event));
                if let Event::CapReached(cap) = event {
                    see("cap", variant(cap));
                }
            }
            let bullets = codec::digest(&world.bullets);
            let outline = outline(world);
            ticks.push(Played { input: input.clone(), hash: world.hash(), bullets, outline });
        };
        assert!(matches!(stop, Stop::Finished | Stop::Unfinished), "{stop:?}");

        let Playback { header, rules, world, pilots, .. } = playback;
        let Setup { seed: _, difficulty, start, rank, harmless, mode } = header.setup;
        see("difficulty", variant(&difficulty));
        world.ending.map(|ending| see("ending", variant(&ending)));
        let marks = [
            start != Id::default(),
            mode.is_some_and(|mode| mode != Id::default()),
            rank.is_some(),
            harmless,
            header.taken_over_at.is_some(),
            pilots.iter().flatten().any(|pilot| pilot.bot),
            pilots.iter().flatten().any(|pilot| !pilot.bot),
            matches!(stop, Stop::Unfinished),
        ];
        for (mark, _) in MARKS.into_iter().zip(marks).filter(|&(_, has)| has) {
            see("run", mark.into());
        }
        let files = header.rule_files().unwrap();
        let tree = PackTree::read(&files).unwrap();
        Run { files, tree, rules: Rules::clone(&rules), setup: header.setup, ticks, seen }
    }

    fn differs_under(&self, rules: &Rules, differs: fn(&World, &Played) -> bool) -> bool {
        let (mut world, mut events) = (World::new(rules, self.setup), Events::default());
        self.ticks.iter().any(|played| {
            step(&mut world, rules, &played.input, &mut events);
            differs(&world, played)
        })
    }
}

const MARKS: [&str; 8] = [
    "late start",
    "other mode",
    "own rank",
    "harmless",
    "taken over",
    "bot",
    "person",
    "unfinished",
];

pub struct Part {
    pub name: String,
    /// What makes a generated pack likely to use it.
    pub focus: Focus,
    is_used: Box<dyn Fn(&Run) -> bool>,
}

impl Part {
    pub fn is_used_by(&self, run: &Run) -> bool {
        (self.is_used)(run)
    }

    fn new(name: &str, is_used: impl Fn(&Run) -> bool + 'static) -> Part {
        Part { name: name.trim().into(), focus: Focus::default(), is_used: Box::new(is_used) }
    }

    fn favouring(self, keys: Vec<&'static Key>) -> Part {
        Part { focus: Focus { keys, ..self.focus }, ..self }
    }

    fn seen(kind: &str, name: &str) -> Part {
        let name = format!("{kind} {name}");
        Part::new(&name.clone(), move |run| run.seen.contains(&name))
    }

    /// `take_out` returns whether the rules had it.
    fn of_rules(name: String, take_out: impl Fn(&mut Rules) -> bool + 'static) -> Part {
        let is_used = move |run: &Run| {
            let mut rules = run.rules.clone();
            take_out(&mut rules)
                && run.differs_under(&rules, |world, played| world.hash() != played.hash)
        };
        Part::new(&name, is_used)
    }

    /// For what leaves no trace once it is compiled. Other text moves other patterns about, and so
    /// changes the hash by itself: only the bullets are compared.
    fn of_pattern_text(text: String, other: &'static str) -> Part {
        let name = text.clone();
        let is_used = move |run: &Run| {
            let mut files = run.files.clone();
            for (path, bytes) in run.files.iter() {
                files.set(path, String::from_utf8_lossy(bytes).replace(&text, other)).unwrap();
            }
            files != run.files
                && run.differs_under(&compile_rules(&files).unwrap(), |world, played| {
                    codec::digest(&world.bullets) != played.bullets
                })
        };
        Part::new(&name, is_used)
    }
}

pub fn all_parts() -> Vec<Part> {
    let seen =
        SEEN.iter().flat_map(|(kind, names)| names.split(' ').map(|it| Part::seen(kind, it)));
    let marks = MARKS.iter().map(|mark| Part::seen("run", mark));
    seen.chain(marks).chain(format_1::parts()).chain(declared_parts()).collect()
}

fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}
