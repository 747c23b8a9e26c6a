//! The one pair of shaders: a texture, times a vertex's colour.

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use web_sys::{WebGl2RenderingContext as Gl, WebGlUniformLocation};

const VERTEX_SHADER: &str = "#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
uniform vec4 projection;
out vec2 texel;
out vec4 tint;
void main() {
    gl_Position = vec4(position * projection.xy + projection.zw, 0, 1);
    texel = uv;
    tint = colour;
}";

const FRAGMENT_SHADER: &str = "#version 300 es
precision highp float;
uniform sampler2D picture;
uniform float least_alpha;
in vec2 texel;
in vec4 tint;
out vec4 colour;
void main() {
    vec4 sampled = texture(picture, texel);
    colour = vec4(sampled.rgb, max(sampled.a, least_alpha)) * tint;
}";

pub struct Program {
    gl: Gl,
    projection: Option<WebGlUniformLocation>,
    least_alpha: Option<WebGlUniformLocation>,
}

impl Program {
    pub fn install(gl: &Gl) -> Result<Program> {
        const LOST: &str = "the browser has taken WebGL away; reload the page";
        let program = gl.create_program().context(LOST)?;
        for (kind, source) in
            [(Gl::VERTEX_SHADER, VERTEX_SHADER), (Gl::FRAGMENT_SHADER, FRAGMENT_SHADER)]
        {
            let shader = gl.create_shader(kind).context(LOST)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
        }
        gl.link_program(&program);
        ensure!(
            gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy(),
            "the graphics driver refuses the game's shaders: {}",
            gl.get_program_info_log(&program).unwrap_or_default()
        );
        gl.use_program(Some(&program));
        (0..3).for_each(|location| gl.enable_vertex_attrib_array(location));
        let [projection, least_alpha] =
            ["projection", "least_alpha"].map(|name| gl.get_uniform_location(&program, name));
        Ok(Program { gl: gl.clone(), projection, least_alpha })
    }

    /// A texture's first row is its top, and the window's is its bottom.
    pub fn set_target(&self, size: UVec2, is_window: bool) {
        let (scale, up) = (2.0 / size.as_vec2(), if is_window { -1.0 } else { 1.0 });
        self.gl.uniform4f(self.projection.as_ref(), scale.x, scale.y * up, -1.0, -up);
    }

    pub fn set_opaque(&self, is_opaque: bool) {
        self.gl.uniform1f(self.least_alpha.as_ref(), f32::from(is_opaque));
    }
}
