//! The vector loops over all bullets. Every width gives the same result.

use super::{Block, GAP, LANES, Slot};
use crate::input::MAX_SEATS;
use crate::math::{Fx, Vec2};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use fearless_simd::{
    Level, dispatch, i32x16, mask16x16, mask32x16, prelude::*, u16x16, u16x32, u32x16,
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
    fn holds<S: Simd>(&self, x: i32x16<S>, y: i32x16<S>) -> mask32x16<S> {
        (x + self.shift[0]).simd_le(self.limit[0]) & (y + self.shift[1]).simd_le(self.limit[1])
    }
}

/// A square of whole pixels round a ship. It packs y above x, so that one lane tests both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    low: u32,
    span: u32,
}

#[inline(always)]
fn pixels(at: Vec2) -> u32 {
    at.x.0.cast_unsigned() >> 16 | at.y.0.cast_unsigned() & 0xFFFF_0000
}

impl Watch {
    /// Holds every point within `reach` of `centre`, and some up to two pixels further.
    pub fn new(centre: Vec2, reach: Fx) -> Watch {
        let side = reach + reach + Fx::ONE;
        Watch { low: pixels(centre - Vec2::new(reach, reach)), span: pixels(Vec2::new(side, side)) }
    }

    /// Zero in each lane that is inside.
    #[inline(always)]
    fn overshoot<S: Simd>(&self, simd: S, pixels: u16x32<S>) -> u32x16<S> {
        let [low, span]: [u16x32<S>; 2] =
            [u32x16::splat(simd, self.low).bitcast(), u32x16::splat(simd, self.span).bitcast()];
        (pixels - low).saturating_sub(span).bitcast()
    }
}

/// The bullets that the last move left near a ship.
#[derive(Debug, Default)]
pub(crate) struct Nearby {
    /// A bit for each slot.
    words: Vec<u64>,
}

impl Nearby {
    /// Oldest first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let (mut words, mut first, mut bits) = (self.words.iter().zip((0..).step_by(64)), 0, 0u64);
        core::iter::from_fn(move || {
            if bits == 0 {
                (bits, first) =
                    words.find(|(word, _)| **word != 0).map(|(word, first)| (*word, first))?;
            }
            let slot = first + bits.trailing_zeros();
            bits &= bits - 1;
            Some(slot)
        })
    }
}

/// Returns how many are left alive.
pub(super) fn advance(
    width: VectorWidth,
    blocks: &mut [Block],
    field: Region,
    watched: &ArrayVec<Watch, MAX_SEATS>,
    nearby: &mut Nearby,
) -> u32 {
    nearby.words.resize((blocks.len() * LANES).div_ceil(64), 0);
    let Some(last_word) = nearby.words.last_mut() else { return 0 };
    *last_word = 0;
    let near: &mut [u16] = bytemuck::cast_slice_mut(&mut nearby.words);
    // A fixed number of squares stays in registers.
    dispatch!(width.0, simd => match watched[..] {
        [] => advance_blocks(simd, blocks, field, [], near),
        [a] => advance_blocks(simd, blocks, field, [a], near),
        [a, b] => advance_blocks(simd, blocks, field, [a, b], near),
        _ => advance_blocks::<_, MAX_SEATS>(simd, blocks, field, core::array::from_fn(|seat| watched[seat % watched.len()]), near),
    })
}

#[inline(always)]
fn advance_blocks<S: Simd, const WATCHED: usize>(
    simd: S,
    blocks: &mut [Block],
    field: Region,
    watched: [Watch; WATCHED],
    near: &mut [u16],
) -> u32 {
    let mut alive = 0;
    for (block, near) in blocks.iter_mut().zip(near) {
        let x = i32x16::load_array(simd, block.x) + i32x16::load_array(simd, block.vx);
        let y = i32x16::load_array(simd, block.y) + i32x16::load_array(simd, block.vy);
        let inside = field.holds(x, y);
        let x = inside.select(x, i32x16::splat(simd, GAP));
        x.store_array(&mut block.x);
        y.store_array(&mut block.y);
        alive += inside.to_bitmask().count_ones();

        let (x, y): (u32x16<S>, u32x16<S>) = (x.bitcast(), y.bitcast());
        let pixels = (x >> 16 | y & 0xFFFF_0000).bitcast();
        let mut overshoot = u32x16::splat(simd, u32::MAX);
        for watch in &watched {
            overshoot = overshoot.min(watch.overshoot(simd, pixels));
        }
        *near = overshoot.simd_eq(0).to_bitmask() as u16;
    }
    alive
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
        let ship = [Watch::new(Vec2::whole(30, 60), Fx::whole(10))].into_iter().collect();
        let within = |value: Fx, low, high| (Fx::whole(low)..=Fx::whole(high)).contains(&value);
        let mut results = Vec::new();
        for width in VectorWidth::available() {
            let mut random = Random::seeded(3);
            let (mut bullets, mut list) = (Bullets::default(), Vec::<Bullet>::new());
            let mut nearby = Nearby::default();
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
