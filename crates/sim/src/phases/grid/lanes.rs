//! Actors' boxes in 16 bits, so that vector code can look through a few hundred at once.

use super::Entry;
use crate::bullets::VectorWidth;
use crate::math::{Axis, Fx, Vec2};
use crate::rules::Field;
use alloc::vec::Vec;
use fearless_simd::{dispatch, i16x32, prelude::*};

const LANES: usize = 32;
/// Covers the rounding of two places and of an extent.
const SLACK: u64 = 3;

/// By axis.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Block {
    centre: [[i16; LANES]; 2],
    extent: [[i16; LANES]; 2],
}

#[derive(Debug, Default)]
pub struct Lanes {
    pub width: VectorWidth,
    blocks: Vec<Block>,
    /// From 16.16 to a lane's units, in 32.32. Those are pixels, except that the side of a torus
    /// is 2^16 of them, so that wrapping is its geometry.
    scale: [u64; 2],
}

impl Lanes {
    pub fn fill(&mut self, entries: &[Entry], field: &Field) {
        let side = |axis| u64::from(field.size[axis].max(Fx::ONE).0.cast_unsigned());
        self.scale =
            Axis::BOTH.map(|axis| if field.wraps { (1 << 48) / side(axis) } else { 1 << 16 });
        self.blocks.resize(entries.len().div_ceil(LANES), Block::default());
        for (block, entries) in self.blocks.iter_mut().zip(entries.chunks(LANES)) {
            for (lane, entry) in entries.iter().enumerate() {
                [block.centre[0][lane], block.centre[1][lane]] = place(entry.position, self.scale);
                [block.extent[0][lane], block.extent[1][lane]] =
                    span(entry.shape.extent(), self.scale);
            }
        }
    }

    /// Of the `entries` that it was filled with, visits in order those that may come within `reach`
    /// of `at`, for as long as `visit` is true.
    #[inline(always)]
    pub fn search(
        &self,
        entries: &[Entry],
        at: Vec2,
        reach: Fx,
        mut visit: impl FnMut(&Entry) -> bool,
    ) {
        let (at, reach) = (place(at, self.scale), span(Vec2::both(reach), self.scale));
        for (blocks, entries) in self.blocks.chunks(2).zip(entries.chunks(2 * LANES)) {
            let mut lanes = lanes_near(self.width, blocks, at, reach);
            while let Some(entry) = entries.get(lanes.trailing_zeros() as usize) {
                if !visit(entry) {
                    return;
                }
                lanes &= lanes - 1;
            }
        }
    }
}

#[inline(always)]
fn place(at: Vec2, scale: [u64; 2]) -> [i16; 2] {
    let along = |length: Fx, scale: u64| {
        (i64::from(length.0).wrapping_mul(scale.cast_signed()) >> 32) as i16
    };
    [along(at.x, scale[0]), along(at.y, scale[1])]
}

#[inline(always)]
fn span(extent: Vec2, scale: [u64; 2]) -> [i16; 2] {
    let along = |length: Fx, scale: u64| {
        (((u64::from(length.0.unsigned_abs()) * scale) >> 32) + SLACK).min(i16::MAX as u64) as i16
    };
    [along(extent.x, scale[0]), along(extent.y, scale[1])]
}

/// A bit for each lane of one or two blocks.
#[inline(always)]
fn lanes_near(width: VectorWidth, blocks: &[Block], at: [i16; 2], reach: [i16; 2]) -> u64 {
    dispatch!(width.level(), simd => {
        let mut lanes = 0;
        for block in blocks.iter().rev() {
            let is_near = is_within(simd, block, 0, at, reach) & is_within(simd, block, 1, at, reach);
            lanes = lanes << LANES | is_near.to_bitmask();
        }
        lanes
    })
}

#[inline(always)]
fn is_within<S: Simd>(
    simd: S,
    block: &Block,
    axis: usize,
    at: [i16; 2],
    reach: [i16; 2],
) -> fearless_simd::mask16x32<S> {
    let way = i16x32::load_array(simd, block.centre[axis]) - at[axis];
    // One less than the true gap if that is negative, which can't overflow.
    let gap = way ^ (way >> 15);
    (gap - reach[axis]).simd_le(i16x32::load_array(simd, block.extent[axis]))
}
