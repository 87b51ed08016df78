//! The passes that draw the scene's models: from the sun, and through each camera.

use super::poser::Poser;
use super::program::Program;
use super::shaders::{Shader, Shading};
use super::stock::{Stock, read_skins};
use super::target::SHADOW_MAP;
use crate::gfx::batch::{Batcher, DrawCall, Layer};
use crate::gfx::{Camera, Color, Joint, Model, Models, Rect, Scene};
use crate::phys::math::{Affine3A, Vec2};
use glow::HasContext;

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Shadows,
    /// Into something `scale` times the size of a screen of this height.
    Lit {
        height: f32,
        scale: Vec2,
    },
}

/// What draws one kind of model. A kind that has no program for a pass is left out of it.
#[derive(Default)]
struct Programs {
    lit: Option<Program>,
    shadow: Option<Program>,
}

impl Programs {
    fn find(gl: &glow::Context, shading: Shading, skinned: bool, setbacks: &mut Vec<String>) -> Self {
        let lit = Program::finest(gl, shading, skinned, setbacks);
        let mut shadow = None;
        if lit.as_ref().and_then(Program::shading) == Some(Shading::ByPixel) {
            match Program::new(gl, Shader::Shadows { skinned }) {
                Ok(program) => shadow = Some(program),
                Err(cause) => setbacks.push(cause),
            }
        }
        Self { lit, shadow }
    }

    fn delete(self, gl: &glow::Context) {
        for program in [self.lit, self.shadow].into_iter().flatten() {
            program.delete(gl);
        }
    }

    fn for_pass(&self, pass: Pass) -> Option<&Program> {
        if pass == Pass::Shadows { self.shadow.as_ref() } else { self.lit.as_ref() }
    }
}

/// How much has been drawn.
#[derive(Clone, Copy, Default)]
pub struct DrawTally {
    pub calls: usize,
    pub triangles: usize,
}

#[derive(Default)]
pub struct SolidRenderer {
    rigid: Programs,
    /// Made when a skinned model first comes, so that a game with none neither waits for them nor minds their failing.
    skinned: Option<Programs>,
    stock: Stock,
    batcher: Batcher,
    poser: Poser,
    tally: DrawTally,
}

impl SolidRenderer {
    /// Uses the finest shading that works, from this one down, and says which that is.
    pub fn set_shading(&mut self, gl: &glow::Context, shading: Shading, setbacks: &mut Vec<String>) -> Option<Shading> {
        let old = std::mem::replace(&mut self.rigid, Programs::find(gl, shading, false, setbacks));
        old.delete(gl);
        if let Some(old) = self.skinned.take() {
            old.delete(gl);
        }
        self.shading()
    }

    pub fn shading(&self) -> Option<Shading> {
        self.rigid.lit.as_ref().and_then(Program::shading)
    }

    pub fn tally(&self) -> DrawTally {
        self.tally
    }

    /// Readies whatever these models need. It may spoil what has been drawn.
    pub fn begin_frame(
        &mut self,
        gl: &glow::Context,
        models: &Models,
        setbacks: &mut Vec<String>,
    ) -> Result<(), String> {
        self.tally = DrawTally::default();
        self.stock.follow(gl, models)?;
        if self.stock.has_skins && self.skinned.is_none() {
            self.skinned = self.shading().map(|shading| Programs::find(gl, shading, true, setbacks));
        }
        Ok(())
    }

    pub fn draw_shadows(&mut self, gl: &glow::Context, scene: &Scene) {
        for index in 0..scene.cameras.len() {
            self.draw_view(gl, scene, index, Pass::Shadows);
        }
    }

    pub fn draw(&mut self, gl: &glow::Context, scene: &Scene, height: f32, scale: Vec2) {
        for index in 0..scene.cameras.len() {
            self.draw_view(gl, scene, index, Pass::Lit { height, scale });
        }
    }

    fn draw_view(&mut self, gl: &glow::Context, scene: &Scene, index: usize, pass: Pass) {
        let camera = if pass == Pass::Shadows { &sun_view(scene, index) } else { &scene.cameras[index] };
        begin_view(gl, camera.viewport, pass);
        // What OpenGL was last told, so that it is told only of changes.
        let mut shader = None;
        let mut reads_skins = false;
        let mut bound = None;
        let mut layer = None;
        self.batcher.plan(scene, camera, |call| {
            if pass == Pass::Shadows && (call.layer != Layer::Solid || Some(call.model) == scene.sky) {
                return;
            }
            let model = scene.models.get(call.model);
            let skinned = model.skin.is_some();
            let programs = if skinned { self.skinned.as_ref() } else { Some(&self.rigid) };
            let Some(program) = programs.and_then(|programs| programs.for_pass(pass)) else { return };
            if shader != Some(program.shader) {
                shader = Some(program.shader);
                program.begin(gl, camera, &scene.light, || sun_view(scene, index));
            }
            if reads_skins != skinned {
                reads_skins = skinned;
                read_skins(gl, skinned);
            }
            if layer != Some(call.layer) {
                layer = Some(call.layer);
                set_layer(gl, call.layer);
            }
            if program.shading() == Some(Shading::Plain) && call.joints.len() > 1 {
                pose_and_bind(gl, &self.stock, &mut self.poser, model, &call);
                bound = None;
                program.set_joints(gl, &[Joint::new(Affine3A::IDENTITY, Color::WHITE)]);
            } else {
                if bound != Some(call.model) {
                    bound = Some(call.model);
                    self.stock.bind(gl, call.model);
                }
                program.set_joints(gl, call.joints);
            }
            draw_triangles(gl, &call);
            self.tally.calls += 1;
            self.tally.triangles += call.triangles.len();
        });
        if reads_skins {
            read_skins(gl, false);
        }
    }
}

/// The plain shader holds only one transform, so the CPU applies the call's joints.
fn pose_and_bind(gl: &glow::Context, stock: &Stock, poser: &mut Poser, model: &Model, call: &DrawCall) {
    match &model.skin {
        Some(skin) => stock.bind_posed(gl, call.model, poser.pose_skinned(model, &skin.points, call.joints)),
        None => stock.bind_posed(gl, call.model, poser.pose_rigid(model, call.joints)),
    }
}

fn begin_view(gl: &glow::Context, viewport: Rect, pass: Pass) {
    let top_left = viewport.min;
    let bottom_right = viewport.max();
    let (low, high) = match pass {
        // The sun's viewports are measured upwards already.
        Pass::Shadows => (top_left, bottom_right),
        Pass::Lit { height, scale } => (
            (top_left.with_y(height - bottom_right.y) * scale).round(),
            (bottom_right.with_y(height - top_left.y) * scale).round(),
        ),
    };
    // SAFETY: see the renderer's note.
    unsafe {
        gl.enable(glow::DEPTH_TEST);
        gl.enable(glow::CULL_FACE);
        gl.viewport(low.x as i32, low.y as i32, (high.x - low.x) as i32, (high.y - low.y) as i32);
    }
}

fn set_layer(gl: &glow::Context, layer: Layer) {
    let see_through = layer != Layer::Solid;
    // SAFETY: see the renderer's note.
    unsafe {
        if see_through {
            gl.enable(glow::BLEND);
        } else {
            gl.disable(glow::BLEND);
        }
        gl.depth_mask(!see_through);
        gl.depth_func(if layer == Layer::Behind { glow::GREATER } else { glow::LESS });
    }
}

fn draw_triangles(gl: &glow::Context, call: &DrawCall) {
    let count = call.triangles.len() * 3;
    let offset = call.triangles.start * size_of::<[u16; 3]>();
    // SAFETY: see the renderer's note.
    unsafe { gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_SHORT, offset as i32) }
}

/// Each camera has its own part of the shadow map.
fn sun_view(scene: &Scene, index: usize) -> Camera {
    let side = SHADOW_MAP as f32 / if scene.cameras.len() == 1 { 1.0 } else { 2.0 };
    let pane = Rect::new((index % 2) as f32 * side, (index / 2) as f32 * side, side, side);
    scene.cameras[index].seen_from_sun(scene.light.toward_sun, pane)
}
