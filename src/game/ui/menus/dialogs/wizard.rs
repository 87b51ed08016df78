//! Finds out which part of a pad is which by asking for each in turn. That pad alone drives it.

use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::base::{Tick, ticks};
use crate::game::ui::input::{Controller, Controllers, Device, Signal};
use crate::game::ui::menus::context::MenuContext;
use crate::game::ui::prefs::{Layout, PadPart, Wielded, Wiring};
use crate::game::ui::widgets::{Ui, bold, plain};
use crate::gfx::Rect;
use crate::notice;
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::{Axis, Button, PadId, Raw};
use crate::text;

pub const TITLE: Text = text!("Set up this pad");
const STEPS: [(PadPart, Text); 16] = [
    (PadPart::Button(Button::South), text!("Press the bottom face button, for jump")),
    (PadPart::Button(Button::East), text!("Press the right face button, for push")),
    (PadPart::Button(Button::Start), text!("Press Start")),
    (PadPart::Button(Button::Up), text!("Press up")),
    (PadPart::Button(Button::Down), text!("Press down")),
    (PadPart::Button(Button::Left), text!("Press left")),
    (PadPart::Button(Button::Right), text!("Press right")),
    (PadPart::Button(Button::West), text!("Press the left face button, for dive")),
    (PadPart::Button(Button::North), text!("Press the top face button, for taunt")),
    (PadPart::Button(Button::LeftShoulder), text!("Press the left shoulder button")),
    (PadPart::Button(Button::RightShoulder), text!("Press the right shoulder button")),
    (PadPart::Button(Button::Select), text!("Press Select")),
    (PadPart::Axis(Axis::LeftX), text!("Push the left stick right")),
    (PadPart::Axis(Axis::LeftY), text!("Push the left stick up")),
    (PadPart::Axis(Axis::RightX), text!("Push the right stick right")),
    (PadPart::Axis(Axis::RightY), text!("Push the right stick up")),
];
/// No pad can do without the first few.
const NEEDED: usize = 7;
const PATIENCE: Tick = ticks(10.0);
/// How far a lever must go to be an answer.
const PUSHED: f32 = 0.6;
/// Holding two buttons for this long in a menu starts the wizard, however wrongly they are mapped.
const HOLD_TIME: Tick = ticks(3.0);

/// Watches for a pad that needs the wizard, or asks for it.
#[derive(Default)]
pub struct WizardTrigger {
    held_for: Tick,
}

impl WizardTrigger {
    pub fn tick(&mut self, controllers: &Controllers) -> Option<PadId> {
        let holder = controllers.all.iter().find_map(|pad| holds_two_buttons(controllers, pad));
        self.held_for = if holder.is_some() { self.held_for + 1 } else { 0 };
        if controllers.stranger.is_some() {
            return controllers.stranger;
        }
        holder.filter(|_| self.held_for == HOLD_TIME)
    }
}

fn holds_two_buttons(controllers: &Controllers, pad: &Controller) -> Option<PadId> {
    let Device::Pad(id) = pad.device else { return None };
    // A D-pad's diagonal may be two switches.
    if pad.stick() != Vec2::ZERO || pad.down(Signal::Up) || pad.down(Signal::Down) {
        return None;
    }
    let held = controllers.raw_parts(id).filter(|part| matches!(part.raw, Raw::Switch(_)) && part.value > 0.5);
    (held.count() >= 2).then_some(id)
}

pub struct Wizard {
    pub pad: PadId,
    layout: Layout,
    step: usize,
    /// What is held now. Nothing counts until it has been let go, which also rules out whatever is stuck.
    held: Option<Vec<Wiring>>,
    idle: Tick,
}

impl Wizard {
    pub fn new(pad: PadId) -> Self {
        Self { pad, layout: Layout::default(), step: 0, held: None, idle: 0 }
    }

    /// Says whether it is over.
    pub fn run(&mut self, pad: &Controller, menu: &mut MenuContext) -> bool {
        self.idle += 1;
        if let Some(wire) = self.fresh_press(menu.controllers) {
            if !self.take_answer(wire) {
                return false;
            }
            self.step += 1;
            self.idle = 0;
        }
        if self.step < STEPS.len() && self.idle < PATIENCE {
            return false;
        }
        if self.step >= NEEDED
            && let Wielded::Pad(model) = pad.wielded()
        {
            menu.prefs.layouts.insert(model, std::mem::take(&mut self.layout));
            menu.controllers.adopt(menu.prefs);
            menu.notices.post(notice!("The pad is set up"));
        }
        true
    }

    /// Notes what is held, and returns something that was not held a tick ago.
    fn fresh_press(&mut self, controllers: &Controllers) -> Option<Wiring> {
        let pushed = controllers.raw_parts(self.pad).filter(|part| part.value.abs() > PUSHED);
        let held: Vec<_> = pushed.map(|part| Wiring { raw: part.raw, negative: part.value < 0.0 }).collect();
        let before = self.held.replace(held.clone())?;
        held.into_iter().find(|wire| !before.contains(wire))
    }

    /// Says whether the press answers this step, by being its part or by skipping it.
    fn take_answer(&mut self, wire: Wiring) -> bool {
        let is_optional = self.step >= NEEDED;
        let answers = &mut self.layout.0;
        // An axis takes up both sides of its lever.
        let takes_wire = |&(part, used): &(PadPart, Wiring)| {
            used == wire || matches!(part, PadPart::Axis(_)) && used.raw == wire.raw
        };
        if let Some(earlier_step) = answers.iter().position(takes_wire) {
            let is_jump = earlier_step == 0;
            return is_jump && is_optional;
        }
        // A trigger that is let go swings to its negative side, which is nobody's answer.
        if is_optional && answers.iter().any(|(_, used)| used.raw == wire.raw) {
            return false;
        }
        let (part, _) = STEPS[self.step];
        answers.push((part, wire));
        true
    }

    pub fn draw(&self, ui: &mut Ui) {
        let card = ui.titled_card(TITLE, vec2(760.0, 230.0));
        let room = card.size.x - 48.0;
        let (_, request) = STEPS[self.step];
        ui.text(request, card.at(0.5, 0.26), plain(44.0).within(room));
        let help = if self.step < NEEDED {
            text!("Or wait, to leave it as it was")
        } else {
            text!("If it has none, press jump. Or wait, to finish")
        };
        ui.text(help, card.at(0.5, 0.52), plain(27.0).within(room));
        let bar = Rect::centred(card.at(0.5, 0.76), vec2(room, 16.0));
        ui.meter(bar, 1.0 - self.idle as f32 / PATIENCE as f32, PINK);
        let progress = text!("{step} of {steps}", step = self.step + 1, steps = STEPS.len());
        ui.text(progress, card.at(0.5, 1.0) + vec2(0.0, 34.0), bold(28.0));
    }
}
