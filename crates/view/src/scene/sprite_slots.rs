//! The pictures that a [`SpriteCache`](super::sprite_cache::SpriteCache) holds: each is one look,
//! in one colour, at one size.

use super::drawable::{Drawable, Picture, Wireframe};
use super::layers::PictureLayer;
use crate::paint::{Colour, Painter, RasterCost, Shape, WorkLimit, longest_side};
use crate::ui::Layout;
use glam::{UVec2, Vec2, vec2};
use std::collections::HashMap;
use wingmate_content::art::{Art, LookStyle};

/// They are known by their numbers.
#[derive(Default)]
pub struct Slots {
    all: Vec<Slot>,
    /// By name, colour, the bits of the zoom, and whether it is a layer.
    numbers: HashMap<(String, Colour, u32, bool), usize>,
}

struct Slot {
    name: String,
    colour: Colour,
    zoom: f32,
    /// One for each of the look's layers.
    layers: Vec<Option<usize>>,
    /// `None` until it has been rasterised, or if it can't be.
    drawable: Option<Drawable>,
}

/// Of one frame, and of them all, in window pixels.
pub fn sizes(style: &LookStyle, zoom: f32) -> [Vec2; 2] {
    let grid = UVec2::from(style.frames.grid()).as_vec2();
    let size = (Vec2::from(style.size()) / grid * zoom).round();
    [size, size * grid]
}

impl Slots {
    /// `None` if the art has no such picture.
    pub fn add(&mut self, name: &str, colour: Colour, zoom: f32, art: &Art) -> Option<usize> {
        let number = self.find_or_add(name, colour, zoom, false, art)?;
        let layers = art.decoration(name).layers.iter().map(|layer| {
            let colour = art.colours(&layer.look).next().map_or(colour, Colour::rgb);
            self.find_or_add(&layer.look, colour, zoom, true, art)
        });
        self.all[number].layers = layers.collect();
        Some(number)
    }

    fn find_or_add(
        &mut self,
        name: &str,
        colour: Colour,
        zoom: f32,
        is_layer: bool,
        art: &Art,
    ) -> Option<usize> {
        (art.look(name).is_some() || art.wire(name).is_some()).then(|| {
            let key = (name.into(), colour, zoom.to_bits(), is_layer);
            *self.numbers.entry(key).or_insert_with(|| {
                let (name, layers) = (name.into(), Vec::new());
                self.all.push(Slot { name, colour, zoom, layers, drawable: None });
                self.all.len() - 1
            })
        })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn drawable(&self, number: usize) -> Option<&Drawable> {
        self.all[number].drawable.as_ref()
    }

    /// The name of the first that has nothing to draw.
    pub fn first_missing(&self) -> Option<&str> {
        self.all.iter().find(|slot| slot.drawable.is_none()).map(|slot| &*slot.name)
    }

    /// That an SVG may have, for them all to fit.
    pub fn longest_side(&self, art: &Art) -> u32 {
        let styles = self.all.iter().filter_map(|slot| Some((art.look(&slot.name)?, slot.zoom)));
        longest_side(styles.map(|(style, zoom)| (&*style.image, sizes(style, zoom)[1])))
    }

    /// It keeps what it has if nothing better can be made.
    pub fn rasterise(
        &mut self,
        number: usize,
        painter: &mut Painter,
        art: &Art,
        layout: &Layout,
        longest_side: u32,
        limit: WorkLimit,
    ) -> RasterCost {
        let slot = &mut self.all[number];
        let (colour, zoom) = (slot.colour, slot.zoom);
        if let Some(model) = art.wire(&slot.name).cloned() {
            let strokes = [(Shape::Glow, 11.0), (Shape::Dot, 1.9)].map(|(shape, width)| {
                let width = (width * layout.effect_zoom()).max(1.8);
                let sprite = painter.shape(shape, 2.0 * width, Colour::WHITE);
                (sprite.part(vec2(0.0, 0.47), vec2(1.0, 0.53)), width)
            });
            slot.drawable = Some(Drawable::Wire(Wireframe { model, colour, zoom, strokes }));
            return RasterCost::default();
        }
        let Some(style) = art.look(&slot.name) else { return RasterCost::default() };
        let [size, whole] = sizes(style, zoom);
        let (sprite, cost) = painter.image(&style.image, whole, longest_side, colour, limit);
        if let Some(sprite) = sprite {
            let LookStyle { turns, flips, spin, .. } = *style;
            let (spin, frames) = (spin.to_radians(), style.frames.clone());
            let picture = Picture { sprite, size, turns, flips, spin, frames, layers: None };
            slot.drawable = Some(Drawable::Picture(picture));
        }
        cost
    }

    /// Gives each picture those of its layers that have been rasterised.
    pub fn join_layers(&mut self, art: &Art) {
        for number in 0..self.all.len() {
            let Slot { name, layers, zoom, .. } = &self.all[number];
            if layers.is_empty() {
                continue;
            }
            let layers =
                layers.iter().zip(&art.decoration(name).layers).filter_map(|(slot, motion)| {
                    let Drawable::Picture(picture) = self.drawable((*slot)?)? else { return None };
                    Some(PictureLayer {
                        picture: picture.clone(),
                        motion: motion.clone(),
                        zoom: *zoom,
                    })
                });
            let layers = Some(layers.collect());
            if let Some(Drawable::Picture(picture)) = &mut self.all[number].drawable {
                picture.layers = layers;
            }
        }
    }
}
