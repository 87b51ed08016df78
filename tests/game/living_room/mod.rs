//! Mismatched pads, televisions, children and power switches.

mod files;
mod layouts;
mod machines;
#[cfg(feature = "online")]
mod monkey;
mod newcomers;
mod pads;
mod sdl_pads;
mod settings;
mod shaders;

use crate::party::Party;
use beanfeast::app::couch::Couch;
use beanfeast::game::rules::base::ticks;
use beanfeast::game::rules::client::Client;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::game::ui::prefs::Prefs;
use beanfeast::gfx::Scene;
use beanfeast::gfx::canvas::Canvas;
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{Vec2, Vec3};
use beanfeast::platform::input::{Button, Event, Key, PadEvent, PadModel, named};

/// A couch and its party, with no window and no files.
pub struct Lounge {
    pub party: Party,
    pub couch: Couch,
    pub scene: Scene,
    pub canvas: Canvas,
}

impl Lounge {
    pub fn new(rules: Rules) -> Self {
        let couch = Couch::new(beanfeast::minigames::catalogue().gallery, Default::default(), Prefs::default(), 1);
        Self {
            party: Party::new(&catalogue().games, 1, rules, &[0]),
            couch,
            scene: Scene::default(),
            canvas: Canvas::default(),
        }
    }

    /// With pads 0 and up plugged in and seated.
    pub fn seated(rules: Rules, pads: u32) -> Self {
        let mut lounge = Self::new(rules);
        for pad in 0..pads {
            lounge.plug(pad, PadModel::new("Pad", b"pad"));
            lounge.tap(pad, "a");
        }
        lounge
    }

    /// Readies pads 0 and up, and runs to GO.
    pub fn start(&mut self, pads: u32) {
        for pad in 0..pads {
            self.tap(pad, "start");
        }
        self.wait_for(Phase::Play);
    }

    pub fn client(&self) -> &Client {
        self.party.client()
    }

    pub fn people(&self) -> usize {
        self.client().players().count()
    }

    pub fn position(&self, bean: usize) -> Vec3 {
        self.client().round().unwrap().moment().bodies.beans.position[bean]
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds).max(1) {
            self.party.machines[0].inputs = self.couch.before_tick(self.party.client_mut());
            if !self.couch.ui.is_frozen() {
                self.party.tick();
                self.couch.after_tick(self.party.client());
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, phase: Phase) {
        for _ in 0..ticks(200.0) {
            self.wait(0.0);
            if self.client().phase() == phase {
                return;
            }
        }
        panic!("never got to {phase:?}");
    }

    pub fn send(&mut self, pad: u32, event: PadEvent) {
        self.couch.hear(Event::Pad(pad, event));
    }

    pub fn plug(&mut self, pad: u32, model: PadModel) {
        self.send(pad, PadEvent::Plugged(model));
    }

    pub fn tap(&mut self, pad: u32, buttons: &str) {
        for button in buttons.split_whitespace().map(|name| named(Button::ALL, name).unwrap()) {
            self.send(pad, PadEvent::Button(button, true));
            self.send(pad, PadEvent::Button(button, false));
            self.wait(0.15);
        }
    }

    pub fn hold_key(&mut self, name: &str, down: bool) {
        self.couch.hear(Event::Key(named(Key::all(), name).unwrap(), down));
    }

    pub fn keys(&mut self, names: &str) {
        for name in names.split_whitespace() {
            self.hold_key(name, true);
            self.hold_key(name, false);
            self.wait(0.15);
        }
    }

    pub fn draw(&mut self, pixels: Vec2) {
        self.couch.draw(self.party.client_mut(), 1.0, pixels, &mut self.scene, &mut self.canvas);
    }
}

/// From the top of the leader's card.
pub const TO_SETTINGS: &str = "up up up a";
