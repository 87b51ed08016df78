//! Seeded random presses, plugging and unplugging from four pads, on a fake network. `MINUTES` sets how long.

use crate::online::fake::{Plug, World, ip};
use crate::rig::*;
use beanfeast::app::cli::{PlayOptions, ShowOptions};
use beanfeast::app::online::Node;
use beanfeast::app::pacing::TICK;
use beanfeast::app::session::Session;
use beanfeast::game::rules::base::{Rng, ticks};
use beanfeast::game::rules::show::Phase;
use beanfeast::gfx::Scene;
use beanfeast::gfx::canvas::Canvas;
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::vec2;
use beanfeast::platform::input::{Axis, Button, Event, PadEvent, PadModel, Raw};

struct Monkey {
    session: Session,
    ticks: u32,
}

impl Monkey {
    fn send(&mut self, pad: u32, event: PadEvent) {
        self.session.couch.hear(Event::Pad(pad, event));
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds).max(1) {
            self.ticks += 1;
            self.session.tick(TICK * self.ticks);
            self.session.hush();
        }
    }

    fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            [true, false].into_iter().for_each(|down| self.send(9, PadEvent::Button(button, down)));
            self.wait(0.2);
        }
    }

    fn is_home(&mut self) -> bool {
        self.session.node.machine.client.phase() == Phase::Menu && !self.session.couch.ui.is_covered()
    }

    /// The others are put down, and one plain pad must be able to reach the start menu.
    fn find_the_way_out(&mut self) {
        use Button::*;
        (0..4).for_each(|pad| self.send(pad, PadEvent::Unplugged));
        self.send(9, PadEvent::Plugged(PadModel::default()));
        self.tap(&[North, East, East, East, East]);
        if !self.is_home() {
            self.tap(&[Start]);
            // In a practice, the first press says Ready.
            if !self.session.couch.ui.is_covered() {
                self.tap(&[Start]);
            }
            self.tap(&[Up, Up, South, Down, South]);
        }

        let phase = self.session.node.machine.client.phase();
        let covered = self.session.couch.ui.is_covered();
        assert!(self.is_home(), "no way out of {phase:?} at tick {}, covered {covered}", self.ticks);
        self.send(9, PadEvent::Unplugged);
    }
}

#[test]
fn random_presses_never_panic_or_reach_a_screen_with_no_way_out() {
    let minutes: u32 = std::env::var("MINUTES").map_or(8, |minutes| minutes.parse().unwrap());
    let wires = World::new(1, Default::default()).wires;
    let mut rng = Rng::new(minutes.into());
    let options = PlayOptions { data_dir: Some(scratch("monkey")), ..PlayOptions::default() };
    let show = ShowOptions { seed: Some(1), ..ShowOptions::default() };
    let session =
        Session::new(&catalogue(), &show, &options, |local| Node::new(local, Box::new(Plug(wires, ip(0))))).unwrap();
    let mut monkey = Monkey { session, ticks: 0 };
    let mut scene = Scene::default();
    let mut canvas = Canvas::default();
    let mut played = 0;
    while monkey.ticks < minutes * 3600 {
        let pads = 1 + rng.below(4) as u32;
        let model = |rng: &mut Rng| PadModel {
            id: 1 + rng.below(3) as u32,
            known: rng.chance(0.95),
            two_buttons: rng.chance(0.2),
            ..PadModel::default()
        };
        (0..pads).for_each(|pad| monkey.send(pad, PadEvent::Plugged(model(&mut rng))));
        for _ in 0..ticks(rng.range(2.0..60.0)) {
            let pad = rng.below(pads as usize) as u32;
            let button = rng.pick(&Button::ALL).0;
            match rng.below(1000) {
                0 => monkey.send(pad, PadEvent::Unplugged),
                1..4 => monkey.send(pad, PadEvent::Plugged(model(&mut rng))),
                4..20 => monkey.send(pad, PadEvent::Axis(rng.pick(&Axis::ALL).0, rng.pick(&[0.0, 0.0, 1.0, -1.0]))),
                20..40 => monkey.send(pad, PadEvent::Raw(Raw::Switch(rng.below(16) as u32), rng.chance(0.3).into())),
                40..100 => {
                    [true, false].into_iter().for_each(|down| monkey.send(pad, PadEvent::Button(Button::South, down)))
                }
                100..500 => monkey.send(pad, PadEvent::Button(button, rng.chance(0.4))),
                _ => {}
            }
            monkey.wait(0.0);
            let Session { node, couch, .. } = &mut monkey.session;
            played += u32::from(node.machine.client.phase() == Phase::Play);
            if monkey.ticks.is_multiple_of(20) {
                couch.draw(
                    &mut node.machine.client,
                    0.5,
                    vec2(rng.range(64.0..2000.0), rng.range(64.0..2000.0)),
                    &mut scene,
                    &mut canvas,
                );
            }
            couch.ui.wants_to_quit = false;
        }
        monkey.find_the_way_out();
    }
    assert!(played > 0, "it never got into a round");
}
