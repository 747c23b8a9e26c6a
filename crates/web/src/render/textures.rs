//! WebGL's textures, by the slots that the draw list gives them.

use glam::{IVec2, UVec2};
use std::collections::HashMap;
use web_sys::{WebGl2RenderingContext as Gl, WebGlFramebuffer, WebGlTexture};
use wingmate_view::paint::{Filter, Texture, TextureChange, TextureKind};

pub struct Textures {
    gl: Gl,
    slots: HashMap<usize, (Option<WebGlTexture>, TextureKind)>,
    /// For triangles that have none.
    white: Option<WebGlTexture>,
    framebuffer: Option<WebGlFramebuffer>,
}

impl Textures {
    pub fn new(gl: &Gl) -> Textures {
        let white = create(gl, UVec2::ONE, Filter::Crisp);
        upload(gl, IVec2::ZERO, UVec2::ONE, &[u8::MAX; 4]);
        Textures {
            gl: gl.clone(),
            slots: HashMap::new(),
            white,
            framebuffer: gl.create_framebuffer(),
        }
    }

    /// Returns whether it reads as opaque.
    pub fn bind(&self, texture: Option<Texture>) -> bool {
        let slot = texture.and_then(|texture| self.slots.get(&texture.slot()));
        self.gl.bind_texture(Gl::TEXTURE_2D, slot.map_or(&self.white, |(made, _)| made).as_ref());
        slot.is_some_and(|&(_, kind)| kind != TextureKind::Translucent)
    }

    /// `None` is the window.
    pub fn draw_on(&self, target: Option<Texture>) {
        let slot = target.and_then(|texture| self.slots.get(&texture.slot()));
        self.gl.bind_framebuffer(Gl::FRAMEBUFFER, slot.and(self.framebuffer.as_ref()));
        if let Some((made, _)) = slot {
            self.gl.framebuffer_texture_2d(
                Gl::FRAMEBUFFER,
                Gl::COLOR_ATTACHMENT0,
                Gl::TEXTURE_2D,
                made.as_ref(),
                0,
            );
        }
    }

    pub fn apply(&mut self, change: &TextureChange) {
        match *change {
            TextureChange::Create(texture, kind, filter) => {
                self.slots.insert(texture.slot(), (create(&self.gl, texture.size(), filter), kind));
            }
            TextureChange::Free(texture) => {
                self.slots
                    .remove(&texture.slot())
                    .into_iter()
                    .for_each(|(made, _)| self.gl.delete_texture(made.as_ref()));
            }
            // It was made in a context that has since been lost.
            TextureChange::SetFilter(texture, _) | TextureChange::Update { texture, .. }
                if !self.slots.contains_key(&texture.slot()) => {}
            TextureChange::SetFilter(texture, filter) => {
                self.bind(Some(texture));
                set_filter(&self.gl, filter);
            }
            TextureChange::Update { texture, corner, ref bitmap } => {
                self.bind(Some(texture));
                upload(
                    &self.gl,
                    corner,
                    UVec2::new(bitmap.width, bitmap.height),
                    bitmap.pixels.as_flattened(),
                );
            }
        }
    }
}

/// It is left bound, as the next two need.
fn create(gl: &Gl, size: UVec2, filter: Filter) -> Option<WebGlTexture> {
    let texture = gl.create_texture();
    gl.bind_texture(Gl::TEXTURE_2D, texture.as_ref());
    gl.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::RGBA8, size.x as i32, size.y as i32);
    for side in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
        gl.tex_parameteri(Gl::TEXTURE_2D, side, Gl::CLAMP_TO_EDGE as i32);
    }
    set_filter(gl, filter);
    texture
}

fn set_filter(gl: &Gl, filter: Filter) {
    let mode = if filter == Filter::Crisp { Gl::NEAREST } else { Gl::LINEAR };
    for way in [Gl::TEXTURE_MIN_FILTER, Gl::TEXTURE_MAG_FILTER] {
        gl.tex_parameteri(Gl::TEXTURE_2D, way, mode as i32);
    }
}

fn upload(gl: &Gl, corner: IVec2, size: UVec2, pixels: &[u8]) {
    // It throws only for arguments of the wrong type.
    let _ = gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_u8_array(
        Gl::TEXTURE_2D,
        0,
        corner.x,
        corner.y,
        size.x as i32,
        size.y as i32,
        Gl::RGBA,
        Gl::UNSIGNED_BYTE,
        Some(pixels),
    );
}
