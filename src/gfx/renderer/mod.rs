//! Draws a scene and a canvas with plain OpenGL ES 2.0, or desktop OpenGL 2.1.
//!
//! Every GL call is `unsafe` for one reason: it needs a current context, and buffers as large as the draw says. The
//! window keeps its context current for as long as it lives, and sizes here come from the slices that were uploaded.
#![allow(unsafe_code)]

mod device;
mod flat;
mod poser;
mod prints;
mod program;
mod shaders;
mod solid;
mod stock;
mod target;

pub use shaders::{Shader, Shading};
pub use solid::DrawTally;

use super::canvas::Canvas;
use super::scene::{Quality, Scene};
use crate::phys::math::Vec2;
use flat::{Enlarger, Flat};
use glow::HasContext;
use solid::SolidRenderer;
use std::ffi::c_void;
use stock::RIGID_ATTRIBUTES;
use target::{DepthDropper, RenderTarget, SHADOW_MAP, SHADOW_UNIT, SMALL_SCENE_UNIT};

/// Mesa's names for the Mali-400 and 450. Its driver for them cannot index an array of joints.
const PLAIN_ONLY_GPUS: [&str; 2] = ["Mali400", "Mali450"];

pub struct Renderer {
    gl: glow::Context,
    solid: SolidRenderer,
    flat: Flat,
    /// The preset last asked for, and the finest shading that has not been seen to fail.
    asked_for: Option<Quality>,
    finest: Shading,
    shadow_map: Option<RenderTarget>,
    /// None on a GPU that cannot draw the scene small, which is only slower for it.
    enlarger: Option<Enlarger>,
    small_scene: Option<RenderTarget>,
    depth_dropper: DepthDropper,
    /// Why it draws more simply than it was asked to.
    pub setbacks: Vec<String>,
}

impl Renderer {
    /// `loader` finds GL functions in the current context, which must outlive the renderer. It draws no models until
    /// it has been given a quality.
    pub fn new(mut loader: impl FnMut(&str) -> *const c_void) -> Result<Self, String> {
        // SAFETY: see the module's note.
        let gl = unsafe { glow::Context::from_loader_function(&mut loader) };
        // SAFETY: see the module's note.
        let gpu = unsafe {
            for attribute in 0..RIGID_ATTRIBUTES as u32 {
                gl.enable_vertex_attrib_array(attribute);
            }
            gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
            gl.get_parameter_string(glow::RENDERER)
        };
        let mut setbacks = Vec::new();
        let flat = Flat::new(&gl)?;
        let enlarger = match Enlarger::new(&gl) {
            Ok(enlarger) => Some(enlarger),
            Err(cause) => {
                setbacks.push(cause);
                None
            }
        };
        Ok(Self {
            solid: SolidRenderer::default(),
            flat,
            asked_for: None,
            finest: if PLAIN_ONLY_GPUS.contains(&gpu.as_str()) { Shading::Plain } else { Shading::ByPixel },
            shadow_map: None,
            enlarger,
            small_scene: None,
            depth_dropper: DepthDropper::new(&gl, loader),
            setbacks,
            gl,
        })
    }

    /// Comes as near to it as this GPU can, and fails only if that can draw no models at all.
    pub fn set_quality(&mut self, quality: Quality) -> Result<(), String> {
        if self.asked_for == Some(quality) {
            return Ok(());
        }
        let gl = &self.gl;
        let mut shading = self.finest.min(if quality == Quality::High { Shading::ByPixel } else { Shading::ByVertex });
        if shading == Shading::ByPixel && self.shadow_map.is_none() {
            match RenderTarget::new(gl, [SHADOW_MAP; 2], SHADOW_UNIT, glow::NEAREST) {
                Ok(map) => self.shadow_map = Some(map),
                Err(cause) => {
                    self.setbacks.push(cause);
                    shading = Shading::ByVertex;
                }
            }
        }
        let Some(working) = self.solid.set_shading(gl, shading, &mut self.setbacks) else {
            return Err(self.setbacks.join("; "));
        };
        if working < shading {
            self.finest = working;
        }
        if working != Shading::ByPixel
            && let Some(idle) = self.shadow_map.take()
        {
            idle.delete(gl);
        }
        self.asked_for = Some(quality);
        Ok(())
    }

    pub fn quality(&self) -> Quality {
        if self.shadow_map.is_some() { Quality::High } else { Quality::Low }
    }

    pub fn shading(&self) -> Option<Shading> {
        self.solid.shading()
    }

    /// Of the last frame's scene.
    pub fn tally(&self) -> DrawTally {
        self.solid.tally()
    }

    pub fn version(&self) -> String {
        // SAFETY: see the module's note.
        unsafe { self.gl.get_parameter_string(glow::VERSION) }
    }

    pub fn gpu(&self) -> String {
        // SAFETY: see the module's note.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    /// The scene is drawn at `scale` times the screen's resolution. The canvas never is.
    pub fn draw(&mut self, size: [u32; 2], scale: f32, scene: &Scene, canvas: &mut Canvas) -> Result<(), String> {
        self.fit_small_scene(size, scale);
        let gl = &self.gl;
        self.solid.begin_frame(gl, &scene.models, &mut self.setbacks)?;
        if let Some(map) = &self.shadow_map {
            RenderTarget::begin(Some(map), gl, [1.0; 3]);
            self.solid.draw_shadows(gl, scene);
            self.depth_dropper.drop_depth();
        }
        let fog = scene.light.fog.into();
        let as_vector = |size: [u32; 2]| Vec2::from(size.map(|side| side as f32));
        let drawn_size = self.small_scene.as_ref().map_or(size, |small| small.size);
        RenderTarget::begin(self.small_scene.as_ref(), gl, fog);
        self.solid.draw(gl, scene, size[1] as f32, as_vector(drawn_size) / as_vector(size));
        if let (Some(enlarger), Some(_)) = (&self.enlarger, &self.small_scene) {
            self.depth_dropper.drop_depth();
            RenderTarget::begin(None, gl, fog);
            self.flat.enlarge(gl, enlarger, size);
        }
        self.flat.draw(gl, canvas, self.enlarger.as_ref(), size)
    }

    /// The target is no larger than what is drawn into it, since a tiled GPU clears and stores all of it.
    fn fit_small_scene(&mut self, screen: [u32; 2], scale: f32) {
        let size = screen.map(|side| (side as f32 * scale).ceil() as u32);
        if let Some(stale) = self.small_scene.take_if(|small| small.size != size) {
            stale.delete(&self.gl);
        }
        if size == screen || self.small_scene.is_some() || self.enlarger.is_none() {
            return;
        }
        match RenderTarget::new(&self.gl, size, SMALL_SCENE_UNIT, glow::LINEAR) {
            Ok(target) => self.small_scene = Some(target),
            Err(cause) => {
                self.setbacks.push(cause);
                self.enlarger = None;
            }
        }
    }

    /// What was just drawn, as RGB rows from the top.
    pub fn read_pixels(&self, [width, height]: [u32; 2]) -> Vec<u8> {
        let mut rgba = vec![0; width as usize * height as usize * 4];
        let target = glow::PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: see the module's note.
        unsafe { self.gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, target) };
        let pixels = rgba.chunks(width as usize * 4).rev().flat_map(|row| row.chunks(4));
        pixels.flat_map(|pixel| &pixel[..3]).copied().collect()
    }

    /// The first GL error since the last call.
    pub fn error(&self) -> Option<u32> {
        // SAFETY: see the module's note.
        let code = unsafe { self.gl.get_error() };
        if code == glow::NO_ERROR { None } else { Some(code) }
    }
}
