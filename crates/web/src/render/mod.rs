//! Draws a [`DrawList`] with WebGL 2.

mod program;
mod textures;

use anyhow::{Context, Result};
use glam::UVec2;
use program::Program;
use std::mem::offset_of;
use std::ops::Range;
use textures::Textures;
use wasm_bindgen::JsCast;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlContextAttributes,
};
use wingmate_view::paint::{Blend, Command, DrawList, Mesh, Rect, Texture, Vertex};

/// A mesh, as the GPU has it.
struct Buffers {
    vertices: Option<WebGlBuffer>,
    indices: Option<WebGlBuffer>,
}

impl Buffers {
    fn new(gl: &Gl) -> Buffers {
        Buffers { vertices: gl.create_buffer(), indices: gl.create_buffer() }
    }

    fn bind(&self, gl: &Gl) {
        gl.bind_buffer(Gl::ARRAY_BUFFER, self.vertices.as_ref());
        gl.bind_buffer(Gl::ELEMENT_ARRAY_BUFFER, self.indices.as_ref());
    }

    fn fill(&self, gl: &Gl, mesh: &Mesh) {
        self.bind(gl);
        gl.buffer_data_with_u8_array(
            Gl::ARRAY_BUFFER,
            bytemuck::cast_slice(&mesh.vertices),
            Gl::STREAM_DRAW,
        );
        gl.buffer_data_with_u8_array(
            Gl::ELEMENT_ARRAY_BUFFER,
            bytemuck::cast_slice(&mesh.indices),
            Gl::STREAM_DRAW,
        );
    }
}

/// It is made anew when a lost context is restored.
pub struct Renderer {
    gl: Gl,
    program: Program,
    textures: Textures,
    triangles: Buffers,
    primitives: Buffers,
    primitives_mesh: Mesh,
}

impl Renderer {
    pub fn new(canvas: &HtmlCanvasElement) -> Result<Renderer> {
        let options = WebGlContextAttributes::new();
        options.set_alpha(false);
        options.set_antialias(false);
        options.set_depth(false);
        let context = canvas.get_context_with_context_options("webgl2", &options).ok().flatten();
        let gl: Gl = context.context(
            "this browser has no WebGL 2. Turn on graphics acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari",
        )?.unchecked_into();
        gl.enable(Gl::BLEND);
        Ok(Renderer {
            program: Program::install(&gl)?,
            textures: Textures::new(&gl),
            triangles: Buffers::new(&gl),
            primitives: Buffers::new(&gl),
            primitives_mesh: Mesh::default(),
            gl,
        })
    }

    pub fn draw(&mut self, list: &DrawList, window: UVec2) {
        self.triangles.fill(&self.gl, &list.mesh);
        let mut primitives = self.upload_primitives(list).into_iter();
        let (mut target, mut clip) = (None, None);
        self.set_target(target, window);
        for command in &list.commands {
            match *command {
                Command::Texture(ref change) => self.textures.apply(change),
                Command::Target(next) => {
                    (target, clip) = (next, None);
                    self.set_target(target, window);
                }
                Command::Clip(next) => {
                    clip = next.map(|rect| {
                        if target.is_none() { from_the_bottom(rect, window) } else { rect }
                    });
                    self.set_clip(clip);
                }
                Command::Clear(colour) => {
                    let [red, green, blue, _] = colour.channels().map(|it| f32::from(it) / 255.0);
                    self.set_clip(None);
                    self.gl.clear_color(red, green, blue, 1.0);
                    self.gl.clear(Gl::COLOR_BUFFER_BIT);
                    self.set_clip(clip);
                }
                Command::Triangles { texture, blend, ref vertices, ref indices } => {
                    self.draw_triangles(&self.triangles, texture, blend, vertices.start, indices);
                }
                Command::Primitive(_, blend) => {
                    if let Some((texture, indices)) = primitives.next() {
                        self.draw_triangles(&self.primitives, texture, blend, 0, &indices);
                    }
                }
            }
        }
    }

    /// All in one mesh. Returns each one's texture and indices, in order.
    fn upload_primitives(&mut self, list: &DrawList) -> Vec<(Option<Texture>, Range<u32>)> {
        let (mesh, mut parts) = (&mut self.primitives_mesh, Vec::new());
        mesh.clear();
        for command in &list.commands {
            if let Command::Primitive(primitive, _) = command {
                let first = mesh.indices.len() as u32;
                parts.push((primitive.to_triangles(list, mesh), first..mesh.indices.len() as u32));
            }
        }
        self.primitives.fill(&self.gl, mesh);
        parts
    }

    fn set_target(&self, target: Option<Texture>, window: UVec2) {
        let size = target.map_or(window, Texture::size);
        self.textures.draw_on(target);
        self.gl.viewport(0, 0, size.x as i32, size.y as i32);
        self.program.set_target(size, target.is_none());
        self.set_clip(None);
    }

    fn set_clip(&self, clip: Option<Rect>) {
        let Some(Rect { corner: [x, y], size: [width, height] }) = clip else {
            return self.gl.disable(Gl::SCISSOR_TEST);
        };
        self.gl.enable(Gl::SCISSOR_TEST);
        self.gl.scissor(x, y, width as i32, height as i32);
    }

    fn draw_triangles(
        &self,
        buffers: &Buffers,
        texture: Option<Texture>,
        blend: Blend,
        first_vertex: u32,
        indices: &Range<u32>,
    ) {
        let gl = &self.gl;
        buffers.bind(gl);
        // WebGL has no base vertex, so the attributes start there instead.
        let stride = size_of::<Vertex>() as i32;
        let attributes = [
            (2, Gl::FLOAT, offset_of!(Vertex, position)),
            (2, Gl::FLOAT, offset_of!(Vertex, uv)),
            (4, Gl::UNSIGNED_BYTE, offset_of!(Vertex, colour)),
        ];
        for (location, (count, kind, offset)) in (0..).zip(attributes) {
            let start = first_vertex as i32 * stride + offset as i32;
            gl.vertex_attrib_pointer_with_i32(
                location,
                count,
                kind,
                kind != Gl::FLOAT,
                stride,
                start,
            );
        }
        self.program.set_opaque(self.textures.bind(texture));
        match blend {
            Blend::Replace => gl.blend_func(Gl::ONE, Gl::ZERO),
            Blend::Alpha => gl.blend_func(Gl::SRC_ALPHA, Gl::ONE_MINUS_SRC_ALPHA),
            Blend::Add => gl.blend_func(Gl::SRC_ALPHA, Gl::ONE),
            Blend::Multiply => gl.blend_func(Gl::ZERO, Gl::SRC_COLOR),
        }
        let start = indices.start as i32 * size_of::<u32>() as i32;
        gl.draw_elements_with_i32(Gl::TRIANGLES, indices.len() as i32, Gl::UNSIGNED_INT, start);
    }
}

/// As WebGL measures the window.
fn from_the_bottom(Rect { corner: [x, y], size }: Rect, window: UVec2) -> Rect {
    Rect { corner: [x, window.y as i32 - y - size[1] as i32], size }
}
