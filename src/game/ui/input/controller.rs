//! One device during one tick: what it asks of a bean, and what it says to a menu.

use crate::game::rules::base::{DT, LONG_AGO, Tick, ticks};
use crate::game::ui::prefs::{Control, Scheme, Trigger, Wielded};
use crate::phys::math::{Vec2, ramp, vec2};
use crate::platform::input::{Axis, Button, Key, PadId, PadModel};

const DEAD_ZONE: f32 = 0.2;
/// Not every stick reaches its rim.
const FULL_TILT: f32 = 0.95;
/// How far a stick must go to move a cursor.
const FLICK: f32 = 0.6;
const REPEAT_DELAY: Tick = ticks(0.38);
const REPEAT_INTERVAL: Tick = ticks(0.11);
/// Radians a second at a full stick, and radians a pixel.
const STICK_LOOK: Vec2 = vec2(2.8, 1.6);
const MOUSE_LOOK: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// One of its two seats.
    Keyboard(usize),
    Pad(PadId),
}

pub const KEYBOARD: Device = Device::Keyboard(0);
/// The seat on the arrow keys.
pub const SECOND_KEYBOARD: Device = Device::Keyboard(1);

/// What menus listen to. No binding changes a pad's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Start,
    /// These two are for typing.
    Done,
    Erase,
}

/// Controls and signals share one set of bits.
pub trait Bit: Copy {
    fn bit(self) -> u32;
}

impl Bit for Control {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Bit for Signal {
    fn bit(self) -> u32 {
        1 << 16 << self as u32
    }
}

#[derive(Clone, Copy)]
pub struct Press {
    pub at: Tick,
    pub was_confirm: bool,
}

#[derive(Clone, Copy)]
pub struct Controller {
    pub device: Device,
    /// None for the keyboard.
    pub model: Option<PadModel>,
    pub scheme: Scheme,
    /// What it said it was, before any layout from the wizard.
    pub(super) plugged_as: Option<PadModel>,
    /// When any of its buttons last went down; and for an unknown pad, any raw one.
    pub(super) triggered_at: Tick,
    pub(super) raw_pressed_at: Tick,
    pub(super) confirmed_at: Tick,
    pub(super) plugged_at: Tick,
    /// The key or button that went down this tick, bound or not.
    pub trigger: Option<Trigger>,
    /// The row that the mouse has just moved to.
    pub pointed: Option<usize>,
    pub last_press: Press,
    pub(super) mouse: Vec2,
    /// Sensors pose as pads but have no buttons, so until one is pressed nothing counts.
    awake: bool,
    /// A press is kept until a tick has seen it, however soon it is let go.
    held: u32,
    pressed: u32,
    axes: [f32; 4],
    /// An axis that was off centre on waking counts only once it has come back.
    stuck: [bool; 4],
    /// Which of the four ways it points, and for how long it has.
    way: Vec2,
    way_held_for: Tick,
    /// How a cursor moves this tick.
    step: Vec2,
}

impl Controller {
    pub(super) fn new(device: Device, model: Option<PadModel>) -> Self {
        Self {
            device,
            model,
            scheme: Scheme::default(),
            plugged_as: model,
            triggered_at: LONG_AGO,
            raw_pressed_at: LONG_AGO,
            confirmed_at: LONG_AGO,
            plugged_at: LONG_AGO,
            trigger: None,
            pointed: None,
            last_press: Press { at: LONG_AGO, was_confirm: false },
            mouse: Vec2::ZERO,
            awake: model.is_none(),
            held: 0,
            pressed: 0,
            axes: [0.0; 4],
            stuck: [false; 4],
            way: Vec2::ZERO,
            way_held_for: 0,
            step: Vec2::ZERO,
        }
    }

    pub fn wielded(&self) -> Wielded {
        match self.device {
            Device::Keyboard(seat) => Wielded::Keyboard(seat),
            Device::Pad(_) => Wielded::Pad(self.model.unwrap_or_default().id),
        }
    }

    pub fn pressed(&self, what: impl Bit) -> bool {
        self.pressed & what.bit() != 0
    }

    pub fn down(&self, what: impl Bit) -> bool {
        (self.held | self.pressed) & what.bit() != 0
    }

    pub fn confirms(&self) -> bool {
        self.pressed(Signal::Confirm)
    }

    pub fn goes_back(&self) -> bool {
        self.pressed(Signal::Back)
    }

    pub fn is_touched(&self) -> bool {
        self.pressed != 0 || self.step != Vec2::ZERO
    }

    /// Push then dives when nobody is in reach.
    pub fn has_two_buttons(&self) -> bool {
        let dives_with = self.scheme.trigger(Control::Dive);
        self.model.is_some_and(|model| model.two_buttons) && dives_with == Some(Trigger::Button(Button::West))
    }

    /// What ends a practice. A keyboard seat that has no Enter to spare uses its key for pausing.
    pub fn ready_trigger(&self) -> Option<Trigger> {
        let enter = Trigger::Key(Key::ENTER);
        match self.device {
            Device::Pad(_) => Some(Trigger::Button(Button::Start)),
            KEYBOARD if self.scheme.control(enter).is_none() => Some(enter),
            Device::Keyboard(_) => self.scheme.trigger(Control::Pause),
        }
    }

    /// Right and up are positive.
    pub fn stick(&self) -> Vec2 {
        self.left_stick_with([Control::Left, Control::Right, Control::Down, Control::Up])
    }

    /// Radians to turn the camera right and up.
    pub fn look(&self) -> Vec2 {
        self.analogue(Axis::RightX, Axis::RightY) * STICK_LOOK * DT + self.mouse * MOUSE_LOOK
    }

    pub fn step_across(&self) -> isize {
        self.step.x as isize
    }

    /// How far a row's value is asked to move: by left and right, or on by one with Confirm.
    pub fn change(&self) -> isize {
        if self.confirms() { 1 } else { self.step_across() }
    }

    pub fn step_down(&self) -> isize {
        -self.step.y as isize
    }

    /// Where a cursor among so many rows goes.
    pub fn steer(&self, cursor: usize, rows: usize) -> usize {
        if rows == 0 {
            return 0;
        }
        let from = self.pointed.unwrap_or(cursor).min(rows - 1);
        cycle(from, self.step_down(), rows)
    }

    fn analogue(&self, x: Axis, y: Axis) -> Vec2 {
        let value = |axis: Axis| if self.awake && !self.stuck[axis as usize] { self.axes[axis as usize] } else { 0.0 };
        let stick = vec2(value(x), value(y));
        stick.normalize_or_zero() * ramp(DEAD_ZONE, FULL_TILT, stick.length())
    }

    fn left_stick_with(&self, ways: [impl Bit; 4]) -> Vec2 {
        let [left, right, down, up] = ways.map(|way| f32::from(self.down(way)));
        (vec2(right - left, up - down) + self.analogue(Axis::LeftX, Axis::LeftY)).clamp_length_max(1.0)
    }

    pub(super) fn move_axis(&mut self, axis: Axis, value: f32) {
        self.axes[axis as usize] = value;
        if value.abs() <= DEAD_ZONE {
            self.stuck[axis as usize] = false;
        }
    }

    pub(super) fn press_button(&mut self, button: Button, down: bool, now: Tick) {
        if down && !button.is_direction() && !self.awake {
            self.awake = true;
            self.stuck = self.axes.map(|value| value.abs() > DEAD_ZONE);
        }
        let signals = match button {
            Button::Up => Signal::Up.bit(),
            Button::Down => Signal::Down.bit(),
            Button::Left => Signal::Left.bit(),
            Button::Right => Signal::Right.bit(),
            Button::South => Signal::Confirm.bit(),
            Button::East => Signal::Back.bit(),
            Button::West => Signal::Erase.bit(),
            Button::Start => Signal::Start.bit() | Signal::Done.bit() | Control::Pause.bit(),
            _ => 0,
        };
        if self.awake {
            let trigger = Trigger::Button(button);
            self.set(signals | self.scheme.control(trigger).map_or(0, Bit::bit), trigger, down, now);
        }
    }

    /// On a keyboard, menus follow the bindings, and take Enter and Esc as well.
    pub(super) fn press_key(&mut self, key: Key, control: Option<Control>, down: bool, now: Tick) {
        let bound = match control {
            Some(Control::Up) => Signal::Up.bit(),
            Some(Control::Down) => Signal::Down.bit(),
            Some(Control::Left) => Signal::Left.bit(),
            Some(Control::Right) => Signal::Right.bit(),
            Some(Control::Jump) if key != Key::LEFT_MOUSE => Signal::Confirm.bit(),
            Some(Control::Pause) if self.device != KEYBOARD => Signal::Back.bit(),
            _ => 0,
        };
        let fixed = match key {
            Key::ENTER => Signal::Confirm.bit() | Signal::Done.bit(),
            Key::ESCAPE => Signal::Back.bit() | Control::Pause.bit(),
            Key::BACKSPACE => Signal::Erase.bit(),
            _ => 0,
        };
        self.set(bound | fixed | control.map_or(0, Bit::bit), Trigger::Key(key), down, now);
    }

    fn set(&mut self, bits: u32, trigger: Trigger, down: bool, now: Tick) {
        if !down {
            self.held &= !bits;
            return;
        }
        self.held |= bits;
        self.trigger = Some(trigger);
        self.triggered_at = now;
        if bits & Signal::Confirm.bit() != 0 {
            self.confirmed_at = now;
        }
        self.tap(bits, now);
    }

    pub(super) fn tap(&mut self, bits: u32, now: Tick) {
        self.pressed |= bits;
        // On a pad, even a button that is bound to nothing counts.
        let is_pad_button = self.model.is_some() && self.trigger.is_some();
        if bits != 0 || is_pad_button {
            self.last_press = Press { at: now, was_confirm: bits & Signal::Confirm.bit() != 0 };
        }
    }

    pub(super) fn begin_tick(&mut self) {
        const WAYS: [Signal; 4] = [Signal::Left, Signal::Right, Signal::Down, Signal::Up];
        let stick = self.left_stick_with(WAYS);
        let way = match stick.abs() {
            size if size.max_element() < FLICK => Vec2::ZERO,
            size if size.x > size.y => vec2(stick.x.signum(), 0.0),
            _ => vec2(0.0, stick.y.signum()),
        };
        // Two taps in successive ticks look like one hold, but for the fresh press.
        let tapped = WAYS.into_iter().any(|way| self.pressed(way));
        let held_for = if way == self.way && !tapped { self.way_held_for + 1 } else { 0 };
        let repeats = held_for >= REPEAT_DELAY && (held_for - REPEAT_DELAY) % REPEAT_INTERVAL == 0;
        self.way = way;
        self.way_held_for = held_for;
        self.step = if held_for == 0 || repeats { way } else { Vec2::ZERO };
    }

    /// Uses up its presses.
    pub(super) fn end_tick(&mut self) {
        self.pressed = 0;
        self.step = Vec2::ZERO;
        self.mouse = Vec2::ZERO;
        self.trigger = None;
        self.pointed = None;
    }

    /// For when a release could no longer be matched to its press.
    pub(super) fn let_go(&mut self) {
        self.held = 0;
        self.axes = [0.0; 4];
    }
}

/// Steps an index, going round at either end.
pub fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// Goes round a list that has the empty name before its first.
pub fn cycle_names(names: &[String], name: &str, step: isize) -> String {
    let index = names.iter().position(|other| other == name).map_or(0, |index| index + 1);
    match cycle(index, step, names.len() + 1) {
        0 => String::new(),
        place => names[place - 1].clone(),
    }
}
