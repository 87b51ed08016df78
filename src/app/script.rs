//! `--script`: timed events for virtual pads. `docs/command-line.md` gives the format.

use super::cli::MOST_SECONDS;
use crate::game::rules::base::{Tick, ticks};
use crate::game::ui::prefs::Wiring;
use crate::platform::input::{Axis, Button, Event, PadEvent, PadId, PadModel, named};
use std::collections::VecDeque;

pub const LARGEST_SCRIPT: u64 = 16 << 20;
/// Keeps virtual pads clear of real ones.
const FIRST_PAD: PadId = 1 << 30;
const TAP: Tick = 2;

#[derive(Debug, Default, PartialEq)]
pub struct Script(VecDeque<(Tick, Event)>);

impl Script {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut events = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let line = line.split('#').next().unwrap_or_default().to_lowercase();
            parse_line(&line, &mut events).map_err(|cause| format!("line {}: {cause}", index + 1))?;
        }
        events.sort_by_key(|&(at, _)| at);
        Ok(Self(events.into()))
    }

    pub fn next_due(&mut self, now: Tick) -> Option<Event> {
        self.0.front().filter(|(at, _)| *at <= now)?;
        self.0.pop_front().map(|(_, event)| event)
    }
}

fn parse_line(line: &str, events: &mut Vec<(Tick, Event)>) -> Result<(), String> {
    const FORMS: &str =
        "expected SECONDS PAD, then plug [NAME], unplug, button NAME [down|up], axis NAME VALUE, or raw PART VALUE";
    let words: Vec<_> = line.split_whitespace().collect();
    let [time, pad, rest @ ..] = &words[..] else { return if words.is_empty() { Ok(()) } else { Err(FORMS.into()) } };
    let number = |word: &str, what: &str, range: std::ops::RangeInclusive<f32>| {
        let least = *range.start();
        let most = *range.end();
        word.parse()
            .ok()
            .filter(|value| range.contains(value))
            .ok_or(format!("{what} cannot be {word:?}: it is from {least} to {most}"))
    };
    let at = ticks(number(time, "the time", 0.0..=MOST_SECONDS)?);
    let pad: u8 = pad.parse().map_err(|_| format!("the pad cannot be {pad:?}: it is a whole number from 0 to 255"))?;
    let mut push = |at, event| events.push((at, Event::Pad(FIRST_PAD + PadId::from(pad), event)));
    match *rest {
        ["plug", ref name @ ..] => {
            let known = !name.contains(&"unknown");
            let two_buttons = name.contains(&"two-button");
            let name = name.join(" ");
            push(at, PadEvent::Plugged(PadModel { known, two_buttons, ..PadModel::new(&name, name.as_bytes()) }))
        }
        ["raw", part, value] => {
            let part =
                Wiring::parse(part).ok_or(format!("{part:?} is not a switch such as b0 or a lever such as l0"))?;
            push(at, PadEvent::Raw(part.raw, number(value, "a raw value", -1.0..=1.0)?))
        }
        ["unplug"] => push(at, PadEvent::Unplugged),
        ["button", name, state @ ("down" | "up")] => {
            push(at, PadEvent::Button(one_of(&Button::ALL, name)?, state == "down"))
        }
        ["button", name] => {
            push(at, PadEvent::Button(one_of(&Button::ALL, name)?, true));
            push(at + TAP, PadEvent::Button(one_of(&Button::ALL, name)?, false));
        }
        ["axis", name, value] => {
            push(at, PadEvent::Axis(one_of(&Axis::ALL, name)?, number(value, "an axis", -1.0..=1.0)?))
        }
        _ => return Err(FORMS.into()),
    }
    Ok(())
}

fn one_of<T: Copy>(table: &[(T, &'static str)], name: &str) -> Result<T, String> {
    let choices = || table.iter().map(|entry| entry.1).collect::<Vec<_>>().join(", ");
    named(table.iter().copied(), name).ok_or_else(|| format!("{name:?} is not one of {}", choices()))
}
