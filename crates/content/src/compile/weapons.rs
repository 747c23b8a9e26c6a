//! What ships and their allies shoot with.

use super::Compiler;
use super::numbers::Draft;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx};
use wingmate_sim::rules::{Id, Muzzle, Numbers, Weapon};

/// What a weapon is to another that lists it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Main,
    Level,
    Also,
}

impl<'a> Compiler<'a> {
    /// Whatever the table leaves out is as in `base`, apart from its levels and its `also`.
    pub(super) fn weapon(
        &mut self,
        value: Value<'a>,
        base: Option<Id<Weapon>>,
    ) -> Option<Id<Weapon>> {
        self.add_weapon(value, base, Role::Main, Role::Main)
    }

    /// `outer` is the role of the weapon that it is a level of.
    fn add_weapon(
        &mut self,
        value: Value<'a>,
        base: Option<Id<Weapon>>,
        role: Role,
        outer: Role,
    ) -> Option<Id<Weapon>> {
        let (levels, id) = value.fields(|table| {
            let mut weapon =
                self.read_weapon(table, base.map(|base| self.rules.weapons[base].clone()));
            let (levels, also) = (table.get("levels"), table.get("also"));
            if role != Role::Level {
                weapon.also.clear();
            } else if let Some(nested) = levels.given().or(table.get("level").given()) {
                nested.complain(
                    format!("a level can't have its own `{}`", nested.key),
                    "move it to the weapon itself",
                );
            }
            if also.given().is_some() && [role, outer].contains(&Role::Also) {
                also.complain(
                    "a weapon in `also` can't list others",
                    "list them all in the main weapon's `also`",
                );
            } else if also.given().is_some() {
                weapon.also = also
                    .list()
                    .into_iter()
                    .filter_map(|it| self.add_weapon(it, None, Role::Also, role))
                    .collect();
            }
            (levels.given().filter(|_| role != Role::Level), self.rules.weapons.add(weapon))
        })?;
        for level in levels.map(Value::list).unwrap_or_default() {
            let last = self.rules.weapons[id].levels.last().copied().unwrap_or(id);
            let next = self.add_weapon(level, Some(last), Role::Level, role);
            self.rules.weapons[id].levels.extend(next);
            self.rules.weapons[id].is_plain = false;
        }
        Some(id)
    }

    fn read_weapon(&mut self, table: &Fields<'a>, base: Option<Weapon>) -> Weapon {
        table.set_inherits(base.is_some());
        let look = match base.as_ref().filter(|_| table.get("look").given().is_none()) {
            Some(base) => base.look,
            None => self.look(table.get("look"), "shot"),
        };
        let base = base
            .unwrap_or_else(|| Weapon { muzzles: vec![Muzzle::default()], ..Weapon::default() });
        let muzzles = table
            .get("muzzles")
            .list()
            .into_iter()
            .filter_map(|it| it.fields(|table| self.read_muzzle(table)));
        let muzzles: Vec<Muzzle> = muzzles.collect();
        let part = Weapon {
            look,
            per_press: table.get("per_press").flag().unwrap_or(base.per_press),
            shape: self.shape(table).unwrap_or(base.shape),
            melee: table.get("melee").flag().unwrap_or(base.melee),
            muzzles: if muzzles.is_empty() { base.muzzles } else { muzzles },
            level: 1,
            levels: Vec::new(),
            ..base
        };
        let mut weapon = Draft { formulas: part.formulas.clone(), part };
        weapon.formulas.replace("level", None);
        self.set(&mut weapon, table.get("every"), |it, n| it.every = n.period());
        self.set(&mut weapon, table.get("damage"), |it, n| it.damage = n.count());
        self.set(&mut weapon, table.get("speed"), |it, n| it.speed = n.fx());
        self.set(&mut weapon, table.get("jitter"), |it, n| it.jitter = n.angle());
        self.set(&mut weapon, table.get("life"), |it, n| it.life = n.ticks());
        self.set(&mut weapon, table.get("knockback"), |it, n| it.knockback = n.fx());
        self.set(&mut weapon, table.get("count"), |it, n| it.count = n.count());
        self.set(&mut weapon, table.get("gap"), |it, n| it.gap = n.angle());
        self.set(&mut weapon, table.get("pierce"), |it, n| it.pierce = n.count());
        self.set(&mut weapon, table.get("homing"), |it, n| it.homing = n.angle());
        self.set(&mut weapon, table.get("beam"), |it, n| {
            it.beam = Some(n.fx()).filter(|&length| length > Fx::ZERO)
        });
        self.set(&mut weapon, table.get("level"), |it, n| it.level = n.count());
        let Draft { part, formulas } = weapon;
        let is_plain = formulas.is_empty()
            && (part.count, part.pierce, part.homing, part.beam) == (1, 0, Angle(0), None);
        Weapon { formulas, is_plain, ..part }
    }

    fn read_muzzle(&mut self, table: &Fields<'a>) -> Muzzle {
        Muzzle {
            offset: self.fixed(table.get("offset")).map(Numbers::pair).unwrap_or_default(),
            angle: self.fixed(table.get("angle")).map(Numbers::angle).unwrap_or_default(),
        }
    }
}
