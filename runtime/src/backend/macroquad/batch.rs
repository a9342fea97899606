//! Gathers clipped polygons into meshes. One shader draws colours, gradients and textures, so only
//! a change of texture ends a mesh.

use glam::{Affine2, Vec2};
use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::math::{Vec4, vec2, vec3};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::Texture2D;

use super::clip::ClipStack;
use crate::canvas::{AssetError, Color, Paint, Rect};

/// macroquad cuts off a mesh of 5,000 indices or more, unless it is configured otherwise.
const MAX_INDICES: usize = 4_800;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 color;
varying vec4 extra;
varying float mode;
void main() {
    gl_Position = Projection * Model * vec4(position.xy, 0.0, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
    extra = normal;
    mode = position.z;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 color;
varying vec4 extra;
varying float mode;
void main() {
    if (mode < 0.5) {
        gl_FragColor = color;
    } else if (mode < 1.5) {
        gl_FragColor = color * texture2D(Texture, clamp(uv, extra.xy, extra.zw));
    } else {
        gl_FragColor = mix(color, extra, clamp(mode < 2.5 ? uv.x : length(uv), 0.0, 1.0));
    }
}";

/// The branches of the fragment shader.
#[derive(Clone, Copy)]
enum Mode {
    Solid = 0,
    Textured = 1,
    Linear = 2,
    Radial = 3,
}

/// What the shader needs to colour a polygon. Colours are premultiplied.
pub(super) struct Shading {
    mode: Mode,
    color: [u8; 4],
    /// A gradient's second colour, or the limits of the texture coordinates.
    extra: [f32; 4],
    /// From the canvas to texture or gradient coordinates.
    uv: Affine2,
}

impl Shading {
    /// `transform` leads from the paint's coordinates to the canvas, and must have an inverse.
    pub fn paint(paint: Paint, transform: Affine2) -> Self {
        let (mode, origin, axis, colors) = match paint.simplified() {
            Paint::Solid(color) => (Mode::Solid, Vec2::ZERO, Vec2::X, [color; 2]),
            Paint::Linear { start, end, colors } => (Mode::Linear, start, end - start, colors),
            Paint::Radial {
                center,
                radius,
                colors,
            } => (Mode::Radial, center, Vec2::X * radius, colors),
        };
        let [color, second] = colors.map(|color| premultiply(color.to_rgba8()));
        Self {
            mode,
            color,
            extra: second.map(|byte| f32::from(byte) / 255.0),
            uv: (transform * Affine2::from_cols(axis, axis.perp(), origin)).inverse(),
        }
    }

    /// `transform` leads from the texture's pixels to the canvas. Only `pixels` are sampled.
    pub fn texture(size: Vec2, pixels: Rect, transform: Affine2, tint: Color) -> Self {
        let centers = pixels.expanded(-0.5);
        let (min, max) = (centers.min / size, centers.max / size);
        Self {
            mode: Mode::Textured,
            color: premultiply(tint.to_rgba8()),
            extra: [min.x, min.y, max.x, max.y],
            uv: Affine2::from_scale(size.recip()) * transform.inverse(),
        }
    }

    fn vertex(&self, point: Vec2) -> Vertex {
        let uv = self.uv.transform_point2(point);
        Vertex {
            position: vec3(point.x, point.y, f32::from(self.mode as u8)),
            uv: vec2(uv.x, uv.y),
            color: self.color,
            normal: Vec4::from_array(self.extra),
        }
    }
}

pub(super) fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), a]
}

pub(super) struct Batch {
    pub material: Material,
    pub clips: ClipStack,
    mesh: Mesh,
    polygon: Vec<Vec2>,
}

impl Batch {
    pub fn new() -> Result<Self, AssetError> {
        let source = ShaderSource::Glsl {
            vertex: VERTEX_SHADER,
            fragment: FRAGMENT_SHADER,
        };
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let params = MaterialParams {
            pipeline_params: PipelineParams {
                color_blend: Some(BlendState::new(Equation::Add, BlendFactor::One, behind)),
                ..PipelineParams::default()
            },
            ..MaterialParams::default()
        };
        let material = load_material(source, params)
            .map_err(|cause| AssetError::new("compile the shader", cause.to_string()))?;
        Ok(Self {
            material,
            clips: ClipStack::default(),
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            },
            polygon: Vec::new(),
        })
    }

    /// Chooses the texture for the polygons that follow.
    pub fn bind(&mut self, texture: &Texture2D) {
        if self.mesh.texture.as_ref() != Some(texture) {
            if self.mesh.texture.is_some() {
                self.flush();
            }
            self.mesh.texture = Some(texture.clone());
        }
    }

    /// Adds a convex polygon of at most about 1,500 points, in the canvas's coordinates.
    pub fn add(&mut self, points: impl IntoIterator<Item = Vec2>, shading: &Shading) {
        self.polygon.clear();
        self.polygon.extend(points);
        self.clips.apply(&mut self.polygon);
        let count = self.polygon.len();
        if count < 3 {
            return;
        }
        if self.mesh.indices.len() + 3 * count > MAX_INDICES {
            self.flush();
        }
        let first = self.mesh.vertices.len() as u16;
        let vertices = self.polygon.iter().map(|&point| shading.vertex(point));
        self.mesh.vertices.extend(vertices);
        let fan = (first + 2..first + count as u16).flat_map(|last| [first, last - 1, last]);
        self.mesh.indices.extend(fan);
    }

    /// Hands what has been gathered to macroquad.
    pub fn flush(&mut self) {
        if !self.mesh.indices.is_empty() {
            draw_mesh(&self.mesh);
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
        }
    }
}
