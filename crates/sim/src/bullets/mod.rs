//! Enemy bullets, in spawn order, as columns of sixteen that vector code moves and tests.
//!
//! A removed bullet leaves a gap, and gaps are closed only once there are many, so a tick writes
//! nothing but positions.

mod column;
mod kernel;

pub use kernel::VectorWidth;
pub(crate) use kernel::{NearbyBullets, Region, ShipSquares};

use crate::hit::HazardId;
use crate::math::{Fx, Vec2};
use crate::rules::{BulletKindId, Id, MAX_BULLET_KINDS, Rules};
use crate::time::Tick;
use bytemuck::{Pod, Zeroable};
use column::Column;
use serde::{Deserialize, Serialize};

const LANES: usize = 16;
/// The x of a gap. It is so far outside any field that no velocity brings it back.
const GAP: i32 = i32::MIN;
/// On each axis, in pixels a tick.
const MAX_SPEED: Fx = Fx::whole(4096);
const GRAZED: u16 = MAX_BULLET_KINDS as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C, align(64))]
struct Block {
    x: [i32; LANES],
    y: [i32; LANES],
    vx: [i32; LANES],
    vy: [i32; LANES],
}

impl Block {
    const EMPTY: Block = Block { x: [GAP; LANES], y: [0; LANES], vx: [0; LANES], vy: [0; LANES] };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bullet {
    pub position: Vec2,
    pub velocity: Vec2,
    pub kind: BulletKindId,
}

impl Bullet {
    /// By its course, on which it is where it is at `clock`. One that turns becomes another.
    pub fn hazard_id(self, clock: Tick) -> HazardId {
        let Bullet { position, velocity, kind } = self;
        let origin = [(position.x, velocity.x), (position.y, velocity.y)]
            .map(|(at, speed)| at.0.wrapping_sub(speed.0.wrapping_mul(clock.0.cast_signed())));
        HazardId::of(&(kind, velocity, origin))
    }
}

/// Where a bullet is stored. It holds until gaps are closed.
pub(crate) type Slot = u32;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bullets {
    blocks: Column<Block>,
    /// For each slot in use, gaps too: the kind, and whether it has been grazed.
    tags: Column<u16>,
    alive: u32,
}

clone_in_place!(Bullets { blocks, tags, alive });

fn place(slot: Slot) -> (usize, usize) {
    (slot as usize / LANES, slot as usize % LANES)
}

#[inline]
fn within_speed_limit(velocity: Vec2) -> Vec2 {
    // One test does for both axes, as the limit is a power of two.
    let raised = velocity + Vec2::both(MAX_SPEED);
    if (raised.x.0 | raised.y.0).cast_unsigned() < 2 * MAX_SPEED.0.cast_unsigned() {
        return velocity;
    }
    slowed_to_limit(velocity)
}

#[cold]
fn slowed_to_limit(velocity: Vec2) -> Vec2 {
    velocity.capped(MAX_SPEED)
}

impl Bullets {
    pub fn count(&self) -> u32 {
        self.alive
    }

    /// Oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Bullet> {
        (0..self.slots()).filter(|&slot| self.holds(slot)).map(|slot| self.get(slot))
    }

    /// For vector code: oldest first, 16 at a time, as rows of x, y and the two speeds in 16.16.
    /// With each comes a function from a lane to its bullet, or to `None` for a gap.
    #[inline(always)]
    pub fn rows(
        &self,
    ) -> impl Iterator<Item = ([&[i32; LANES]; 4], impl Fn(u32) -> Option<Bullet>)> {
        self.blocks.iter().enumerate().map(move |(index, block)| {
            let slot = move |lane| (index * LANES) as Slot + lane;
            let bullet = move |lane| self.holds(slot(lane)).then(|| self.get(slot(lane)));
            ([&block.x, &block.y, &block.vx, &block.vy], bullet)
        })
    }

    #[inline]
    pub(crate) fn slots(&self) -> Slot {
        self.tags.len() as Slot
    }

    #[inline]
    pub(crate) fn holds(&self, slot: Slot) -> bool {
        let (block, lane) = place(slot);
        self.blocks[block].x[lane] != GAP
    }

    #[inline]
    pub(crate) fn position(&self, slot: Slot) -> Vec2 {
        let (block, lane) = place(slot);
        Vec2::new(Fx(self.blocks[block].x[lane]), Fx(self.blocks[block].y[lane]))
    }

    #[inline]
    pub(crate) fn kind(&self, slot: Slot) -> BulletKindId {
        Id::new((self.tags[slot as usize] & (GRAZED - 1)).into())
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: Slot) -> Bullet {
        let (block, lane) = place(slot);
        let velocity = Vec2::new(Fx(self.blocks[block].vx[lane]), Fx(self.blocks[block].vy[lane]));
        Bullet { position: self.position(slot), velocity, kind: self.kind(slot) }
    }

    /// Adds a bullet one move short of its position, so that this tick's move puts it there.
    #[inline]
    pub(crate) fn add(&mut self, bullet: Bullet) -> Slot {
        let slot = self.slots();
        let (block, lane) = place(slot);
        if lane == 0 {
            self.blocks.push(Block::EMPTY);
        }
        self.tags.push(bullet.kind.0 as u16);
        self.alive += 1;
        let (block, velocity) = (&mut self.blocks[block], within_speed_limit(bullet.velocity));
        let start = bullet.position - velocity;
        (block.x[lane], block.y[lane]) = (start.x.0.max(GAP + 1), start.y.0);
        (block.vx[lane], block.vy[lane]) = (velocity.x.0, velocity.y.0);
        slot
    }

    #[inline]
    pub(crate) fn steer(&mut self, slot: Slot, velocity: Vec2) {
        let ((block, lane), velocity) = (place(slot), within_speed_limit(velocity));
        let block = &mut self.blocks[block];
        (block.vx[lane], block.vy[lane]) = (velocity.x.0, velocity.y.0);
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        let (block, lane) = place(slot);
        self.alive -= u32::from(self.holds(slot));
        self.blocks[block].x[lane] = GAP;
    }

    /// True the first time for each bullet.
    pub(crate) fn graze(&mut self, slot: Slot) -> bool {
        let tag = &mut self.tags[slot as usize];
        core::mem::replace(tag, *tag | GRAZED) & GRAZED == 0
    }

    pub(crate) fn clear(&mut self) {
        self.blocks.clear();
        self.tags.clear();
        self.alive = 0;
    }

    /// Moves all, drops those outside `field`, and lists in `nearby` those that `squares` holds.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        width: VectorWidth,
        field: Region,
        squares: &ShipSquares,
        nearby: &mut NearbyBullets,
    ) {
        self.alive = kernel::advance(width, &mut self.blocks, field, squares, nearby);
    }

    pub(crate) fn has_many_gaps(&self) -> bool {
        self.slots() - self.alive > self.alive / 8 + LANES as u32 / 2
    }

    /// Closes the gaps, keeping the order. `kept` are the ascending slots of live bullets that
    /// someone refers to; they are updated.
    pub(crate) fn close_gaps<'a>(
        &mut self,
        width: VectorWidth,
        kept: impl Iterator<Item = &'a mut Slot>,
    ) {
        let (mut counted_blocks, mut before) = (0, 0);
        let alive_in = |lanes: &[i32]| lanes.iter().filter(|&&x| x != GAP).count() as Slot;
        for slot in kept {
            let (block, lane) = place(*slot);
            before +=
                self.blocks[counted_blocks..block].iter().map(|b| alive_in(&b.x)).sum::<Slot>();
            counted_blocks = block;
            *slot = before + alive_in(&self.blocks[block].x[..lane]);
        }
        kernel::close_gaps(width, &mut self.blocks, &mut self.tags);
    }

    pub(crate) fn is_valid(&self, rules: &Rules) -> bool {
        let mut lanes = self.blocks.iter().flat_map(|block| block.x);
        let speeds_hold = |block: &Block| {
            block.vx.iter().chain(&block.vy).all(|speed| speed.unsigned_abs() <= MAX_SPEED.0 as u32)
        };
        self.blocks.len() == self.tags.len().div_ceil(LANES)
            && lanes.by_ref().take(self.tags.len()).filter(|&x| x != GAP).count()
                == self.alive as usize
            && lanes.all(|x| x == GAP)
            && self.alive <= rules.limits.bullets
            && self.blocks.iter().all(speeds_hold)
            && self.iter().all(|bullet| rules.bullets.has(bullet.kind))
    }
}
