//! `settings.txt`: a `name = value` on each line, so that one wrong line costs only itself.

use super::bindings::{Bindings, Control, Trigger, Wielded};
use super::layout::Layout;
use crate::game::present::settings::{Setting, Settings};
use crate::game::rules::records::saved::{Read, SavedFile, Unreadable, newer, quoted};
use std::collections::BTreeMap;

const FORMAT_VERSION: u32 = 1;
/// The game writes this last, which shows whether a file was cut short.
const END: &str = "end";
/// In bytes. A layout, the longest value, takes about 300.
const LONGEST_LINE: usize = 2000;
/// Models of pad that may have bindings, and likewise layouts.
const MOST_MODELS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prefs {
    pub settings: Settings,
    pub bindings: Bindings,
    /// By model of pad. One replaces whatever mapping the pad came with.
    pub layouts: BTreeMap<u32, Layout>,
    /// The last one typed on the Join page.
    pub address: String,
    /// Empty for the system's own choice.
    pub microphone: String,
}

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
            let Some(entry) = FileEntry::parse(line) else {
                if line.eq_ignore_ascii_case(END) {
                    has_end = true;
                } else {
                    read.faults.add(|| format!("{} is not a name, `=` and a value", quoted(line)));
                }
                continue;
            };
            let may_be_cut = has_version && !has_end && lines.peek().is_none() && !text.ends_with('\n');
            match (entry.key.as_str(), entry.text.parse()) {
                ("version", Ok(version)) if version > FORMAT_VERSION => return Err(Unreadable::Newer { version }),
                ("version", Ok(_)) => has_version = true,
                _ if may_be_cut => {}
                _ => match read.contents.take(&entry) {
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
        read.contents.bindings.make_grab_give_way();
        Ok(read)
    }

    fn to_text(&self) -> String {
        let mut lines = vec![format!("version = {FORMAT_VERSION}")];
        for setting in Setting::ALL {
            lines.push(format!("{} = {}", setting.key(), self.settings.saved(setting).written()));
        }
        lines.push(format!("microphone = {}", self.microphone));
        lines.push(format!("address = {}", self.address));
        for (wielded, scheme) in &self.bindings.0 {
            let owner = match wielded {
                Wielded::Keyboard(seat) => format!("keyboard{}", seat + 1),
                Wielded::Pad(model) => format!("pad.{model:08x}"),
            };
            for (spec, triggers) in Control::ALL.iter().zip(scheme.0) {
                let names: Vec<_> = triggers.into_iter().flatten().filter_map(Trigger::name).collect();
                lines.push(format!("{owner}.{} = {}", spec.key, names.join(" ")));
            }
        }
        for (model, layout) in &self.layouts {
            lines.push(format!("pad.{model:08x}.layout = {layout}"));
        }
        lines.push(END.into());

        let mut text = String::new();
        for line in lines {
            text.push_str(line.trim_end());
            text.push('\n');
        }
        text
    }

    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        for setting in Setting::ALL {
            let value =
                newer(&before.settings.saved(setting), &self.settings.saved(setting), theirs.settings.saved(setting));
            theirs.settings.set(value);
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
    /// Whether they are the same but for what the command line has forced.
    pub fn saves_as(&self, other: &Self) -> bool {
        let Self { settings, bindings, layouts, address, microphone } = self;
        Setting::ALL.into_iter().all(|setting| settings.saved(setting) == other.settings.saved(setting))
            && *bindings == other.bindings
            && *layouts == other.layouts
            && *address == other.address
            && *microphone == other.microphone
    }

    /// Takes in one line. The error says what is wrong with it.
    fn take(&mut self, entry: &FileEntry) -> Result<(), String> {
        let parts: Vec<_> = entry.key.split('.').collect();
        match parts[..] {
            ["keyboard1", control] => self.take_binding(entry, Wielded::Keyboard(0), control)?,
            ["keyboard2", control] => self.take_binding(entry, Wielded::Keyboard(1), control)?,
            ["pad", digits, "layout"] => {
                let layout = Layout::parse(entry.value()).ok_or_else(|| entry.wrong("words such as a:b0 up:-l1"))?;
                let model = self.pad_model(entry, digits)?;
                self.layouts.insert(model, layout);
            }
            ["pad", digits, control] => {
                let model = self.pad_model(entry, digits)?;
                self.take_binding(entry, Wielded::Pad(model), control)?;
            }
            ["address"] => self.address = entry.value().replace(char::is_control, ""),
            // A device's name may hold a `#`.
            ["microphone"] => self.microphone = entry.text.replace(char::is_control, ""),
            _ => {
                let setting = Setting::ALL.into_iter().find(|setting| setting.key() == entry.key);
                let setting = setting.ok_or_else(|| entry.unknown())?;
                let value = setting.parse(entry.value()).map_err(|choices| entry.wrong(&choices))?;
                self.settings.set(value);
            }
        }
        Ok(())
    }

    fn pad_model(&self, entry: &FileEntry, digits: &str) -> Result<u32, String> {
        let model = u32::from_str_radix(digits, 16).map_err(|_| entry.unknown())?;
        if self.layouts.len() > MOST_MODELS || self.bindings.0.len() > MOST_MODELS {
            return Err(format!("it has more than {MOST_MODELS} models of pad"));
        }
        Ok(model)
    }

    fn take_binding(&mut self, entry: &FileEntry, wielded: Wielded, control: &str) -> Result<(), String> {
        let control = Control::ALL.iter().position(|spec| spec.key == control).ok_or_else(|| entry.unknown())?;
        let words = entry.value().split([' ', ',']).filter(|word| !word.is_empty());
        let named: Vec<_> = words.map(|word| Trigger::named(wielded, word)).collect();
        let triggers = match named[..] {
            [] => [None, None],
            [Some(only)] => [Some(only), None],
            [Some(first), Some(second)] => [Some(first), Some(second)],
            _ => return Err(entry.wrong("up to two keys or buttons")),
        };
        self.bindings.scheme_mut(wielded).0[control] = triggers;
        Ok(())
    }
}

/// The two sides of a line's `=`.
struct FileEntry {
    key: String,
    text: String,
}

impl FileEntry {
    fn parse(line: &str) -> Option<Self> {
        // Text pasted from a web page has these.
        const NO_BREAK_SPACE: char = '\u{a0}';
        if line.len() > LONGEST_LINE {
            return None;
        }
        let (key, text) = line.split_once('=')?;
        let key = key.trim().to_lowercase().replace([' ', NO_BREAK_SPACE, '-'], "_");
        Some(Self { key, text: text.trim().replace(NO_BREAK_SPACE, " ") })
    }

    /// Its text, less any comment and quotation marks.
    fn value(&self) -> &str {
        let uncommented = self.text.split_once(" #").map_or(self.text.as_str(), |(value, _)| value);
        uncommented.trim().trim_matches('"')
    }

    fn wrong(&self, choices: &str) -> String {
        format!("{} cannot be {}: it takes {choices}", self.key, quoted(&self.text))
    }

    fn unknown(&self) -> String {
        format!("there is no setting {}", quoted(&self.key))
    }
}
