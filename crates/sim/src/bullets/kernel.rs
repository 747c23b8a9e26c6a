//! The vector loops over all bullets. Every width gives the same result.

use super::{Block, GAP, LANES, Slot};
use crate::input::MAX_SEATS;
use crate::math::{Fx, Vec2};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use fearless_simd::{
    Level, dispatch, i16x16, i32x8, i32x16, mask16x16, mask32x16, prelude::*, u16x16, u32x16,
};

/// A set of vector instructions that this CPU has. The default is its widest.
#[derive(Clone, Copy, Debug)]
pub struct VectorWidth(Level);

impl Default for VectorWidth {
    fn default() -> VectorWidth {
        VectorWidth(Level::try_detect().unwrap_or(Level::baseline()))
    }
}

impl VectorWidth {
    #[inline(always)]
    pub(crate) fn level(self) -> Level {
        self.0
    }

    /// The narrowest first. One may be listed twice.
    pub fn available() -> Vec<VectorWidth> {
        let best = VectorWidth::default().0;
        let levels = [
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Simd::level),
            Some(best),
        ];
        levels.into_iter().flatten().map(VectorWidth).collect()
    }
}

/// A rectangle, edges included, in the form that one comparison an axis can test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    shift: [i32; 2],
    limit: [i32; 2],
}

impl Region {
    /// From `low` to `high`, grown by `margin` all round.
    pub fn new(low: Vec2, high: Vec2, margin: Fx) -> Region {
        let (margin, lowest) = (Vec2::new(margin, margin), Vec2::new(Fx(i32::MIN), Fx(i32::MIN)));
        // Shifting the low edge to the lowest number makes anything below it wrap to the highest.
        let shift = lowest - (low - margin);
        let limit = high + margin + shift;
        Region { shift: [shift.x.0, shift.y.0], limit: [limit.x.0, limit.y.0] }
    }

    #[inline(always)]
    fn excludes<S: Simd>(&self, x: i32x16<S>, y: i32x16<S>) -> mask32x16<S> {
        (x + self.shift[0]).simd_gt(self.limit[0]) | (y + self.shift[1]).simd_gt(self.limit[1])
    }
}

/// Squares of whole pixels round ships. Pixels fit 16 bits, so one vector tests a whole block.
#[derive(Clone, Debug)]
pub(crate) struct ShipSquares {
    /// As in a [`Region`], each takes its square's low corner to the lowest number.
    shifts: ArrayVec<[i16; 2], MAX_SEATS>,
    reach: Fx,
}

#[inline(always)]
fn pixel(length: Fx) -> i16 {
    (length.0 >> 16) as i16
}

impl ShipSquares {
    /// Each square holds every point within `reach` of its centre, and some up to two pixels further.
    pub fn new(reach: Fx) -> ShipSquares {
        ShipSquares { shifts: ArrayVec::new(), reach }
    }

    /// There is room for one a seat.
    pub fn add(&mut self, centre: Vec2) {
        let corner = centre - Vec2::both(self.reach);
        self.shifts.push([corner.x, corner.y].map(|edge| i16::MIN.wrapping_sub(pixel(edge))));
    }

    /// Shifted pixels are below this in a square.
    fn limit(&self) -> i16 {
        i16::MIN.wrapping_add(pixel(self.reach + self.reach + Fx::whole(2)))
    }
}

/// The whole pixels of lanes 0, 8, 1, 9 and so on, which is the order that takes no shuffle.
#[inline(always)]
fn interleaved_pixels<S: Simd>(lengths: i32x16<S>) -> i16x16<S> {
    let (first, last) = lengths.bitcast::<u32x16<S>>().split();
    (first >> 16 | last & 0xFFFF_0000).bitcast()
}

/// A bit for each lane of a block, in order, from a mask of interleaved ones.
#[inline(always)]
fn lanes_of<S: Simd>(simd: S, interleaved: mask16x16<S>) -> u16 {
    let pairs: i32x8<S> =
        interleaved.select(i16x16::splat(simd, -1), i16x16::splat(simd, 0)).bitcast();
    let bits = |top: i32x8<S>| top.simd_lt(0).to_bitmask() as u16;
    bits(pairs << 16) | bits(pairs) << 8
}

/// The bullets that the last move left near a ship.
#[derive(Debug, Default)]
pub(crate) struct NearbyBullets {
    /// The first slot of each block that has any, and a bit for each of its lanes. It only grows,
    /// so that the loop that fills it makes no calls.
    blocks: Vec<(Slot, u16)>,
    used: usize,
}

impl NearbyBullets {
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Oldest first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let (mut blocks, mut first, mut lanes) = (self.blocks[..self.used].iter(), 0, 0u16);
        core::iter::from_fn(move || {
            if lanes == 0 {
                (first, lanes) = *blocks.next()?;
            }
            let slot = first + lanes.trailing_zeros();
            lanes &= lanes - 1;
            Some(slot)
        })
    }
}

/// Returns how many are left alive.
#[inline]
pub(super) fn advance(
    width: VectorWidth,
    blocks: &mut [Block],
    field: Region,
    squares: &ShipSquares,
    nearby: &mut NearbyBullets,
) -> u32 {
    if nearby.blocks.len() < blocks.len() {
        nearby.blocks.resize(blocks.len(), (0, 0));
    }
    let limit = squares.limit();
    // A fixed number of squares stays in registers.
    dispatch!(width.0, simd => match squares.shifts[..] {
        [] => advance_blocks(simd, blocks, field, [], limit, nearby),
        [a] => advance_blocks(simd, blocks, field, [a], limit, nearby),
        [a, b] => advance_blocks(simd, blocks, field, [a, b], limit, nearby),
        [a, b, .., c] => advance_blocks::<_, MAX_SEATS>(simd, blocks, field, [a, b, squares.shifts[2], c], limit, nearby),
    })
}

#[inline(always)]
fn advance_blocks<S: Simd, const SQUARES: usize>(
    simd: S,
    blocks: &mut [Block],
    field: Region,
    shifts: [[i16; 2]; SQUARES],
    limit: i16,
    nearby: &mut NearbyBullets,
) -> u32 {
    let (near, mut used) = (&mut nearby.blocks[..], 0);
    let mut gaps = i32x16::splat(simd, 0);
    for (index, block) in blocks.iter_mut().enumerate() {
        let x = i32x16::load_array(simd, block.x) + i32x16::load_array(simd, block.vx);
        let y = i32x16::load_array(simd, block.y) + i32x16::load_array(simd, block.vy);
        let outside = field.excludes(x, y);
        let x = outside.select(i32x16::splat(simd, GAP), x);
        x.store_array(&mut block.x);
        y.store_array(&mut block.y);
        gaps -= outside.select(i32x16::splat(simd, -1), i32x16::splat(simd, 0));

        let (x, y) = (interleaved_pixels(x), interleaved_pixels(y));
        let mut nearest = i16x16::splat(simd, i16::MAX);
        for [across, down] in shifts {
            nearest = nearest.min((x + across).max(y + down));
        }
        let is_near = nearest.simd_lt(limit);
        if SQUARES > 0 && is_near.any_true() {
            near[used] = ((index * LANES) as Slot, lanes_of(simd, is_near));
            used += 1;
        }
    }
    nearby.used = used;
    (blocks.len() * LANES) as u32 - gaps.reduce_sum().cast_unsigned()
}

pub(super) fn close_gaps(width: VectorWidth, blocks: &mut Vec<Block>, tags: &mut Vec<u16>) {
    tags.resize(blocks.len() * LANES, 0);
    let alive = dispatch!(width.0, simd => close_block_gaps(simd, blocks, tags));
    blocks.truncate(alive.div_ceil(LANES));
    tags.truncate(alive);
}

#[inline(always)]
fn close_block_gaps<S: Simd>(simd: S, blocks: &mut [Block], tags: &mut [u16]) -> usize {
    // Survivors gather in each row of `spill` until they fill a block.
    let mut spill = [[0; 2 * LANES]; 4];
    let (mut filled_blocks, mut waiting) = (0, 0);
    for index in 0..blocks.len() {
        let block = &blocks[index];
        let keep = !i32x16::load_array(simd, block.x).simd_eq(GAP);
        for (row, lanes) in spill.iter_mut().zip([block.x, block.y, block.vx, block.vy]) {
            let survivors = i32x16::load_array(simd, lanes).compress(keep);
            survivors.store_slice(&mut row[waiting..][..LANES]);
        }
        let block_tags = u16x16::from_slice(simd, &tags[index * LANES..][..LANES]);
        let kept_lanes = keep.to_bitmask();
        let kept_tags = block_tags.compress(mask16x16::from_bitmask(simd, kept_lanes));
        kept_tags.store_slice(&mut tags[filled_blocks * LANES + waiting..][..LANES]);

        waiting += kept_lanes.count_ones() as usize;
        if waiting >= LANES {
            blocks[filled_blocks] = first_block_of(&spill);
            spill.iter_mut().for_each(|row| row.copy_within(LANES.., 0));
            filled_blocks += 1;
            waiting -= LANES;
        }
    }
    if waiting > 0 {
        spill.iter_mut().for_each(|row| row[waiting..].fill(0));
        spill[0][waiting..].fill(GAP);
        blocks[filled_blocks] = first_block_of(&spill);
    }
    filled_blocks * LANES + waiting
}

#[inline(always)]
fn first_block_of(spill: &[[i32; 2 * LANES]; 4]) -> Block {
    let row = |index: usize| core::array::from_fn(|lane| spill[index][lane]);
    Block { x: row(0), y: row(1), vx: row(2), vy: row(3) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bullets::{Bullet, Bullets};
    use crate::math::Random;
    use crate::rules::Id;

    #[test]
    fn every_width_agrees_with_a_plain_list() {
        let field = Region::new(Vec2::ZERO, Vec2::whole(100, 100), Fx::ZERO);
        let mut ship = ShipSquares::new(Fx::whole(10));
        ship.add(Vec2::whole(30, 60));
        let within = |value: Fx, low, high| (Fx::whole(low)..=Fx::whole(high)).contains(&value);
        let mut results = Vec::new();
        for width in VectorWidth::available() {
            let mut random = Random::seeded(3);
            let (mut bullets, mut list) = (Bullets::default(), Vec::<Bullet>::new());
            let mut nearby = NearbyBullets::default();
            for _ in 0..400 {
                list.iter_mut().for_each(|bullet| bullet.position += bullet.velocity);
                for _ in 0..random.below(12) {
                    let mut speed = || Fx::whole(random.below(9) as i32 - 4);
                    let velocity = Vec2::new(speed(), speed());
                    let kind = Id::new(random.below(4096));
                    list.push(Bullet { position: Vec2::whole(50, 50), velocity, kind });
                    bullets.add(*list.last().unwrap());
                }
                list.retain(|b| within(b.position.x, 0, 100) && within(b.position.y, 0, 100));
                bullets.advance(width, field, &ship, &mut nearby);

                let near = list.iter().copied();
                let near =
                    near.filter(|b| within(b.position.x, 20, 41) && within(b.position.y, 50, 71));
                assert!(nearby.slots().map(|slot| bullets.get(slot)).eq(near));
                if bullets.has_many_gaps() {
                    let mut kept: Vec<Slot> = nearby.slots().collect();
                    let before: Vec<Bullet> = kept.iter().map(|&slot| bullets.get(slot)).collect();
                    bullets.close_gaps(width, kept.iter_mut());
                    assert!(kept.iter().map(|&slot| bullets.get(slot)).eq(before));
                    assert_eq!(bullets.slots(), bullets.count());
                }
                assert_eq!(bullets.iter().collect::<Vec<_>>(), list);
            }
            results.push(bullets);
        }
        assert!(results.iter().all(|bullets| *bullets == results[0]));
    }
}
