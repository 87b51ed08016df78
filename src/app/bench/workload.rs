//! A show on autopilot, stepped as fast as it will go, with the cost of each step. The tests of budgets use it too.

use crate::app::couch::Couch;
use crate::app::devices::screen::Screen;
use crate::app::party::Party;
use crate::game::catalogue::Catalogue;
use crate::game::present::settings::Settings;
use crate::game::present::sound::{Guests, Mixer, RATE, Vantage};
use crate::game::rules::base::TICK_RATE;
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
    /// By the game's own code, and by its libraries.
    pub allocations: [u64; 2],
    pub heap_bytes: isize,
}

#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// Until the picture had been handed to the driver, and until the GPU had finished it.
    pub own_ms: f32,
    pub whole_ms: f32,
    /// The interface's one call included.
    pub calls: usize,
    pub triangles: usize,
}

pub struct Workload {
    pub party: Party,
    pub couch: Couch,
    /// With no screen, a frame is planned down to its draw calls and goes no further.
    screen: Option<Screen>,
    unseen: (Vec2, Scene, Canvas, Batcher),
    mixer: Mixer,
    listeners: Vec<Vantage>,
}

impl Workload {
    pub fn new(catalogue: &Catalogue, size: [u32; 2], settings: Settings, screen: Option<Screen>) -> Self {
        Self {
            party: Party::new(&catalogue.games, 0, Rules::default(), &[0]),
            couch: Couch::new(catalogue.gallery.clone(), Default::default(), Prefs { settings, ..Prefs::default() }, 0),
            screen,
            unseen: (Vec2::from(size.map(|side| side as f32)), Scene::default(), Canvas::default(), Batcher::default()),
            mixer: Mixer::new(&catalogue.gallery),
            listeners: Vec::with_capacity(4),
        }
    }

    /// The next step starts a show.
    pub fn begin(&mut self, seed: u64, rules: Rules, players: usize) {
        self.party = Party::new(&self.party.client().games, seed, rules, &[0]);
        (self.party.room.starts_with, self.party.client_mut().autopilot) = (Some(players), Some(Difficulty::Hard));
        self.couch =
            Couch::new(self.couch.scene_view.gallery.clone(), Default::default(), self.couch.prefs.clone(), seed);
        self.couch.seat_at_once(self.party.client_mut(), players, None);
    }

    pub fn describe(&self) -> Option<String> {
        self.screen.as_ref().map(Screen::describe)
    }

    pub fn step(&mut self, drawn: bool) -> Result<Cost, String> {
        let before = heap::tally();
        let clock = Clock::start();
        let lap = || clock.elapsed().as_secs_f32() * 1e3;
        self.couch.before_tick(self.party.client_mut());
        self.party.tick();
        self.couch.after_tick(self.party.client());
        let tick_ms = lap();

        self.couch.director.ear.cues.drain(..).for_each(|cue| self.mixer.cue(cue, &self.listeners));
        let frames = &mut [[0.0; 2]; (RATE / TICK_RATE as u32) as usize];
        self.mixer.mix(frames, Guests::default(), self.couch.director.accompaniment, &self.couch.prefs.settings);
        let sounded = lap();

        let counts = drawn.then(|| self.draw()).transpose()?;
        let own_ms = lap() - sounded;
        let after = heap::tally();
        // Reading a pixel back waits for the GPU.
        self.screen.iter().filter(|_| drawn).for_each(|screen| _ = screen.renderer.read_pixels([1, 1]));
        let frame = counts.map(|[calls, triangles]| FrameTimes { own_ms, whole_ms: lap() - sounded, calls, triangles });
        if let Some(Screen { window, .. }) = self.screen.as_mut().filter(|_| drawn) {
            window.present();
            if window.poll().any(|event| event == Event::Quit) {
                return Err("the benchmark was stopped".into());
            }
        }
        let allocations = [after.ours.wrapping_sub(before.ours), after.theirs.wrapping_sub(before.theirs)];
        Ok(Cost { tick_ms, sound_ms: sounded - tick_ms, frame, allocations, heap_bytes: after.live_bytes })
    }

    fn draw(&mut self) -> Result<[usize; 2], String> {
        self.listeners.clear();
        if let Some(screen) = &mut self.screen {
            screen.draw(&mut self.couch, self.party.client_mut(), 1.0)?;
            self.listeners.extend(screen.cameras().iter().map(Vantage::of));
            return Ok(screen.tally());
        }
        let (pixels, scene, canvas, batcher) = &mut self.unseen;
        self.couch.draw(self.party.client_mut(), 1.0, *pixels, scene, canvas);
        self.listeners.extend(scene.cameras.iter().map(Vantage::of));
        let mut tally = [1, canvas.triangles()];
        for camera in &scene.cameras {
            batcher.plan(scene, camera, |call| tally = [tally[0] + 1, tally[1] + call.triangles.len()]);
        }
        Ok(tally)
    }
}
