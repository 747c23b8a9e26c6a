//! Power-ups, items and rewards.

use super::Compiler;
use super::ship::{MAX_HEALTH, MAX_POINTS};
use crate::reader::{Fields, Value};
use std::collections::HashMap;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{MAX_POWERS, Power, Powers, Reward, Sidearms};

const MAX_SIDEARMS: usize = 8;

impl<'a> Compiler<'a> {
    pub(super) fn define_powers(&mut self) {
        let (mut groups, mut members) = (HashMap::<String, Powers>::new(), Vec::new());
        for definition in self.powers.definitions() {
            let (power, group) = definition
                .fields_or_none(|table| (self.read_power(table), table.get("group").text()));
            let id = self.rules.powers.add(power);
            self.powers.bind(definition, id);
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
            rate: table.get("rate").number(0..=16).unwrap_or(Fx::ONE),
            speed: table.get("speed").number(0..=16).unwrap_or(Fx::ONE),
            shield: table.get("shield").flag().unwrap_or(false),
            sidearms: table
                .get("sidearms")
                .fields(|sidearms| self.read_sidearms(sidearms))
                .flatten(),
        }
    }

    fn read_sidearms(&mut self, table: &Fields<'a>) -> Option<Sidearms> {
        let offsets = table.require("offsets").items_up_to(MAX_SIDEARMS).into_iter();
        let offsets = offsets.filter_map(|offset| offset.offset(512)).collect();
        let (look, usual) = (self.look(table.get("look"), "sidearm"), self.rules.ship.weapon);
        let weapon = if usual.is_some() { table.get("weapon") } else { table.require("weapon") };
        Some(Sidearms { look, weapon: self.weapon(weapon, usual).or(usual)?, offsets })
    }

    pub(super) fn reward(&self, value: Value<'a>) -> Option<Reward> {
        value.fields(|table| Reward {
            points: table.get("points").count(0..=MAX_POINTS).unwrap_or(0),
            health: table.get("health").count(0..=MAX_HEALTH).unwrap_or(0),
            bombs: table.get("bombs").count(0..=9).unwrap_or(0),
            power: self.powers.find(table.get("power")),
            blast: table.get("blast").count(0..=MAX_HEALTH),
        })
    }

    /// One power's name, or a list of them.
    pub(super) fn power_set(&self, value: Value<'a>) -> Powers {
        let named = value.items().into_iter().filter_map(|name| self.powers.find(name));
        named.map(Powers::only).fold(Powers::default(), |all, one| all | one)
    }
}
