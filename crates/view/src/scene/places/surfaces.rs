//! Floors, walls, canyons and tunnels: a cross-section that is drawn out along the flight, and cut
//! into cells that are small enough to carry light and fog.

use super::faces::{Corner, FacePainter, Material};
use super::light::{opacity, shares_of};
use super::{Moment, chances, ease};
use glam::{FloatExt, Vec2, Vec3, vec2, vec3};
use wingmate_content::art::scenes::{Layer, Surface};

/// Cells from the camera to the fog's end, unless the tiles are smaller than that.
const CELLS_IN_SIGHT: f32 = 20.0;
/// Across a surface, likewise.
const MOST_COLUMNS: u32 = 96;
/// Hills repeat after this many tiles.
const HILL_TILES: i64 = 1024;

/// A line along the surface, between two columns of cells.
struct Rib {
    at: Vec2,
    /// Out of the surface. At a corner of the profile, it is the mean of both sides'.
    normal: Vec2,
    /// The tile of the column on its right, and the shares of its width that this column shows.
    tile: u32,
    shown: [f32; 2],
    /// Along the profile, in tiles of the size that was asked for.
    across: f32,
}

fn ribs(surface: &Surface, cell: f32) -> Vec<Rib> {
    let all_tiles: u32 = surface.spans().map(|(_, tiles)| tiles).sum();
    let (mut ribs, mut first_tile, mut across) = (Vec::<Rib>::new(), 0, 0.0);
    for (ends, tiles) in surface.spans() {
        let [from, to] = ends.map(Vec2::from);
        let (length, normal) = (from.distance(to), (to - from).perp().normalize_or(Vec2::Y));
        let cuts = (length / tiles as f32 / cell).ceil() as u32;
        let cuts = cuts.min(MOST_COLUMNS / all_tiles).max(1);
        let joint = ribs.pop().map_or(normal, |last| (last.normal + normal).normalize_or(normal));
        ribs.extend((0..=tiles * cuts).map(|column| {
            let share = column as f32 / (tiles * cuts) as f32;
            Rib {
                at: from.lerp(to, share),
                normal: if column == 0 { joint } else { normal },
                tile: first_tile + column / cuts,
                shown: [0, 1].map(|edge| (column % cuts + edge) as f32 / cuts as f32),
                across: across + share * length / surface.tile[0],
            }
        }));
        (first_tile, across) = (first_tile + tiles, across + length / surface.tile[0]);
    }
    ribs
}

/// Smooth hills from -1 to 1, about a tile apart.
fn hills(seed: u32, at: Vec2) -> f32 {
    let octave = |at: Vec2| {
        let (corner, share) = (at.floor().as_i64vec2(), at.fract_gl().map(|it| ease(0.0, 1.0, it)));
        let post = |x, z| chances(seed, (corner.y + z) % HILL_TILES, corner.x + x).f32();
        let row = |z| post(0, z).lerp(post(1, z), share.x);
        2.0 * row(0).lerp(row(1), share.y) - 1.0
    };
    0.7 * octave(at) + 0.3 * octave(2.0 * at + Vec2::X * 50.0)
}

pub fn draw(faces: &mut FacePainter, layer: &Layer, surface: &Surface, side: f32, moment: Moment) {
    let (camera, seed) = (faces.camera, layer.seed.wrapping_add_signed(side as i32));
    let cell = camera.range / CELLS_IN_SIGHT;
    let (ribs, cuts) = (ribs(surface, cell), (surface.tile[1] / cell).ceil() as i64);
    let length = surface.tile[1] / cuts as f32;
    let passed = (camera.travel - f64::from(layer.drift[2]) * moment.age) / f64::from(length);
    let rows_each_way = (camera.range / length).ceil() as i64;
    let (first_row, rows) = (passed.floor() as i64 - rows_each_way, 2 * rows_each_way as usize + 1);
    let z_of = |row: usize| ((first_row + row as i64) as f64 - passed) as f32 * length;
    let placed = |at: Vec2, z: f32| vec3(at.x * side, at.y, z);

    let mut seen = Vec::new();
    for (column, edges) in ribs.windows(2).enumerate() {
        // Looking at a cell costs far less than drawing a face.
        if !faces.afford(rows as u32 / 4) {
            return;
        }
        let middle = edges[0].at.midpoint(edges[1].at);
        let radius = middle.distance(edges[0].at) + length + surface.relief;
        for row in 0..rows {
            let view = camera.view_of(camera.bent(placed(middle, z_of(row) + length / 2.0)));
            if camera.sees(view, radius) {
                seen.push((view.length_squared(), column, row));
            }
        }
    }
    seen.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (tint, opacity) =
        (shares_of(layer.colours[0]), opacity(layer, moment, layer.seed as f32 % 7.0));
    let material = Material { layer, tint, opacity, is_distant: false };
    let corner_at = |faces: &FacePainter, rib: &Rib, row: usize| {
        let mut at = rib.at;
        let mut normal = placed(rib.normal, 0.0);
        if surface.relief > 0.0 {
            let along = (first_row + row as i64).rem_euclid(HILL_TILES * cuts) as f32 / cuts as f32;
            let height = |shift: Vec2| {
                surface.relief
                    * hills(seed, vec2(rib.across, along) + shift / Vec2::from(surface.tile))
            };
            let (here, step) = (height(Vec2::ZERO), length / 2.0);
            let slope = (vec2(height(Vec2::X * step), height(Vec2::Y * step)) - here) / step;
            at += rib.normal * here;
            normal =
                placed(rib.normal + rib.normal.perp() * slope.x, -slope.y).normalize_or(Vec3::Y);
        }
        faces.corner(&material, placed(at, z_of(row)), normal)
    };
    let mut corners: Vec<Option<Corner>> = vec![None; ribs.len() * (rows + 1)];
    for (_, column, row) in seen {
        if !faces.afford(0) {
            return;
        }
        let (Rib { tile, shown, .. }, number) = (&ribs[column], first_row + row as i64);
        let face = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, ahead)| {
            let (column, row) = (column + right, row + ahead);
            let corner = corners[row * ribs.len() + column]
                .get_or_insert_with(|| corner_at(faces, &ribs[column], row));
            let along = (number.rem_euclid(cuts) + ahead as i64) as f32 / cuts as f32;
            corner.showing(vec2(shown[right], 1.0 - along))
        });
        let mut chance = chances(seed, number.div_euclid(cuts), (*tile).into());
        let picture = layer.pictures[chance.u32(..layer.pictures.len() as u32) as usize];
        faces.draw(layer, picture, face);
    }
}
