//! Power-ups, items and rewards.

use super::Compiler;
use super::numbers::Draft;
use crate::reader::{Fields, Value};
use std::collections::HashMap;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{MAX_POWERS, Numbers, Power, Powers, Reward, Sidearms};

impl<'a> Compiler<'a> {
    pub(super) fn define_powers(&mut self) {
        let (mut groups, mut members) = (HashMap::<String, Powers>::new(), Vec::new());
        for definition in self.powers.definitions() {
            let (power, group) = definition
                .fields_or_none(|table| (self.read_power(table), table.get("group").text()));
            let id = self.rules.powers.add(power);
            if id.index() == MAX_POWERS {
                definition.complain(format!("there are over {MAX_POWERS} powers"), "remove some");
            }
            if let Some(group) = group.map(str::to_lowercase) {
                let all = groups.entry(group.clone()).or_default();
                *all = *all | Powers::only(id);
                members.push((id, group));
            }
        }
        for (id, group) in members {
            self.rules.powers[id].replaces = groups[&group];
        }
    }

    fn read_power(&mut self, table: &Fields<'a>) -> Power {
        Power {
            title: table.get("title").text().unwrap_or(table.origin.key).into(),
            look: self.look(table.get("look"), table.origin.key),
            replaces: Powers::default(),
            weapon: self.weapon(table.get("weapon"), self.rules.ship.weapon),
            rate: self.fixed(table.get("rate")).map_or(Fx::ONE, Numbers::fx),
            speed: self.fixed(table.get("speed")).map_or(Fx::ONE, Numbers::fx),
            shield: table.get("shield").flag().unwrap_or(false),
            sidearms: table
                .get("sidearms")
                .fields(|sidearms| self.read_sidearms(sidearms))
                .flatten(),
        }
    }

    fn read_sidearms(&mut self, table: &Fields<'a>) -> Option<Sidearms> {
        let offsets = table.get("offsets").list().into_iter();
        let offsets = offsets.filter_map(|offset| self.fixed(offset)).map(Numbers::pair).collect();
        let (look, usual) = (self.look(table.get("look"), "sidearm"), self.rules.ship.weapon);
        let weapon = if usual.is_some() { table.get("weapon") } else { table.require("weapon") };
        Some(Sidearms { look, weapon: self.weapon(weapon, usual).or(usual)?, offsets })
    }

    pub(super) fn reward(&mut self, value: Value<'a>) -> Option<Reward> {
        value.fields(|table| {
            let mut reward = Draft::new(Reward::default());
            self.set(&mut reward, table.get("points"), |it, n| it.points = n.count());
            self.set(&mut reward, table.get("health"), |it, n| it.health = n.count());
            self.set(&mut reward, table.get("bombs"), |it, n| it.bombs = n.count());
            self.set(&mut reward, table.get("lives"), |it, n| it.lives = n.count());
            let power = self.powers.find(table.get("power"));
            self.set(&mut reward, table.get("blast"), |it, n| it.blast = Some(n.count()));
            let assignments = self.assignments(table.get("add"), true);
            Reward { power, assignments, formulas: reward.formulas, ..reward.part }
        })
    }

    /// One power's name, or a list of them.
    pub(super) fn power_set(&self, value: Value<'a>) -> Powers {
        let named = value.items().into_iter().filter_map(|name| self.powers.find(name));
        named.map(Powers::only).fold(Powers::default(), |all, one| all | one)
    }
}
