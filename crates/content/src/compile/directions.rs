//! The steps that tell an actor or a player what to do.

use super::actors::FACINGS;
use super::scripts::Scope;
use super::{Compiler, motions, places};
use crate::reader::Fields;
use wingmate_sim::Pose;
use wingmate_sim::rules::{ArenaKind, Command, Direction, Who};

pub const DIRECTIONS: [&str; 8] =
    ["move_to", "face", "pose", "look", "guns", "motion", "push", "end"];
const FOR_PLAYERS_TOO: [&str; 3] = ["move_to", "face", "pose"];
const POSES: [(&str, Pose); 3] =
    [("stand", Pose::Standing), ("celebrate", Pose::Celebrating), ("dead", Pose::Dead)];

impl<'a> Compiler<'a> {
    pub(super) fn read_direction(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
        scope: Scope,
    ) -> Option<Command> {
        let (value, name) = (table.get(verb), table.get("who"));
        let who = match name.text() {
            None => Who::OwnActor,
            Some(_) if name.is_word("player") => Who::Player,
            Some(_) if name.is_word("party") => Who::Party,
            Some(text) => Who::Named(self.labels.read(text, name)),
        };
        if who == Who::OwnActor && scope == Scope::Stage {
            let cause = format!("`{verb}` acts on an actor, but this step is in a stage");
            table.origin.complain(
                cause,
                "move it into an actor's `steps`, or add `who = ...` or `spawn = ...`",
            );
        } else if matches!(who, Who::Player | Who::Party) && !FOR_PLAYERS_TOO.contains(&verb) {
            name.complain(
                format!("`{verb}` can't act on a player"),
                "name an actor, or use `move_to`, `face` or `pose`",
            );
        }
        let direction = match verb {
            "move_to" => {
                let shares = if value.is_text() {
                    [None; 2]
                } else {
                    value.fields(places::read_shares).unwrap_or_default()
                };
                Direction::MoveTo {
                    place: self.place(value, shares, table),
                    ticks: table.require("time").ticks(0).unwrap_or(1),
                    // Craft slow as they arrive; walkers keep their pace.
                    eased: table
                        .get("ease")
                        .flag()
                        .unwrap_or(self.rules.arena.kind != ArenaKind::Maps),
                }
            }
            "face" => Direction::Face(value.choice(&FACINGS)?),
            "pose" => Direction::Pose(value.choice(&POSES)?),
            "look" => Direction::Look(self.look_or_none(value)),
            "guns" => Direction::Guns(self.gun_list(value)?),
            "motion" => Direction::Path(self.motion(value)?),
            "push" => Direction::Push(value.fields(motions::read_push)?),
            _ => match value.choice(&[("explode", true), ("vanish", false)])? {
                true => Direction::Explode,
                false => Direction::Vanish,
            },
        };
        Some(Command::Direct(who, direction))
    }
}
