//! Pictures of keys and buttons, for whatever is in a player's hands.

use super::ui::{Ui, plain};
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::round::Action;
use crate::game::ui::input::{Controller, Device, KeyCaps, SECOND_KEYBOARD, Signal};
use crate::game::ui::prefs::{Control, Trigger};
use crate::gfx::{Color, Rect};
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::{Button, Key, Make};
use crate::text;

/// As a share of the glyph's height.
const LEGEND_SIZE: f32 = 0.88;
/// Both sides together, also as a share of the height.
const LEGEND_PADDING: f32 = 0.45;
const OUTLINE: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Key(Key),
    /// Up, left, down and right.
    Keys([Option<Trigger>; 4]),
    Button(Make, Button),
    /// The stick or the D-pad.
    Steer,
    Unbound,
}

impl Glyph {
    pub fn of_trigger(pad: &Controller, trigger: Option<Trigger>) -> Self {
        match trigger {
            Some(Trigger::Key(key)) => Self::Key(key),
            Some(Trigger::Button(button)) => Self::of_button(pad, button),
            None => Self::Unbound,
        }
    }

    fn of_button(pad: &Controller, button: Button) -> Self {
        Self::Button(pad.model.unwrap_or_default().make, button)
    }

    fn of_control(pad: &Controller, control: Control) -> Self {
        Self::of_trigger(pad, pad.scheme.trigger(control))
    }

    pub fn of_action(pad: &Controller, action: Action) -> Self {
        const WAYS: [Control; 4] = [Control::Up, Control::Left, Control::Down, Control::Right];
        match action {
            Action::Run if pad.model.is_some() => Self::Steer,
            Action::Run => Self::Keys(WAYS.map(|way| pad.scheme.trigger(way))),
            Action::Jump => Self::of_control(pad, Control::Jump),
            Action::Dive if !pad.has_two_buttons() => Self::of_control(pad, Control::Dive),
            Action::Dive | Action::Push => Self::of_control(pad, Control::Push),
        }
    }

    pub fn of_signal(pad: &Controller, signal: Signal) -> Self {
        match (pad.device, signal) {
            (_, Signal::Up | Signal::Down | Signal::Left | Signal::Right) => Self::of_action(pad, Action::Run),
            (Device::Pad(_), Signal::Confirm) => Self::of_button(pad, Button::South),
            (Device::Pad(_), Signal::Back) => Self::of_button(pad, Button::East),
            (Device::Pad(_), Signal::Erase) => Self::of_button(pad, Button::West),
            (Device::Pad(_), Signal::Start | Signal::Done) => Self::of_button(pad, Button::Start),
            (Device::Keyboard(_), Signal::Confirm) => match Self::of_control(pad, Control::Jump) {
                Self::Unbound | Self::Key(Key::LEFT_MOUSE) => Self::Key(Key::ENTER),
                jump => jump,
            },
            // Escape belongs to the first player at the keyboard.
            (SECOND_KEYBOARD, Signal::Back) => Self::of_control(pad, Control::Pause),
            (Device::Keyboard(_), Signal::Back) => Self::Key(Key::ESCAPE),
            (Device::Keyboard(_), Signal::Erase) => Self::Key(Key::BACKSPACE),
            (Device::Keyboard(_), Signal::Start | Signal::Done) => Self::Key(Key::ENTER),
        }
    }

    fn color(self) -> Color {
        let Self::Button(make, button) = self else { return WHITE };
        // South, east, west and north, as `Button` begins. The other buttons are white.
        let face_colors = match make {
            Make::Xbox => [GREEN, RED.lighter(0.2), SKY, YELLOW],
            Make::PlayStation => [SKY, RED.lighter(0.2), PINK, MINT],
            Make::Nintendo => return WHITE,
        };
        face_colors.get(button as usize).copied().unwrap_or(WHITE)
    }

    pub fn width(self, ui: &mut Ui, height: f32) -> f32 {
        let legend = legend(self, ui.key_caps);
        let legend_width = ui.measure(legend, height * LEGEND_SIZE);
        (legend_width + height * LEGEND_PADDING).max(height)
    }

    /// Draws from its left edge, and returns its width.
    pub fn draw(self, ui: &mut Ui, left: Vec2, height: f32) -> f32 {
        let width = self.width(ui, height);
        let cap = Rect::centred(left + vec2(width / 2.0, 0.0), vec2(width, height));
        let radius = if matches!(self, Self::Key(_) | Self::Keys(_)) { height * 0.25 } else { height };
        ui.rounded(cap.inset(-OUTLINE), radius + OUTLINE, INK);
        ui.rounded(cap, radius, self.color());
        ui.text(legend(self, ui.key_caps), cap.centre(), plain(height * LEGEND_SIZE));
        match self {
            // Each is a large shape with a smaller cut out of it.
            Self::Button(Make::PlayStation, button) => {
                draw_playstation_shape(ui, button, cap.centre(), 0.29 * height, INK);
                draw_playstation_shape(ui, button, cap.centre(), 0.17 * height, self.color());
            }
            Self::Steer => {
                ui.fill(Rect::centred(cap.centre(), vec2(0.7, 0.22) * height), INK);
                ui.fill(Rect::centred(cap.centre(), vec2(0.22, 0.7) * height), INK);
            }
            _ => {}
        }
        width
    }
}

/// The cross is not among them, since it is written as a legend.
fn draw_playstation_shape(ui: &mut Ui, button: Button, centre: Vec2, size: f32, color: Color) {
    match button {
        Button::West => ui.fill(Rect::centred(centre, Vec2::splat(size * 1.8)), color),
        Button::East => ui.disc(centre, size * 1.05, color),
        Button::North => ui.arrow(centre + vec2(0.0, size * 0.6), centre - vec2(0.0, size), color),
        _ => {}
    }
}

/// What is written on a glyph.
fn legend(glyph: Glyph, key_caps: &KeyCaps) -> Text<'static> {
    /// A row for each `Make`, and a column for each `Button`.
    const BUTTONS: [[&str; 14]; 3] = [
        ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "Up", "Down", "Left", "Right"],
        ["×", "", "", "", "L1", "R1", "L2", "R2", "Share", "Options", "Up", "Down", "Left", "Right"],
        ["B", "A", "Y", "X", "L", "R", "ZL", "ZR", "-", "+", "Up", "Down", "Left", "Right"],
    ];
    match glyph {
        Glyph::Key(key) => key_legend(key, key_caps),
        Glyph::Keys(keys) => direction_keys_legend(keys, key_caps),
        Glyph::Button(make, button) => Text::new(BUTTONS[make as usize][button as usize]),
        Glyph::Steer => Text::EMPTY,
        Glyph::Unbound => text!("None"),
    }
}

fn key_legend(key: Key, key_caps: &KeyCaps) -> Text<'static> {
    if let Some(letter) = letter_on(key, key_caps)
        && (letter.is_alphanumeric() || letter == '/')
    {
        return Text::verbatim(letter);
    }
    Text::new(key.name().unwrap_or("?"))
}

fn direction_keys_legend(keys: [Option<Trigger>; 4], key_caps: &KeyCaps) -> Text<'static> {
    let letters = keys.map(|trigger| match trigger {
        Some(Trigger::Key(key)) => letter_on(key, key_caps),
        _ => None,
    });
    if let [Some(up), Some(left), Some(down), Some(right)] = letters {
        return text!("{up}{left}{down}{right}", up = up, left = left, down = down, right = right);
    }
    let [up, ..] = keys;
    if up.and_then(Trigger::name) == Some("Up") { text!("Arrows") } else { text!("Keys") }
}

/// The one character on a key: the keyboard layout's, or else its name if that is one letter.
fn letter_on(key: Key, key_caps: &KeyCaps) -> Option<char> {
    let by_layout = key_caps.get(usize::from(key.0)).copied().flatten();
    let by_name = || key.name().filter(|name| name.len() == 1)?.chars().next();
    let letter = by_layout.or_else(by_name)?;
    letter.to_uppercase().next()
}
