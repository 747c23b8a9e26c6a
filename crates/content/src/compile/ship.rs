//! The `[ship]` table.

use super::Compiler;
use super::shapes::read_shape;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx, Shape, Vec2};
use wingmate_sim::rules::{Bomb, Graze, Handling, Id, Muzzle, Ship, Weapon};
use wingmate_sim::{Period, TICKS_PER_SECOND};

pub const MAX_HEALTH: i64 = 1_000_000;
pub const MAX_POINTS: i64 = 100_000_000;
const MAX_MUZZLES: usize = 32;

type ReadHandling = fn(&Fields) -> Handling;

const HANDLINGS: [(&str, ReadHandling); 4] =
    [("direct", read_direct), ("walk", read_walk), ("slide", read_slide), ("thrust", read_thrust)];

impl<'a> Compiler<'a> {
    pub(super) fn read_ship(&mut self, value: Value<'a>) -> Ship {
        value.fields_or_none(|ship| Ship {
            look: self.look(ship.get("look"), "ship"),
            half_size: ship.get("size").number(0..=512).unwrap_or(Fx::whole(48)) * Fx::HALF,
            core: read_core(ship.get("core")).unwrap_or(Shape::circle(Fx::whole(3))),
            health: ship.get("health").count(1..=MAX_HEALTH).unwrap_or(100),
            start: ship
                .get("start")
                .pair(|share| share.number(0..=1))
                .unwrap_or(Vec2::new(Fx::HALF, Fx(0xE000))),
            handling: ship.get("handling").choice(&HANDLINGS).unwrap_or(read_direct)(ship),
            weapon: self.weapon(ship.get("weapon"), None),
            focus_weapon: self.weapon(ship.get("focus_weapon"), None),
            bomb: ship.get("bomb").fields(|bomb| Bomb {
                count: bomb.get("count").count(0..=9).unwrap_or(3),
                damage: bomb.get("damage").count(0..=MAX_HEALTH).unwrap_or(0),
                safe: bomb.get("safe").ticks(0).unwrap_or(2 * TICKS_PER_SECOND),
            }),
            graze: ship.get("graze").fields(|graze| Graze {
                radius: graze.get("radius").number(0..=256).unwrap_or(Fx::whole(16)),
                points: graze.get("points").count(0..=MAX_POINTS).unwrap_or(10),
            }),
            ram_damage: ship.get("ram_damage").count(0..=MAX_HEALTH).unwrap_or(0),
            recoil: ship.get("recoil").speed().unwrap_or_default(),
            safe_after_hit: ship.get("safe_after_hit").ticks(0).unwrap_or(TICKS_PER_SECOND),
            safe_on_arrival: ship.get("safe_on_arrival").ticks(0).unwrap_or(2 * TICKS_PER_SECOND),
            revive_reach: ship.get("revive_reach").number(0..=4096).unwrap_or(Fx::whole(36)),
        })
    }

    /// Whatever the table leaves out is as in `base`.
    pub(super) fn weapon(
        &mut self,
        value: Value<'a>,
        base: Option<Id<Weapon>>,
    ) -> Option<Id<Weapon>> {
        let weapon = value.fields(|table| {
            let look = match base.filter(|_| table.get("look").given().is_none()) {
                Some(base) => self.rules.weapons[base].look,
                None => self.look(table.get("look"), "shot"),
            };
            let base =
                base.map_or_else(|| plain_weapon(look), |base| self.rules.weapons[base].clone());
            let listed = table.get("muzzles").items_up_to(MAX_MUZZLES).into_iter();
            let muzzles: Vec<Muzzle> =
                listed.filter_map(|muzzle| muzzle.fields(read_muzzle)).collect();
            Weapon {
                look,
                every: table.get("every").period(1).unwrap_or(base.every),
                per_press: table.get("per_press").flag().unwrap_or(base.per_press),
                damage: table.get("damage").count(0..=MAX_HEALTH).unwrap_or(base.damage),
                shape: read_shape(table, 256).unwrap_or(base.shape),
                speed: table.get("speed").speed().unwrap_or(base.speed),
                jitter: table.get("jitter").real(0..=179).map_or(base.jitter, Angle::from_degrees),
                life: table.get("life").ticks(1).unwrap_or(base.life),
                melee: table.get("melee").flag().unwrap_or(base.melee),
                knockback: table.get("knockback").speed().unwrap_or(base.knockback),
                muzzles: if muzzles.is_empty() { base.muzzles } else { muzzles },
            }
        })?;
        Some(self.rules.weapons.add(weapon))
    }
}

fn plain_weapon(look: wingmate_sim::rules::LookId) -> Weapon {
    Weapon {
        look,
        every: Period(12 * Period::TICK.0),
        per_press: false,
        damage: 1,
        shape: Shape::circle(Fx::whole(4)),
        speed: Fx::whole(10),
        jitter: Angle(0),
        life: 60 * TICKS_PER_SECOND,
        melee: false,
        knockback: Fx::ZERO,
        muzzles: vec![Muzzle::default()],
    }
}

fn read_muzzle(table: &Fields) -> Muzzle {
    Muzzle {
        offset: table.get("offset").offset(512).unwrap_or_default(),
        angle: table.get("angle").angle().unwrap_or(Angle::UP),
    }
}

/// A radius, or a box's width and height.
fn read_core(value: Value) -> Option<Shape> {
    match value.is_list() {
        true => value.pair(|side| side.number(0..=512)).map(Shape::boxed),
        false => value.number(0..=256).map(Shape::circle),
    }
}

fn read_direct(ship: &Fields) -> Handling {
    if let Some(weapon) =
        ship.get("focus_weapon").given().filter(|_| ship.get("focus_speed").given().is_none())
    {
        weapon.complain(
            "a ship with no `focus_speed` can't focus, so it never fires this",
            "add `focus_speed = ...`",
        );
    }
    Handling::Direct {
        speed: ship.get("speed").pair(Value::speed).unwrap_or(Vec2::whole(4, 4)),
        focus_speed: ship.get("focus_speed").pair(Value::speed),
    }
}

fn read_walk(ship: &Fields) -> Handling {
    Handling::Walk { speed: ship.get("speed").speed().unwrap_or(Fx::ONE) }
}

fn read_slide(ship: &Fields) -> Handling {
    Handling::Slide {
        acceleration: ship.require("acceleration").acceleration().unwrap_or_default(),
        friction: ship.require("friction").number(0..=1).unwrap_or_default(),
    }
}

fn read_thrust(ship: &Fields) -> Handling {
    Handling::Thrust {
        turn: ship.require("turn").rate(0..=90).map(Angle::from_degrees).unwrap_or_default(),
        acceleration: ship.require("acceleration").acceleration().unwrap_or_default(),
        top_speed: ship.get("top_speed").speed().unwrap_or(Fx::whole(16)),
    }
}
