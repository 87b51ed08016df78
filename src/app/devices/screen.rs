//! The window, kept as the settings would have it, and what is drawn into it.

use super::governor::Governor;
use super::gpu_strength::Strength;
use crate::app::cli::PlayOptions;
use crate::app::couch::Couch;
use crate::game::present::settings::{QualityChoice, Settings};
use crate::game::rules::client::Client;
use crate::game::rules::show::Phase;
use crate::game::ui::prefs::Prefs;
use crate::gfx::canvas::Canvas;
use crate::gfx::renderer::{Renderer, Shading};
use crate::gfx::{Camera, Quality, Scene};
use crate::phys::math::Vec2;
use crate::platform::window::{Wanted, Window, WindowMode};
use crate::platform::{files, log};
use std::path::Path;
use std::time::Duration;

pub const USUAL_SIZE: [u32; 2] = [1280, 720];

pub struct Screen {
    pub renderer: Renderer,
    pub window: Window,
    pub governor: Governor,
    /// What the window was last asked to be.
    wanted: Wanted,
    /// A console has no desktop to put a window on.
    always_full: bool,
    strength: Strength,
    /// The player's preset, and the scale from the command line, where they are not left to the governor.
    chosen_quality: Option<Quality>,
    fixed_scale: Option<f32>,
    last_phase: Phase,
    /// How many of the renderer's setbacks have been logged.
    logged: usize,
    scene: Scene,
    canvas: Canvas,
}

impl Screen {
    pub fn open(options: &PlayOptions, prefs: &Prefs) -> Result<Self, String> {
        let chosen_quality = chosen_quality(&prefs.settings);
        let mut always_full = false;
        let mut wanted = Wanted {
            title: "Beanfeast",
            size: options.size.unwrap_or(USUAL_SIZE),
            placing: WindowMode::Windowed,
            multisampled: chosen_quality.unwrap_or(Strength::LIKELY.quality) == Quality::High,
        };
        let mut window = Window::open(|is_console| {
            always_full = is_console && options.size.is_none();
            wanted.placing = placing(always_full, &prefs.settings, Strength::LIKELY);
            wanted
        })?;
        window.pads.keep_numbering(prefs.layouts.keys().copied().collect());
        let renderer = start_renderer(&window)?;
        let strength = Strength::of(&renderer.gpu());
        let mut screen = Self {
            renderer,
            window,
            governor: governor(chosen_quality, strength, options.resolution),
            wanted,
            always_full,
            strength,
            chosen_quality,
            fixed_scale: options.resolution,
            last_phase: Phase::Menu,
            logged: 0,
            scene: Scene::default(),
            canvas: Canvas::default(),
        };
        screen.follow(&prefs.settings, true)?;
        Ok(screen)
    }

    /// `may_blink` is false while a new window would take the game out of the players' sight.
    fn follow(&mut self, settings: &Settings, may_blink: bool) -> Result<(), String> {
        if chosen_quality(settings) != self.chosen_quality {
            self.chosen_quality = chosen_quality(settings);
            self.governor = governor(self.chosen_quality, self.strength, self.fixed_scale);
        }
        let placing = placing(self.always_full, settings, self.strength);
        let multisampled = self.governor.settled_quality() == Quality::High;
        if multisampled != self.wanted.multisampled && may_blink {
            self.reopen(placing, multisampled)?;
        } else if placing != self.wanted.placing {
            self.window.place(placing);
            self.wanted.placing = placing;
        }
        self.renderer.set_quality(self.governor.detail().quality).map_err(unusable)?;
        self.scene.quality = self.renderer.quality();
        for setback in &self.renderer.setbacks[self.logged..] {
            log(&format!("{setback}; drawing more simply"));
        }
        self.logged = self.renderer.setbacks.len();
        Ok(())
    }

    fn reopen(&mut self, placing: WindowMode, multisampled: bool) -> Result<(), String> {
        let size = if self.wanted.placing == WindowMode::Windowed { self.window.size() } else { self.wanted.size };
        let wanted = Wanted { size, placing, multisampled, ..self.wanted };
        self.window.reopen(&wanted)?;
        self.renderer = start_renderer(&self.window)?;
        self.wanted = wanted;
        self.logged = 0;
        // Its glyphs went with the old context.
        self.canvas = Canvas::default();
        self.governor.change_scene();
        Ok(())
    }

    /// The time from one frame to the next that the display and the frame cap allow.
    pub fn frame_time(&self, settings: &Settings) -> Duration {
        let cap = settings.frame_cap.unwrap_or(u32::MAX);
        Duration::from_secs(1) / self.window.refresh_rate().min(cap)
    }

    /// Forgets what the governor has found, so that a screenshot is as the player asked for it.
    pub fn restore_detail(&mut self) {
        self.governor = governor(self.chosen_quality, self.strength, self.fixed_scale);
    }

    pub fn draw(&mut self, couch: &mut Couch, client: &mut Client, blend: f32) -> Result<(), String> {
        if self.last_phase != client.phase() {
            self.last_phase = client.phase();
            self.governor.change_scene();
        }
        let in_play = client.show().is_in_round(client.now()) && !couch.ui.is_covered();
        self.follow(&couch.prefs.settings, !in_play)?;
        let pixels = self.window.pixels();
        couch.draw(client, blend, Vec2::from(pixels.map(|side| side as f32)), &mut self.scene, &mut self.canvas);
        self.renderer.draw(pixels, self.governor.detail().scale, &self.scene, &mut self.canvas)
    }

    /// The last frame's draw calls and triangles.
    pub fn tally(&self) -> [usize; 2] {
        let scene = self.renderer.tally();
        [scene.calls + self.canvas.draw_calls(), scene.triangles + self.canvas.triangles()]
    }

    /// The GPU, and how it is drawing.
    pub fn describe(&self) -> String {
        let gpu = self.renderer.gpu();
        match self.renderer.shading() {
            Some(Shading::Plain) => format!("{gpu}, with the plain shader"),
            _ => format!("{gpu}, {:?} quality", self.renderer.quality()),
        }
    }

    pub fn cameras(&self) -> &[Camera] {
        &self.scene.cameras
    }

    /// Saves what has been drawn and not yet presented.
    pub fn photograph(&self, path: &Path) -> Result<(), String> {
        let pixels = self.window.pixels();
        files::write_png(path, pixels, &self.renderer.read_pixels(pixels))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

fn chosen_quality(settings: &Settings) -> Option<Quality> {
    match settings.quality {
        QualityChoice::Auto => None,
        QualityChoice::Low => Some(Quality::Low),
        QualityChoice::High => Some(Quality::High),
    }
}

fn governor(chosen_quality: Option<Quality>, strength: Strength, fixed_scale: Option<f32>) -> Governor {
    Governor::new(chosen_quality.unwrap_or(strength.quality), chosen_quality.is_none(), fixed_scale)
}

fn placing(always_full: bool, settings: &Settings, strength: Strength) -> WindowMode {
    if always_full || settings.full_screen {
        WindowMode::Fullscreen { most_pixels: strength.most_pixels }
    } else {
        WindowMode::Windowed
    }
}

fn start_renderer(window: &Window) -> Result<Renderer, String> {
    Renderer::new(|name| window.gl_function(name)).map_err(unusable)
}

fn unusable(cause: String) -> String {
    format!("OpenGL cannot be used ({cause}): update the graphics driver")
}
