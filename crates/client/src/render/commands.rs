//! The SDL calls for each command of a draw list.

use super::textures::Textures;
use sdl2::pixels::Color;
use sdl2::rect::{FPoint, FRect, Rect};
use sdl2::render::{BlendMode, Texture, TextureCreator, Vertex, WindowCanvas};
use sdl2::video::WindowContext;
use std::ops::Range;
use wingmate_view::paint::{self, Area, Blend, Colour, Command, DrawList, Primitive};

type Drawn = Result<(), String>;

pub struct Executor<'t> {
    pub textures: Textures<'t>,
    /// One batch, in SDL's own type. It is kept for its memory.
    vertices: Vec<Vertex>,
}

impl<'t> Executor<'t> {
    pub fn new(creator: &'t TextureCreator<WindowContext>) -> Executor<'t> {
        Executor { textures: Textures::new(creator), vertices: Vec::new() }
    }

    pub fn run(&mut self, canvas: &mut WindowCanvas, list: &DrawList) -> Drawn {
        let mut drawn = Ok(());
        // The sdl2 crate sets a target only for the length of a closure.
        for pass in list.commands.chunk_by(|_, next| !matches!(next, Command::Target(_))) {
            drawn = drawn.and(match pass[0] {
                Command::Target(Some(target)) => self.run_on(target, canvas, list, pass),
                _ => self.run_pass(canvas, list, pass),
            });
        }
        drawn
    }

    fn run_on(
        &mut self,
        target: paint::Texture,
        canvas: &mut WindowCanvas,
        list: &DrawList,
        pass: &[Command],
    ) -> Drawn {
        let (mut texture, mut drawn) = (self.textures.slot(target).take(), None);
        let switched = texture.as_mut().map_or(Ok(()), |texture| {
            let draw = |canvas: &mut _| drawn = Some(self.run_pass(canvas, list, pass));
            canvas.with_texture_canvas(texture, draw).map_err(|error| error.to_string())
        });
        *self.textures.slot(target) = texture;
        if drawn.is_none() {
            // What follows may need the textures that this pass makes.
            for command in pass {
                if let Command::Texture(change) = command {
                    self.textures.apply(change);
                }
            }
        }
        switched.and(drawn.unwrap_or(Ok(())))
    }

    fn run_pass(&mut self, canvas: &mut WindowCanvas, list: &DrawList, pass: &[Command]) -> Drawn {
        let mut first_failure = None;
        for command in pass {
            if let Err(failure) = self.run_one(canvas, list, command) {
                first_failure.get_or_insert(failure);
            }
        }
        first_failure.map_or(Ok(()), Err)
    }

    #[inline]
    fn run_one(&mut self, canvas: &mut WindowCanvas, list: &DrawList, command: &Command) -> Drawn {
        match *command {
            Command::Texture(ref change) => self.textures.apply(change),
            Command::Target(_) => canvas.set_clip_rect(None),
            Command::Clip(clip) => canvas.set_clip_rect(clip.map(rect)),
            Command::Clear(colour) => {
                canvas.set_draw_color(color(colour));
                canvas.clear();
            }
            Command::Triangles { texture, blend, ref vertices, ref indices } => {
                let vertices = part(&list.mesh.vertices, vertices);
                self.triangles(
                    canvas,
                    texture,
                    blend,
                    vertices,
                    part(&list.mesh.indices, indices),
                )?;
            }
            Command::Primitive(ref shape, blend) => self.primitive(canvas, list, shape, blend)?,
        }
        Ok(())
    }

    fn triangles(
        &mut self,
        canvas: &mut WindowCanvas,
        texture: Option<paint::Texture>,
        blend: Blend,
        vertices: &[paint::Vertex],
        indices: &[u32],
    ) -> Drawn {
        self.vertices.clear();
        self.vertices.extend(vertices.iter().map(|vertex| Vertex {
            position: FPoint::new(vertex.position.x, vertex.position.y),
            color: color(vertex.colour),
            tex_coord: FPoint::new(vertex.uv.x, vertex.uv.y),
        }));
        let Some(texture) = texture else {
            canvas.set_blend_mode(blend_mode(blend));
            return canvas.render_geometry(&self.vertices, None, indices);
        };
        let Some(texture) = self.textures.slot(texture) else { return Ok(()) };
        texture.set_blend_mode(blend_mode(blend));
        canvas.render_geometry(&self.vertices, Some(texture), indices)
    }

    #[inline]
    fn primitive(
        &mut self,
        canvas: &mut WindowCanvas,
        list: &DrawList,
        primitive: &Primitive,
        blend: Blend,
    ) -> Drawn {
        match *primitive {
            Primitive::Fill(Area { corner, size }, colour) => {
                set_pen(canvas, colour, blend);
                canvas.fill_frect(FRect::new(corner.x, corner.y, size.x, size.y))
            }
            Primitive::Line(ends, colour) => {
                set_pen(canvas, colour, blend);
                // SDL would round the ends of a line that slopes.
                let [from, to] = ends.map(|end| end.floor());
                canvas.draw_fline((from.x, from.y), (to.x, to.y))
            }
            Primitive::Copy { texture, from, to, tint } => {
                let Some(texture) = self.textures.slot(texture) else { return Ok(()) };
                set_style(texture, tint, blend);
                canvas.copy(texture, rect(from), rect(to))
            }
            Primitive::Copies { texture, ref corners } => {
                let size = texture.size();
                let Some(texture) = self.textures.slot(texture) else { return Ok(()) };
                set_style(texture, Colour::WHITE, blend);
                for &[x, y] in part(&list.corners, corners) {
                    canvas.copy(texture, None, Rect::new(x, y, size.x, size.y))?;
                }
                Ok(())
            }
        }
    }
}

fn set_pen(canvas: &mut WindowCanvas, colour: Colour, blend: Blend) {
    canvas.set_blend_mode(blend_mode(blend));
    canvas.set_draw_color(color(colour));
}

fn set_style(texture: &mut Texture, tint: Colour, blend: Blend) {
    let [red, green, blue, alpha] = tint.channels();
    texture.set_color_mod(red, green, blue);
    texture.set_alpha_mod(alpha);
    texture.set_blend_mode(blend_mode(blend));
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}

#[inline]
fn color(colour: Colour) -> Color {
    let [red, green, blue, alpha] = colour.channels();
    Color::RGBA(red, green, blue, alpha)
}

#[inline]
fn rect(paint::Rect { corner: [x, y], size: [width, height] }: paint::Rect) -> Rect {
    Rect::new(x, y, width, height)
}

fn blend_mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Replace => BlendMode::None,
        Blend::Alpha => BlendMode::Blend,
        Blend::Add => BlendMode::Add,
        Blend::Multiply => BlendMode::Mod,
    }
}
