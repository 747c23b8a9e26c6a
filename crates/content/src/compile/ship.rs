//! The `[ship]` table.

use super::Compiler;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::rules::{Bomb, Graze, Handling, Muzzle, Ship, Weapon};
use wingmate_sim::{Period, TICKS_PER_SECOND};

pub const MAX_HEALTH: i64 = 1_000_000;
pub const MAX_POINTS: i64 = 100_000_000;
const MAX_MUZZLES: usize = 32;

impl<'a> Compiler<'a> {
    pub(super) fn read_ship(&mut self, value: Value<'a>) -> Ship {
        value.fields_or_none(|ship| Ship {
            look: self.look(ship.get("look"), "ship"),
            half_size: ship.get("size").number(0..=512).unwrap_or(Fx::whole(48)) * Fx::HALF,
            core: ship.get("core").number(0..=256).unwrap_or(Fx::whole(3)),
            health: ship.get("health").count(1..=MAX_HEALTH).unwrap_or(100),
            start: ship
                .get("start")
                .pair(|share| share.number(0..=1))
                .unwrap_or(Vec2::new(Fx::HALF, Fx(0xE000))),
            handling: read_handling(ship),
            weapon: ship.get("weapon").fields(|weapon| self.read_weapon(weapon)),
            focus_weapon: ship.get("focus_weapon").fields(|weapon| self.read_weapon(weapon)),
            bomb: ship.get("bomb").fields(|bomb| Bomb {
                count: bomb.get("count").count(0..=9).unwrap_or(3),
                damage: bomb.get("damage").count(0..=MAX_HEALTH).unwrap_or(0),
                safe: bomb.get("safe").ticks(0).unwrap_or(2 * TICKS_PER_SECOND),
            }),
            graze: ship.get("graze").fields(|graze| Graze {
                radius: graze.get("radius").number(0..=256).unwrap_or(Fx::whole(16)),
                points: graze.get("points").count(0..=MAX_POINTS).unwrap_or(10),
            }),
            safe_after_hit: ship.get("safe_after_hit").ticks(0).unwrap_or(TICKS_PER_SECOND),
            safe_on_arrival: ship.get("safe_on_arrival").ticks(0).unwrap_or(2 * TICKS_PER_SECOND),
            revive_reach: ship.get("revive_reach").number(0..=4096).unwrap_or(Fx::whole(36)),
        })
    }

    fn read_weapon(&mut self, weapon: &Fields<'a>) -> Weapon {
        let speed = weapon.get("speed").speed().unwrap_or(Fx::whole(10));
        let muzzle = |offset, angle: Angle| Muzzle { offset, velocity: angle.vector(speed) };
        let listed =
            weapon.get("muzzles").items_up_to(MAX_MUZZLES).into_iter().filter_map(|value| {
                value.fields(|table| {
                    let offset = table.get("offset").pair(|length| length.number(-512..=512));
                    muzzle(
                        offset.unwrap_or_default(),
                        table.get("angle").angle().unwrap_or(Angle::UP),
                    )
                })
            });
        let muzzles: Vec<Muzzle> = listed.collect();
        Weapon {
            look: self.look(weapon.get("look"), "shot"),
            every: weapon.get("every").period(1).unwrap_or(Period(12 * Period::TICK.0)),
            damage: weapon.get("damage").count(0..=MAX_HEALTH).unwrap_or(1),
            radius: weapon.get("radius").number(0..=256).unwrap_or(Fx::whole(4)),
            muzzles: if muzzles.is_empty() { vec![muzzle(Vec2::ZERO, Angle::UP)] } else { muzzles },
        }
    }
}

fn read_handling(ship: &Fields) -> Handling {
    Handling::Direct {
        speed: ship.get("speed").pair(Value::speed).unwrap_or(Vec2::whole(4, 4)),
        focus_speed: ship.get("focus_speed").pair(Value::speed),
    }
}
