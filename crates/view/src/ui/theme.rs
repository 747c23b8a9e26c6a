//! The built-in colours and marks.

use super::accessibility::Accessibility;
use crate::paint::{Colour, Shape};
use wingmate_sim::{MAX_SEATS, Seat};

pub const INK: Colour = Colour::rgb([236, 242, 255]);
pub const DIM_INK: Colour = Colour::rgb([138, 152, 190]);
pub const ACCENT: Colour = Colour::rgb([90, 214, 255]);
pub const GOLD: Colour = Colour::rgb([255, 214, 110]);
pub const DANGER: Colour = Colour::rgb([255, 92, 116]);
pub const PANEL: Colour = Colour::rgb([15, 19, 38]);
pub const EDGE: Colour = Colour::rgb([42, 52, 92]);
/// Behind text that is being written.
pub const INPUT_BACKGROUND: Colour = Colour::rgb([6, 8, 20]);

const SEAT_COLOURS: [[u8; 3]; MAX_SEATS] =
    [[70, 214, 255], [255, 200, 80], [120, 245, 140], [205, 160, 255]];
const COLOUR_BLIND_SEAT_COLOURS: [[u8; 3]; MAX_SEATS] =
    [[50, 150, 255], [255, 200, 20], [240, 255, 250], [200, 80, 130]];
/// Each seat differs in shape as well, so that nothing is told by colour alone.
const SEAT_MARKS: [Shape; MAX_SEATS] =
    [Shape::Triangle, Shape::Diamond, Shape::Square, Shape::Cross];

pub fn seat_colour(seat: Seat) -> Colour {
    let is_plain = !Accessibility::current().colour_blind;
    Colour::rgb(if is_plain { SEAT_COLOURS } else { COLOUR_BLIND_SEAT_COLOURS }[seat.index()])
}

pub fn seat_mark(seat: Seat) -> Shape {
    SEAT_MARKS[seat.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{Mat3, Vec3};

    /// Protanopia, deuteranopia and tritanopia, as rows that act on linear RGB.
    const SIGHTS: [[[f32; 3]; 3]; 3] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];

    fn closest_pair(palette: [[u8; 3]; MAX_SEATS], sight: [[f32; 3]; 3]) -> f32 {
        let seen = palette.map(|colour| {
            let linear = (Vec3::from(colour.map(f32::from)) / 255.0).powf(2.2);
            (Mat3::from_cols_array_2d(&sight).transpose() * linear)
                .clamp(Vec3::ZERO, Vec3::ONE)
                .powf(1.0 / 2.2)
        });
        let pairs = (0..MAX_SEATS).flat_map(|one| (0..one).map(move |other| (one, other)));
        pairs.map(|(one, other)| seen[one].distance(seen[other])).fold(f32::MAX, f32::min)
    }

    #[test]
    fn the_colour_blind_palette_keeps_seats_further_apart_for_each_kind_of_sight() {
        for sight in SIGHTS {
            let [usual, special] = [SEAT_COLOURS, COLOUR_BLIND_SEAT_COLOURS]
                .map(|palette| closest_pair(palette, sight));
            assert!(special > 0.3 && special > 1.5 * usual, "{special} against {usual}");
        }
    }
}
