//! Drawing triangles of any shape, such as a laser's strip or a shock wave's warped grid.

use super::quad::overflows_software;
use super::{Area, Mesh, Painter, Sprite, Target, Vertex, is_near};
use glam::Vec2;

/// What a mesh's `uv` are shares of.
#[derive(Clone, Copy)]
pub enum MeshTexture {
    /// Only the vertices' colours show.
    None,
    Sprite(Sprite),
    Target(Target),
}

impl From<Sprite> for MeshTexture {
    fn from(sprite: Sprite) -> MeshTexture {
        MeshTexture::Sprite(sprite)
    }
}

impl From<Target> for MeshTexture {
    fn from(target: Target) -> MeshTexture {
        MeshTexture::Target(target)
    }
}

type Triangle = [Vertex; 3];

impl Painter {
    /// Each vertex's `uv` is held between 0 and 1. Without a GPU, the texture isn't smoothed.
    pub fn draw_mesh(&mut self, mesh: &Mesh, texture: MeshTexture) {
        let (texture, low, high) = match texture {
            MeshTexture::None => (None, Vec2::ZERO, Vec2::ONE),
            MeshTexture::Sprite(sprite) => {
                let Some(page) = self.atlas.texture(sprite.page) else { return };
                (Some(page), sprite.low, sprite.high)
            }
            MeshTexture::Target(it) => (Some(self.targets.texture_of(it)), Vec2::ZERO, Vec2::ONE),
        };
        let vertex = |index: u32| {
            let vertex = mesh.vertices[index as usize];
            // Unlike `clamp`, this turns what is not a number into 0.
            let share = vertex.uv.map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 });
            Vertex { uv: low + (high - low) * share, ..vertex }
        };
        let triangles = mesh.indices.as_chunks::<3>().0.iter().map(|it| it.map(vertex));
        let triangles = triangles.filter(|it| it.iter().all(|it| is_near(it.position)));

        let work = triangles.clone().map(|it| self.triangle_work(area_of(it), bounds_of(it))).sum();
        let corners = triangles.clone().flatten().map(|vertex| vertex.position);
        if !self.afford(work, Area::bounding(corners)) {
            return;
        }
        self.use_texture(texture);
        let texels = texture.map_or(Vec2::ONE, |texture| texture.size().as_vec2());
        for triangle in triangles {
            if self.is_software {
                self.add_for_software(triangle, texels);
            } else {
                self.add_triangle(triangle);
            }
        }
    }

    /// It shares no vertex. SDL's software renderer takes two triangles that do, and that make an
    /// upright rectangle, for a plain copy, whatever their `uv`.
    fn add_triangle(&mut self, triangle: Triangle) {
        let mesh = &mut self.list.mesh;
        let first = mesh.vertices.len() as u32 - self.batch.first_vertex;
        mesh.indices.extend([first, first + 1, first + 2]);
        mesh.vertices.extend(triangle);
    }

    /// In pieces that don't overflow. Whether an edge is halved depends on that edge alone, so
    /// neighbours halve it alike, and no crack opens between them.
    fn add_for_software(&mut self, mut triangle: Triangle, texels: Vec2) {
        if self.seen(bounds_of(triangle)).is_none() {
            return;
        }
        let length = |n: usize| triangle[n].position.distance(triangle[(n + 1) % 3].position);
        let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
        if overflows_software(Vec2::splat(length(longest)), texels.max_element()) {
            triangle.rotate_left(longest);
            let [a, b, c] = triangle;
            let middle = midpoint(a, b);
            self.add_for_software([a, middle, c], texels);
            return self.add_for_software([middle, b, c], texels);
        }
        // SDL reads past the texture for a triangle that lies wholly on its far edge.
        let nearest = triangle.iter().fold(Vec2::ONE, |nearest, vertex| nearest.min(vertex.uv));
        let last = Vec2::select(nearest.cmpge(Vec2::ONE), 1.0 - 0.5 / texels, Vec2::ONE);
        self.add_triangle(triangle.map(|vertex| Vertex { uv: vertex.uv.min(last), ..vertex }));
    }
}

fn bounds_of(triangle: Triangle) -> Area {
    Area::bounding(triangle.map(|vertex| vertex.position))
}

fn area_of([a, b, c]: Triangle) -> f32 {
    (b.position - a.position).perp_dot(c.position - a.position).abs() / 2.0
}

fn midpoint(a: Vertex, b: Vertex) -> Vertex {
    let colour = a.colour.toward(b.colour, 0.5);
    Vertex { position: a.position.midpoint(b.position), uv: a.uv.midpoint(b.uv), colour }
}
