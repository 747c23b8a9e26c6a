//! Turns a run into a replay's bytes as it goes.

use crate::chunk::{Chunk, Footer, Header, Pilot, Second, outcome, short_hash};
use crate::framing::Writer;
use crate::signed_run::Statement;
use std::mem::{replace, take};
use wingmate_bot::Team;
use wingmate_content::Pack;
use wingmate_keys::KeyPair;
use wingmate_sim::{
    Event, InputLog, Setup, StateHash, Stepper, TICKS_PER_SECOND, TickInput, World,
};

pub struct Recorder {
    writer: Writer,
    inputs: InputLog,
    tick_hashes: Vec<[u8; 2]>,
}

impl Recorder {
    pub fn new(header: Header) -> Recorder {
        let mut writer = Writer::default();
        writer.write(&Chunk::Header(header));
        Recorder { writer, inputs: InputLog::default(), tick_hashes: Vec::new() }
    }

    pub fn pilot(&mut self, pilot: Pilot) {
        self.writer.write(&Chunk::Pilot(pilot));
    }

    /// Call after each step, with its input, its result and that world's hash.
    pub fn tick(&mut self, input: &TickInput, world: &World, hash: StateHash) {
        self.inputs.push(input);
        self.tick_hashes.push(short_hash(hash));
        if self.inputs.ticks() == TICKS_PER_SECOND {
            self.end_second(world, hash);
        }
    }

    /// Nothing may be recorded after this.
    pub fn finish(&mut self, world: &World) {
        self.finish_signed(world, None);
    }

    /// The same, with the signature of the server that timed the run, if one did.
    pub fn finish_signed(&mut self, world: &World, signed: Option<(&Statement, &KeyPair)>) {
        if self.inputs.ticks() > 0 {
            self.end_second(world, world.hash());
        }
        if let Some((statement, key)) = signed {
            self.writer.sign(statement, key);
        }
        self.writer.write(&Chunk::Footer(Footer { ticks: world.tick }));
    }

    /// The whole chunks that have been made since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.writer.take_bytes()
    }

    fn end_second(&mut self, world: &World, last_hash: StateHash) {
        let next_hashes = Vec::with_capacity(TICKS_PER_SECOND as usize);
        let (inputs, tick_hashes) =
            (take(&mut self.inputs), replace(&mut self.tick_hashes, next_hashes));
        self.writer.write(&Chunk::Second(Second {
            inputs,
            tick_hashes,
            last_hash,
            outcome: outcome(world),
        }));
    }
}

/// Bots play until the run ends or `max_ticks` have passed. Returns the replay and the last world.
pub fn record_bots(pack: &Pack, setup: Setup, players: usize, max_ticks: u32) -> (Vec<u8>, World) {
    record_team(pack, setup, Team::of(players), max_ticks, |_, _| {})
}

/// The same with any team. `watch` is shown each tick's world and events.
pub fn record_team(
    pack: &Pack,
    setup: Setup,
    mut team: Team,
    max_ticks: u32,
    mut watch: impl FnMut(&World, &[Event]),
) -> (Vec<u8>, World) {
    let mut recorder = Recorder::new(Header::new(&pack.files, setup));
    for seat in team.seats() {
        recorder.pilot(Pilot::bot(seat));
    }
    let (mut world, mut stepper) = (World::new(&pack.rules, setup), Stepper::default());
    while world.ending.is_none() && world.tick.0 < max_ticks {
        let input = team.input(&world, &pack.rules);
        stepper.step(&mut world, &pack.rules, &input);
        recorder.tick(&input, &world, world.hash());
        watch(&world, stepper.events().as_slice());
    }
    recorder.finish(&world);
    (recorder.take_bytes(), world)
}
