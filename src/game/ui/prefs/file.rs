//! `settings.txt`: a `name = value` on each line, so that one wrong line costs only itself.

use super::Prefs;
use super::bindings::{Control, Trigger, Wielded};
use super::layout::Layout;
use crate::game::present::settings::Setting;
use crate::game::rules::records::saved::{Read, SavedFile, Unreadable, newer, quoted};
use std::collections::BTreeMap;

const FORMAT_VERSION: u32 = 1;
/// The game writes this last, which shows whether a file was cut short.
const END: &str = "end";
/// In bytes. A layout, the longest value, takes about 300.
const LONGEST_LINE: usize = 2000;
/// Models of pad that may have bindings, and likewise layouts.
const MOST_MODELS: usize = 1000;

impl SavedFile for Prefs {
    fn parse(text: &str) -> Result<Read<Self>, Unreadable> {
        let mut read = Read::<Self>::default();
        let mut has_version = false;
        let mut has_end = false;
        let mut values_used = 0;
        let is_content = |line: &&str| !line.is_empty() && !line.starts_with(['#', ';']);
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(is_content).peekable();
        let is_empty = lines.peek().is_none();
        while let Some(line) = lines.next() {
            let Some((key, value)) = line.split_once('=').filter(|_| line.len() <= LONGEST_LINE) else {
                if line.eq_ignore_ascii_case(END) {
                    has_end = true;
                } else {
                    read.faults.add(|| format!("{} is not a name, `=` and a value", quoted(line)));
                }
                continue;
            };
            // Text pasted from a web page has no-break spaces.
            let key = key.trim().to_lowercase().replace([' ', '\u{a0}', '-'], "_");
            let value = value.trim().replace('\u{a0}', " ");
            let may_be_cut = has_version && !has_end && lines.peek().is_none() && !text.ends_with('\n');
            match (key.as_str(), value.parse()) {
                ("version", Ok(version)) if version > FORMAT_VERSION => return Err(Unreadable::Newer { version }),
                ("version", Ok(_)) => has_version = true,
                _ if may_be_cut => {}
                _ => match read.contents.take(&key, &value) {
                    Ok(()) => values_used += 1,
                    Err(fault) => read.faults.add(|| fault),
                },
            }
        }
        if is_empty || (has_version && !has_end) {
            read.faults.add(|| format!("it is cut short, with no `{END}` line"));
        }
        if values_used == 0 && !read.faults.is_empty() {
            return Err(Unreadable::Damaged { cause: read.faults.to_string() });
        }
        Ok(read)
    }

    fn to_text(&self) -> String {
        let mut lines = vec![format!("version = {FORMAT_VERSION}")];
        let setting = |setting: Setting| format!("{} = {}", setting.key(), setting.shown(self.settings.saved(setting)));
        lines.extend(Setting::all().map(setting));
        lines.extend([format!("microphone = {}", self.microphone), format!("address = {}", self.address)]);
        for (wielded, scheme) in &self.bindings.0 {
            let owner = match wielded {
                Wielded::Keyboard(seat) => format!("keyboard{}", seat + 1),
                Wielded::Pad(model) => format!("pad.{model:08x}"),
            };
            for ((_, control, ..), triggers) in Control::ALL.iter().zip(scheme.0) {
                let names: Vec<_> = triggers.into_iter().flatten().filter_map(Trigger::name).collect();
                lines.push(format!("{owner}.{control} = {}", names.join(" ")));
            }
        }
        lines.extend(self.layouts.iter().map(|(model, layout)| format!("pad.{model:08x}.layout = {layout}")));
        lines.iter().map(|line| line.trim_end()).chain([END, ""]).collect::<Vec<_>>().join("\n")
    }

    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        for setting in Setting::all() {
            let [before, ours] = [before, self].map(|prefs| prefs.settings.saved(setting));
            theirs.settings.set(setting, newer(&before, &ours, theirs.settings.saved(setting)));
        }
        merge_map(&before.bindings.0, &self.bindings.0, &mut theirs.bindings.0);
        merge_map(&before.layouts, &self.layouts, &mut theirs.layouts);
        theirs.address = newer(&before.address, &self.address, theirs.address);
        theirs.microphone = newer(&before.microphone, &self.microphone, theirs.microphone);
        theirs
    }
}

fn merge_map<K: Copy + Ord, V: Clone + PartialEq>(
    before: &BTreeMap<K, V>,
    ours: &BTreeMap<K, V>,
    theirs: &mut BTreeMap<K, V>,
) {
    theirs.retain(|key, _| ours.contains_key(key) || !before.contains_key(key));
    for (key, value) in ours {
        if before.get(key) != Some(value) {
            theirs.insert(*key, value.clone());
        }
    }
}

impl Prefs {
    fn take(&mut self, key: &str, text: &str) -> Result<(), String> {
        let wrong = |choices: &str| format!("{key} cannot be {}: it takes {choices}", quoted(text));
        let unknown = || format!("there is no setting {}", quoted(key));
        let value = text.split_once(" #").map_or(text, |(value, _)| value).trim().trim_matches('"');
        let is_full = self.layouts.len().max(self.bindings.0.len()) > MOST_MODELS;
        let model = |digits| match u32::from_str_radix(digits, 16) {
            Ok(_) if is_full => Err(format!("it has more than {MOST_MODELS} models of pad")),
            model => model.map_err(|_| unknown()),
        };
        let (wielded, control) = match key.split('.').collect::<Vec<_>>()[..] {
            ["keyboard1", control] => (Wielded::Keyboard(0), control),
            ["keyboard2", control] => (Wielded::Keyboard(1), control),
            ["pad", digits, "layout"] => {
                let layout = Layout::parse(value).ok_or_else(|| wrong("words such as a:b0 up:-l1"))?;
                self.layouts.insert(model(digits)?, layout);
                return Ok(());
            }
            ["pad", digits, control] => (Wielded::Pad(model(digits)?), control),
            _ => {
                match key {
                    "address" => self.address = value.replace(char::is_control, ""),
                    // A device's name may hold a `#`.
                    "microphone" => self.microphone = text.replace(char::is_control, ""),
                    _ => {
                        let setting = Setting::all().find(|setting| setting.key() == key).ok_or_else(unknown)?;
                        self.settings.set(setting, setting.parse(value).map_err(|choices| wrong(&choices))?);
                    }
                }
                return Ok(());
            }
        };
        let control = Control::ALL.iter().position(|row| row.1 == control).ok_or_else(unknown)?;
        let words = value.split([' ', ',']).filter(|word| !word.is_empty());
        let triggers: Option<Vec<_>> = words.map(|word| Trigger::named(wielded, word)).collect();
        let triggers =
            triggers.filter(|triggers| triggers.len() <= 2).ok_or_else(|| wrong("up to two keys or buttons"))?;
        self.bindings.scheme_mut(wielded).0[control] = [0, 1].map(|slot| triggers.get(slot).copied());
        Ok(())
    }
}
