//! The steps that tell an actor or a player what to do.

use super::Compiler;
use super::actors::FACINGS;
use super::motions::{lengths, usual_heading};
use super::numbers::{Draft, into};
use super::scripts::Scope;
use crate::reader::Fields;
use wingmate_sim::Pose;
use wingmate_sim::rules::Command::Direct;
use wingmate_sim::rules::{ArenaKind, Command, Direction, Place, Push, Who};

const FOR_PLAYERS_TOO: [&str; 6] = ["move_to", "face", "pose", "hurt", "heal", "protect"];

impl<'a> Compiler<'a> {
    pub(super) fn read_direction(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
        scope: Scope,
    ) -> Option<Command> {
        let (value, who) = (table.get(verb), self.read_who(verb, table, scope));
        let direct = |direction| Draft::new(Direct(who, direction));
        let mut command = match verb {
            "move_to" => {
                // Craft slow as they arrive; walkers keep their pace.
                let eased =
                    table.get("ease").flag().unwrap_or(self.own_arena().kind != ArenaKind::Maps);
                direct(Direction::MoveTo { place: Place::default(), ticks: 1, eased })
            }
            "face" => direct(Direction::Face(value.chosen(&FACINGS)?)),
            "pose" => direct(Direction::Pose(value.chosen(&[
                Pose::Standing,
                Pose::Celebrating,
                Pose::Dead,
            ])?)),
            "look" => direct(Direction::Look(self.look_or_none(value))),
            "guns" => direct(Direction::Guns(self.gun_list(value)?)),
            "motion" => direct(Direction::Path(self.motion(value)?)),
            "push" => value.fields(|table| self.read_push(table, who))?,
            "hurt" => direct(Direction::Hurt(0)),
            "heal" => direct(Direction::Heal(0)),
            "protect" => direct(Direction::Protect(0)),
            _ => direct(if value.chosen(&[true, false])? {
                Direction::Explode
            } else {
                Direction::Vanish
            }),
        };
        match verb {
            "move_to" => {
                if !value.is_text() {
                    value.fields(|shares| self.read_shares(shares, &mut command));
                }
                self.read_place(value, table, &mut command);
                self.set(
                    &mut command,
                    table.get("time"),
                    into!(Direct(_, Direction::MoveTo { ticks, .. }), |n| *ticks = n.ticks()),
                );
            }
            "hurt" | "heal" => self.set(
                &mut command,
                value,
                into!(Direct(_, Direction::Hurt(amount) | Direction::Heal(amount)), |n| *amount =
                    n.count()),
            ),
            "protect" => self.set(
                &mut command,
                value,
                into!(Direct(_, Direction::Protect(ticks)), |n| *ticks = n.ticks()),
            ),
            _ => {}
        }
        Some(command.into())
    }

    fn read_who(&mut self, verb: &str, table: &Fields<'a>, scope: Scope) -> Who {
        let (name, suits_players) = (table.get("who"), FOR_PLAYERS_TOO.contains(&verb));
        let who = match name.text() {
            None if verb == "protect" || (scope == Scope::Player && suits_players) => Who::Player,
            None => Who::OwnActor,
            Some(_) if name.is_word("player") => Who::Player,
            Some(_) if name.is_word("party") => Who::Party,
            Some(text) => Who::Named(self.labels.read(text, name)),
        };
        if who == Who::OwnActor && self.context.lacks_actor {
            let place = if scope == Scope::Stage { "in a stage" } else { "for a player" };
            table.origin.complain(
                format!("`{verb}` acts on an actor, but this step is {place}"),
                "move it into an actor's `steps`, or add `who = ...` or `spawn = ...`",
            );
        } else if matches!(who, Who::Player | Who::Party) && !suits_players {
            name.complain(
                format!("`{verb}` can't act on a player"),
                "name an actor, or use `move_to`, `face` or `pose`",
            );
        } else if matches!(who, Who::Named(_)) && verb == "protect" {
            name.complain("`protect` acts only on players", "write `player` or `party`");
        }
        who
    }

    fn read_push(&mut self, table: &Fields<'a>, who: Who) -> Draft<Command> {
        use Direction::Push as Shove;
        let (heading, aimed) = usual_heading(table);
        let mut draft = Draft::new(Direct(who, Shove(Push { heading, aimed, ..Push::default() })));
        let command = &mut draft;
        self.set(
            command,
            table.get("heading"),
            into!(Direct(_, Shove(push)), |n| push.heading = n.angles()),
        );
        self.set(
            command,
            table.get("x"),
            into!(Direct(_, Shove(push)), |n| push.velocity[0] = lengths(n)),
        );
        self.set(
            command,
            table.get("y"),
            into!(Direct(_, Shove(push)), |n| push.velocity[1] = lengths(n)),
        );
        self.set(
            command,
            table.get("speed"),
            into!(Direct(_, Shove(push)), |n| push.speed = lengths(n)),
        );
        self.set(
            command,
            table.get("within"),
            into!(Direct(_, Shove(push)), |n| push.within = Some(n.fx())),
        );
        draft
    }
}
