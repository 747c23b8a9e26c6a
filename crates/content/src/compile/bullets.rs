//! Kinds of bullet, lasers too.

use super::Compiler;
use super::numbers::{Draft, into};
use crate::reader::Fields;
use wingmate_sim::math::{Fx, Shape};
use wingmate_sim::rules::{BulletKind, Id, LaserKind, MAX_BULLET_KINDS, Op};

impl<'a> Compiler<'a> {
    pub(super) fn define_bullets(&mut self) {
        for definition in self.bullets.definitions() {
            let kind = definition.fields_or_none(|table| self.read_bullet(table));
            if kind.laser.is_none() {
                self.rules.largest_bullet = self.rules.largest_bullet.max(kind.shape.reach());
            }
            let id = self.rules.bullets.add(kind);
            self.bullets.bind(definition, id);
            if id.index() == MAX_BULLET_KINDS {
                definition.complain(
                    format!("there are over {MAX_BULLET_KINDS} kinds of bullet"),
                    "remove some",
                );
            }
        }
    }

    fn read_bullet(&mut self, table: &Fields<'a>) -> BulletKind {
        let mut draft = Draft::new(BulletKind {
            name: table.origin.key.into(),
            look: self.look(table.get("look"), table.origin.key),
            shape: self.shape(table).unwrap_or_default(),
            pierces: table.get("pierces").flag().unwrap_or_default(),
            solid_to_map: table.get("solid_to_map").flag().unwrap_or_default(),
            ..BulletKind::default()
        });
        let kind = &mut draft;
        self.set(kind, table.get("damage"), |it, n| it.damage = n.count());
        table.get("laser").fields(|laser| {
            let is_curved = laser.get("curved").flag().unwrap_or_default();
            laser.set_variant(if is_curved { "curved" } else { "" });
            kind.part.laser = Some(LaserKind { is_curved, ..LaserKind::default() });
            self.set(kind, laser.get("length"), into!(.laser as Some(it), |n| it.length = n.fx()));
            self.set(kind, laser.get("width"), into!(.laser as Some(it), |n| it.width = n.fx()));
            self.set(
                kind,
                laser.get("warn"),
                into!(.laser as Some(it), |n| it.warning = n.ticks()),
            );
            self.set(kind, laser.get("time"), into!(.laser as Some(it), |n| it.ticks = n.ticks()));
            self.set(kind, laser.get("turn"), into!(.laser as Some(it), |n| it.turn = n.real()));
            if let Some(shape) = table.get("radius").given().or(table.get("box").given()) {
                shape.complain(
                    format!("`{}` does nothing for a laser", shape.key),
                    "give the laser a `width`",
                );
            }
        });
        let shape = draft
            .part
            .laser
            .map_or(draft.part.shape, |laser| Shape::circle(laser.width * Fx::HALF));
        BulletKind { shape, formulas: draft.formulas, ..draft.part }
    }

    /// For once all patterns have been compiled, so that none has to know what it fires.
    pub(super) fn mark_lasers(&mut self) {
        for id in (0..self.rules.patterns.ops.next_id().0).map(Id::new) {
            if let Op::Fire(fire) = &self.rules.patterns.ops[id]
                && self.rules.bullets.get(fire.kind).is_some_and(|kind| kind.laser.is_some())
            {
                self.rules.patterns.ops[id] = Op::FireLaser(fire.clone());
            }
        }
    }
}
