//! Fires lasers, and runs the threads that steer them.

use super::machine::{Host, Machine};
use crate::events::Cap;
use crate::hit::HazardId;
use crate::math::{Angle, Fx, Random, Real, Vec2};
use crate::rules::{Fire, LASER_POINT_TICKS, MAX_LASER_POINTS, MAX_PARAMS};
use crate::world::patterns::thread::{Body, Progress, Thread};
use crate::world::{Laser, LaserForm, index_of};
use alloc::boxed::Box;
use alloc::vec::Vec;

impl Machine<'_> {
    pub(super) fn launch_laser(
        &mut self,
        fire: &Fire,
        body: Body,
        at: Vec2,
        params: &[Real],
        random: &mut Random,
    ) {
        let mut random = random.fork();
        if self.new_lasers.len() >= self.laser_room {
            return self.events.cap_reached(Cap::Lasers);
        }
        let written = &self.rules.bullets[fire.kind];
        let mut kind = written.clone();
        written
            .formulas
            .apply(&mut kind, |it| self.values.evaluate(it, &[], &mut random, &self.world));
        let Some(laser) = kind.laser else { return };
        let owner = self.world.subject.actor;
        let form = if laser.is_curved {
            let stride = Fx::from_real(body.speed).0.unsigned_abs().max(1 << 12);
            let points = laser.length.0.unsigned_abs() / stride / LASER_POINT_TICKS;
            LaserForm::Curved {
                trail: Vec::new(),
                points: points.clamp(1, MAX_LASER_POINTS as u32),
            }
        } else {
            let centre = owner
                .and_then(|id| index_of(self.world.actors, id))
                .map(|index| self.world.actors[index].position);
            LaserForm::Straight { length: laser.length, offset: at - centre.unwrap_or(at), owner }
        };
        let (direction, lit) = (Angle::from_degrees(body.direction), self.now.plus(laser.warning));
        let params = &params[..params.len().min(MAX_PARAMS)];
        self.fired += 1;
        self.new_lasers.push(Laser {
            kind: fire.kind,
            position: at,
            velocity: Vec2::ZERO,
            direction,
            last_direction: direction,
            radius: laser.width * Fx::HALF,
            born: self.now,
            lit,
            until: lit.plus(laser.ticks),
            form,
            damage: kind.damage,
            turn: laser.turn,
            id: HazardId::of(&(fire.kind, self.now, direction, at)),
            body,
            thread: fire
                .script
                .map(|entry| Box::new(Thread::new(entry, self.now.next(), random, params))),
        });
    }
}

pub fn run(lasers: &mut [Laser], machine: &mut Machine) {
    for laser in lasers {
        let (Some(thread), now) = (&mut laser.thread, machine.now) else { continue };
        thread.apply_changes(&mut laser.body, now);
        let mut host = Host::new(&mut laser.body, laser.position, true);
        let progress = match thread.has_commands_due(now) {
            true => machine.run(thread, &mut host),
            false => thread.progress(now),
        };
        if host.vanished {
            laser.until = laser.until.min(now);
        }
        if host.vanished || !matches!(progress, Progress::Until(_)) {
            laser.thread = None;
        }
    }
}
