//! A show on autopilot, stepped as fast as it will go, with the cost of each step. The tests of budgets use it too.

use crate::app::couch::Couch;
use crate::app::devices::screen::Screen;
use crate::app::local::LocalPlay;
use crate::game::catalogue::Catalogue;
use crate::game::present::settings::Settings;
use crate::game::present::sound::{Guests, Mixer, RATE, Vantage};
use crate::game::rules::base::{MAX_PLAYERS, TICK_RATE};
use crate::game::rules::show::{Difficulty, Rules};
use crate::game::ui::prefs::Prefs;
use crate::gfx::Scene;
use crate::gfx::batch::Batcher;
use crate::gfx::canvas::Canvas;
use crate::phys::math::Vec2;
use crate::platform::clock::Clock;
use crate::platform::heap;
use crate::platform::input::Event;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub tick_ms: f32,
    pub sound_ms: f32,
    /// None if this tick was not drawn.
    pub frame: Option<FrameTimes>,
    pub own_allocations: u64,
    pub library_allocations: u64,
    pub heap_bytes: isize,
}

#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// Until the picture had been handed to the driver, and until the GPU had finished it.
    pub own_ms: f32,
    pub whole_ms: f32,
    /// The interface's included.
    pub calls: usize,
    pub triangles: usize,
}

/// Where a frame goes when there is no screen. It is planned down to its draw calls, and no further.
#[derive(Default)]
struct UnseenFrame {
    pixels: Vec2,
    scene: Scene,
    canvas: Canvas,
    batcher: Batcher,
}

struct DrawCounts {
    calls: usize,
    triangles: usize,
}

pub struct Workload {
    pub local: LocalPlay,
    pub couch: Couch,
    screen: Option<Screen>,
    unseen: UnseenFrame,
    mixer: Mixer,
    listeners: Vec<Vantage>,
}

impl Workload {
    pub fn new(catalogue: &Catalogue, size: [u32; 2], settings: Settings, screen: Option<Screen>) -> Self {
        Self {
            local: LocalPlay::new(&catalogue.games, 0, Rules::default()),
            couch: Couch::new(catalogue.gallery.clone(), Default::default(), Prefs { settings, ..Prefs::default() }, 0),
            screen,
            unseen: UnseenFrame { pixels: Vec2::from(size.map(|side| side as f32)), ..UnseenFrame::default() },
            mixer: Mixer::new(&catalogue.gallery),
            listeners: Vec::with_capacity(MAX_PLAYERS),
        }
    }

    /// The next step starts a show.
    pub fn begin(&mut self, seed: u64, rules: Rules, players: usize) {
        self.local = LocalPlay::new(&self.local.client().games, seed, rules);
        self.local.room.starts_with = Some(players);
        self.local.client_mut().autopilot = Some(Difficulty::Hard);
        self.couch =
            Couch::new(self.couch.scene_view.gallery.clone(), Default::default(), self.couch.prefs.clone(), seed);
        self.couch.seat_at_once(self.local.client_mut(), players, None);
    }

    pub fn describe(&self) -> Option<String> {
        self.screen.as_ref().map(Screen::describe)
    }

    pub fn step(&mut self, drawn: bool) -> Result<Cost, String> {
        let before = heap::tally();
        let clock = Clock::start();
        let lap = || clock.elapsed().as_secs_f32() * 1e3;
        self.couch.before_tick(self.local.client_mut());
        self.local.tick();
        self.couch.after_tick(self.local.client());
        let tick_ms = lap();

        self.mix_sound();
        let sounded = lap();

        let counts = if drawn { Some(self.draw()?) } else { None };
        let own_ms = lap() - sounded;
        let after = heap::tally();
        let mut frame = None;
        if let Some(DrawCounts { calls, triangles }) = counts {
            self.wait_for_the_gpu();
            frame = Some(FrameTimes { own_ms, whole_ms: lap() - sounded, calls, triangles });
            self.present()?;
        }
        Ok(Cost {
            tick_ms,
            sound_ms: sounded - tick_ms,
            frame,
            own_allocations: after.ours.wrapping_sub(before.ours),
            library_allocations: after.theirs.wrapping_sub(before.theirs),
            heap_bytes: after.live_bytes,
        })
    }

    fn mix_sound(&mut self) {
        for cue in self.couch.director.ear.cues.drain(..) {
            self.mixer.cue(cue, &self.listeners);
        }
        let frames = &mut [[0.0; 2]; (RATE / TICK_RATE as u32) as usize];
        self.mixer.mix(frames, Guests::default(), self.couch.director.accompaniment, &self.couch.prefs.settings);
    }

    fn draw(&mut self) -> Result<DrawCounts, String> {
        self.listeners.clear();
        if let Some(screen) = &mut self.screen {
            screen.draw(&mut self.couch, self.local.client_mut(), 1.0)?;
            self.listeners.extend(screen.cameras().iter().map(Vantage::of));
            let [calls, triangles] = screen.tally();
            return Ok(DrawCounts { calls, triangles });
        }
        let UnseenFrame { pixels, scene, canvas, batcher } = &mut self.unseen;
        self.couch.draw(self.local.client_mut(), 1.0, *pixels, scene, canvas);
        self.listeners.extend(scene.cameras.iter().map(Vantage::of));
        let mut counts = DrawCounts { calls: canvas.draw_calls(), triangles: canvas.triangles() };
        for camera in &scene.cameras {
            batcher.plan(scene, camera, |call| {
                counts.calls += 1;
                counts.triangles += call.triangles.len();
            });
        }
        Ok(counts)
    }

    /// Reading a pixel back does that.
    fn wait_for_the_gpu(&self) {
        if let Some(screen) = &self.screen {
            _ = screen.renderer.read_pixels([1, 1]);
        }
    }

    fn present(&mut self) -> Result<(), String> {
        let Some(Screen { window, .. }) = &mut self.screen else { return Ok(()) };
        window.present();
        if window.poll().any(|event| event == Event::Quit) {
            return Err("the benchmark was stopped".into());
        }
        Ok(())
    }
}
