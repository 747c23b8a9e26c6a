//! A frame as plain data, for any back end to draw. Places are in pixels from the top left, and
//! colours are not premultiplied.

use super::{Area, Bitmap, Colour, Mesh, Primitive};
use glam::{IVec2, UVec2};
use std::ops::Range;

/// A back end must be given every frame's list, in order, since lists also make its textures.
#[derive(Default)]
#[must_use = "later frames need the textures that this one makes"]
pub struct DrawList {
    pub commands: Vec<Command>,
    /// Of all [`Command::Triangles`].
    pub mesh: Mesh,
    /// Of all [`Primitive::Copies`].
    pub corners: Vec<[i32; 2]>,
    /// In the order drawn. Empty unless the painter is [`recording_text`](super::Painter::recording_text).
    pub texts: Vec<DrawnText>,
    pub text_box: Option<TextBox>,
    /// In points. An input method shows its candidates beside it.
    pub caret: Option<Area>,
    /// How many commands belong to the frame that was last finished.
    finished: usize,
    slot_count: u32,
    free_slots: Vec<u32>,
}

pub enum Command {
    Texture(Box<TextureChange>),
    /// Draws on this texture from here on, or on the window, with no clip. A list starts and ends
    /// on the window.
    Target(Option<Texture>),
    Clip(Option<Rect>),
    /// The whole target, whatever the clip.
    Clear(Colour),
    Triangles {
        texture: Option<Texture>,
        blend: Blend,
        vertices: Range<u32>,
        /// Each counts from the first of `vertices`.
        indices: Range<u32>,
    },
    /// A back end with no quicker way draws [`Primitive::to_triangles`].
    Primitive(Primitive, Blend),
}

pub enum TextureChange {
    /// Its pixels are undefined until they are updated or cleared.
    Create(Texture, TextureKind, Filter),
    SetFilter(Texture, Filter),
    Update {
        texture: Texture,
        corner: IVec2,
        bitmap: Bitmap,
    },
    Free(Texture),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    slot: u32,
    size: [u16; 2],
}

impl Texture {
    /// Small, and used again once it is freed, so a back end can keep its textures in an array.
    #[inline]
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    #[inline]
    pub fn size(self) -> UVec2 {
        UVec2::new(self.size[0].into(), self.size[1].into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    Translucent,
    Opaque,
    /// It can be drawn on, and reads as opaque.
    Target,
}

/// How a picture is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    #[default]
    Smooth,
    /// Each pixel stays a block of one colour.
    Crisp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// `source`
    Replace,
    /// `source * alpha + target * (1 - alpha)`
    Alpha,
    /// `source * alpha + target`
    Add,
    /// `source * target`, whatever the alpha
    Multiply,
}

/// On whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl From<Rect> for Area {
    fn from(Rect { corner, size }: Rect) -> Area {
        Area { corner: IVec2::from(corner).as_vec2(), size: UVec2::from(size).as_vec2() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawnText {
    pub text: String,
    /// Its line's box.
    pub area: Area,
}

/// A place for the platform to put a text box of its own, which brings up the device's keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct TextBox {
    /// In the window's points.
    pub area: Area,
    pub label: String,
    /// What it starts with.
    pub text: String,
    pub most_chars: usize,
}

impl DrawList {
    /// Where the first line that contains `text` is.
    pub fn find_text(&self, text: &str) -> Option<Area> {
        self.texts.iter().find(|drawn| drawn.text.contains(text)).map(|drawn| drawn.area)
    }

    /// Keeps its memory, and the changes to textures that were made since the last frame.
    pub(super) fn begin_frame(&mut self) {
        self.commands.drain(..self.finished);
        self.commands.retain(|command| matches!(command, Command::Texture(_)));
        self.mesh.clear();
        self.corners.clear();
        self.texts.clear();
        (self.text_box, self.caret) = (None, None);
    }

    pub(super) fn finish_frame(&mut self) {
        self.finished = self.commands.len();
    }

    pub(super) fn create_texture(
        &mut self,
        size: [u16; 2],
        kind: TextureKind,
        filter: Filter,
    ) -> Texture {
        let slot = self.free_slots.pop().unwrap_or(self.slot_count);
        self.slot_count = self.slot_count.max(slot + 1);
        let texture = Texture { slot, size };
        self.change_texture(TextureChange::Create(texture, kind, filter));
        texture
    }

    pub(super) fn free_texture(&mut self, texture: Texture) {
        self.free_slots.push(texture.slot);
        self.change_texture(TextureChange::Free(texture));
    }

    pub(super) fn change_texture(&mut self, change: TextureChange) {
        self.commands.push(Command::Texture(Box::new(change)));
    }
}
