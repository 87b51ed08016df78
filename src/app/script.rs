//! `--script`: timed events for virtual pads. `docs/command-line.md` gives the format.

use super::cli::MOST_SECONDS;
use crate::game::rules::base::{Tick, ticks};
use crate::game::ui::prefs::Wiring;
use crate::platform::input::{Axis, Button, Event, PadEvent, PadId, PadModel, named};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

pub const LARGEST_SCRIPT: u64 = 16 << 20;
/// Keeps virtual pads clear of real ones.
const FIRST_PAD: PadId = 1 << 30;
/// How long a button is held when the script does not say.
const TAP: Tick = 2;

#[derive(Debug, Default, PartialEq)]
pub struct Script(VecDeque<(Tick, Event)>);

impl Script {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut events = Vec::new();
        for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
            let line = line.split('#').next().unwrap_or_default().to_lowercase();
            parse_line(&line, &mut events).map_err(|cause| format!("line {}: {cause}", index + 1))?;
        }
        events.sort_by_key(|&(at, _)| at);
        Ok(Self(events.into()))
    }

    pub fn next_due(&mut self, now: Tick) -> Option<Event> {
        let &(at, _) = self.0.front()?;
        if at > now {
            return None;
        }
        self.0.pop_front().map(|(_, event)| event)
    }
}

fn parse_line(line: &str, events: &mut Vec<(Tick, Event)>) -> Result<(), String> {
    const FORMS: &str =
        "expected SECONDS PAD, then plug [NAME], unplug, button NAME [down|up], axis NAME VALUE, or raw PART VALUE";
    let words: Vec<_> = line.split_whitespace().collect();
    if words.is_empty() {
        return Ok(());
    }
    let [time, pad, rest @ ..] = &words[..] else { return Err(FORMS.into()) };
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
            let button = one_of(&Button::ALL, name)?;
            push(at, PadEvent::Button(button, true));
            push(at + TAP, PadEvent::Button(button, false));
        }
        ["axis", name, value] => {
            push(at, PadEvent::Axis(one_of(&Axis::ALL, name)?, number(value, "an axis", -1.0..=1.0)?))
        }
        _ => return Err(FORMS.into()),
    }
    Ok(())
}

fn number(word: &str, what: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    match word.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => Err(format!("{what} cannot be {word:?}: it is from {} to {}", range.start(), range.end())),
    }
}

fn one_of<T: Copy>(table: &[(T, &'static str)], name: &str) -> Result<T, String> {
    let choices = || table.iter().map(|entry| entry.1).collect::<Vec<_>>().join(", ");
    named(table.iter().copied(), name).ok_or_else(|| format!("{name:?} is not one of {}", choices()))
}
