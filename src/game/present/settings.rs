//! The table of settings, and their values.

use super::text::{Filling, Text};
use crate::text;

/// Makes a field of [`Settings`], a [`Setting`] and a [`SettingValue`] out of each row of the table.
macro_rules! settings {
    ($($name:ident, $field:ident: $type:ty = $default:expr, $key:literal, $label:literal, $range:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings { $(pub $field: $type,)*
            /// For each setting that the command line has forced, the value that the file is to keep.
            displaced: [Option<SettingValue>; Setting::ALL.len()],
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* displaced: [None; Setting::ALL.len()] }
            }
        }

        /// Names a setting, for the menus and the file, which treat them all alike.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting { $($name),* }

        /// A setting, with a value for it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum SettingValue { $($name($type)),* }

        impl Settings {
            pub fn get(&self, setting: Setting) -> SettingValue {
                match setting { $(Setting::$name => SettingValue::$name(self.$field)),* }
            }

            fn assign(&mut self, value: SettingValue) {
                match value { $(SettingValue::$name(value) => self.$field = value),* }
            }
        }

        impl Setting {
            pub const ALL: [Self; [$($key),*].len()] = [$(Self::$name),*];

            /// Its name in the file.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key),* }
            }

            pub fn label(self) -> Text<'static> {
                match self { $(Self::$name => text!($label)),* }
            }

            /// Reads a value as the file has it. The error is what it could have been.
            pub fn parse(self, text: &str) -> Result<SettingValue, String> {
                match self { $(Self::$name => $range.parse(text).map(SettingValue::$name)),* }
            }
        }

        impl SettingValue {
            fn setting(self) -> Setting {
                match self { $(Self::$name(_) => Setting::$name),* }
            }

            pub fn shown(self) -> Text<'static> {
                match self { $(Self::$name(value) => $range.shown(value)),* }
            }

            /// As the file has it.
            pub fn written(self) -> String {
                match self { $(Self::$name(value) => $range.written(value)),* }
            }

            fn stepped(self, steps: isize) -> Self {
                match self { $(Self::$name(value) => Self::$name($range.stepped(value, steps))),* }
            }
        }
    };
}

// In the order of the menu and the file: each one's name, its field and default, its key, its label and its range.
settings! {
    Volume, volume: Percent = Percent(100.0), "volume", "Volume", VOLUMES;
    EffectsVolume, effects_volume: Percent = Percent(100.0), "effects_volume", "Effects", VOLUMES;
    MusicVolume, music_volume: Percent = Percent(100.0), "music_volume", "Music", VOLUMES;
    PlayMusic, play_music: bool = true, "play_music", "Play music", SWITCH;
    VoiceVolume, voice_volume: Percent = Percent(100.0), "voice_volume", "Voices", VOLUMES;
    VoiceChat, voice_chat: VoiceChat = VoiceChat::PushToTalk, "voice_chat", "Voice chat", VOICE_CHATS;
    VoiceMarkers, voice_markers: bool = true, "voice_markers", "Mark who is talking", SWITCH;
    FullScreen, full_screen: bool = false, "full_screen", "Full screen", SWITCH;
    Quality, quality: QualityChoice = QualityChoice::Auto, "quality", "Quality", QUALITIES;
    FrameCap, frame_cap: Option<u32> = None, "frame_cap", "Frame cap", FRAME_CAPS;
    InterfaceSize, interface_size: Percent = Percent(100.0), "interface_size", "Interface size", INTERFACE_SIZES;
    SafeArea, safe_area: Percent = Percent(5.0), "safe_area", "Screen margin", MARGINS;
    View, view: ViewChoice = ViewChoice::Auto, "view", "View", VIEWS;
    CameraDistance, camera_distance: Metres = Metres(5.5), "camera_distance", "Camera distance", CAMERA_DISTANCES;
    LookSpeed, look_speed: Percent = Percent(100.0), "look_speed", "Look speed", LOOK_SPEEDS;
    InvertLook, invert_look: InvertLook = InvertLook::Off, "invert_look", "Invert look", INVERSIONS;
    Rumble, rumble: bool = true, "rumble", "Rumble", SWITCH;
    ReducedMotion, reduced_motion: bool = false, "reduced_motion", "Less motion and flashing", SWITCH;
    ColourBlindMarkers, colour_blind_markers: bool = false, "colour_blind_markers", "Colour-blind markers", SWITCH;
    Captions, captions: bool = false, "captions", "Captions", SWITCH;
    HoldToMash, hold_to_mash: bool = false, "hold_to_mash", "Hold to mash", SWITCH;
}

const VOLUMES: Numbers = Numbers { least: 0.0, most: 100.0, step: 10.0 };
const INTERFACE_SIZES: Numbers = Numbers { least: 80.0, most: 150.0, step: 10.0 };
const MARGINS: Numbers = Numbers { least: 0.0, most: 10.0, step: 1.0 };
const CAMERA_DISTANCES: Numbers = Numbers { least: 3.0, most: 9.0, step: 0.5 };
const LOOK_SPEEDS: Numbers = Numbers { least: 25.0, most: 300.0, step: 25.0 };

const SWITCH: Choices<bool> = Choices(&[
    Choice { value: false, written: "Off", shown: text!("Off") },
    Choice { value: true, written: "On", shown: text!("On") },
]);
const VOICE_CHATS: Choices<VoiceChat> = Choices(&[
    Choice { value: VoiceChat::Off, written: "Off", shown: text!("Off") },
    Choice { value: VoiceChat::PushToTalk, written: "Push to talk", shown: text!("Push to talk") },
    Choice { value: VoiceChat::VoiceActivated, written: "Voice-activated", shown: text!("Voice-activated") },
]);
const QUALITIES: Choices<QualityChoice> = Choices(&[
    Choice { value: QualityChoice::Auto, written: "Auto", shown: text!("Auto") },
    Choice { value: QualityChoice::Low, written: "Low", shown: text!("Low") },
    Choice { value: QualityChoice::High, written: "High", shown: text!("High") },
]);
const VIEWS: Choices<ViewChoice> = Choices(&[
    Choice { value: ViewChoice::Auto, written: "Auto", shown: text!("Auto") },
    Choice { value: ViewChoice::Chase, written: "Chase", shown: text!("Chase") },
]);
/// Frames a second.
const FRAME_CAPS: Choices<Option<u32>> = Choices(&[
    Choice { value: None, written: "Off", shown: text!("Off") },
    Choice { value: Some(30), written: "30", shown: text!("30") },
    Choice { value: Some(60), written: "60", shown: text!("60") },
    Choice { value: Some(120), written: "120", shown: text!("120") },
]);
const INVERSIONS: Choices<InvertLook> = Choices(&[
    Choice { value: InvertLook::Off, written: "Off", shown: text!("Off") },
    Choice { value: InvertLook::Vertical, written: "Vertical", shown: text!("Vertical") },
    Choice { value: InvertLook::Sideways, written: "Sideways", shown: text!("Sideways") },
    Choice { value: InvertLook::Both, written: "Both", shown: text!("Both") },
]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VoiceChat {
    Off,
    PushToTalk,
    VoiceActivated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QualityChoice {
    Auto,
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewChoice {
    /// One shared camera in an arena, and a chase camera each in a race.
    Auto,
    Chase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InvertLook {
    Off,
    Vertical,
    Sideways,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(pub f32);

impl Percent {
    /// As a share of 1.
    pub fn share(self) -> f32 {
        self.0 / 100.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metres(pub f32);

impl Setting {
    /// False for those of a feature that this build lacks.
    pub fn applies(self) -> bool {
        cfg!(feature = "voice") || !matches!(self, Self::VoiceVolume | Self::VoiceChat | Self::VoiceMarkers)
    }
}

impl Settings {
    /// As the player chooses it, so that it is saved.
    pub fn set(&mut self, value: SettingValue) {
        self.displaced[value.setting() as usize] = None;
        self.assign(value);
    }

    /// As the command line asks, for this run or until the player changes it. It is not saved.
    pub fn force(&mut self, value: SettingValue) {
        let setting = value.setting();
        self.displaced[setting as usize] = Some(self.saved(setting));
        self.assign(value);
    }

    /// The value that the file is to have.
    pub fn saved(&self, setting: Setting) -> SettingValue {
        self.displaced[setting as usize].unwrap_or(self.get(setting))
    }

    /// Choices go round, and numbers stop at their ends.
    pub fn step(&mut self, setting: Setting, steps: isize) {
        self.set(self.get(setting).stepped(steps));
    }

    pub fn effects_gain(&self) -> f32 {
        self.gain(self.effects_volume)
    }

    pub fn music_gain(&self) -> f32 {
        if self.play_music { self.gain(self.music_volume) } else { 0.0 }
    }

    pub fn voice_gain(&self) -> f32 {
        self.gain(self.voice_volume)
    }

    /// It is squared, so that equal steps sound about equal.
    fn gain(&self, volume: Percent) -> f32 {
        let share = self.volume.share() * volume.share();
        share * share
    }
}

struct Choice<T> {
    value: T,
    /// In the file, where it must never change.
    written: &'static str,
    shown: Text<'static>,
}

/// The range of a setting that is one of a few things.
struct Choices<T: 'static>(&'static [Choice<T>]);

impl<T: Copy + PartialEq> Choices<T> {
    fn index_of(&self, value: T) -> usize {
        self.0.iter().position(|choice| choice.value == value).expect("a setting holds one of its choices")
    }

    fn shown(&self, value: T) -> Text<'static> {
        self.0[self.index_of(value)].shown
    }

    fn written(&self, value: T) -> String {
        self.0[self.index_of(value)].written.into()
    }

    fn stepped(&self, value: T, steps: isize) -> T {
        let index = (self.index_of(value) as isize + steps).rem_euclid(self.0.len() as isize);
        self.0[index as usize].value
    }

    fn parse(&self, text: &str) -> Result<T, String> {
        let text = match text.to_lowercase().as_str() {
            "true" | "yes" => "on",
            "false" | "no" => "off",
            _ => text,
        };
        if let Some(choice) = self.0.iter().find(|choice| choice.written.eq_ignore_ascii_case(text)) {
            return Ok(choice.value);
        }
        let words: Vec<_> = self.0.iter().map(|choice| choice.written).collect();
        Err(words.join(", "))
    }
}

/// A number with a unit.
trait Quantity: Copy {
    /// What follows the number in the file.
    const WRITTEN_UNIT: &str;
    fn new(number: f32) -> Self;
    fn number(self) -> f32;
    fn shown(self) -> Text<'static>;
}

impl Quantity for Percent {
    const WRITTEN_UNIT: &str = "%";

    fn new(number: f32) -> Self {
        Self(number)
    }

    fn number(self) -> f32 {
        self.0
    }

    fn shown(self) -> Text<'static> {
        text!("{percent}%", percent = Filling::Exact(self.0))
    }
}

impl Quantity for Metres {
    const WRITTEN_UNIT: &str = " m";

    fn new(number: f32) -> Self {
        Self(number)
    }

    fn number(self) -> f32 {
        self.0
    }

    fn shown(self) -> Text<'static> {
        text!("{metres} m", metres = Filling::Exact(self.0))
    }
}

/// The range of a setting that is a [`Quantity`]. The file may hold a number between two steps.
struct Numbers {
    least: f32,
    most: f32,
    step: f32,
}

impl Numbers {
    fn shown(&self, value: impl Quantity) -> Text<'static> {
        value.shown()
    }

    fn written<Q: Quantity>(&self, value: Q) -> String {
        format!("{}{}", value.number(), Q::WRITTEN_UNIT)
    }

    fn stepped<Q: Quantity>(&self, value: Q, steps: isize) -> Q {
        let nearest_step = (value.number() / self.step).round();
        let number = (nearest_step + steps as f32) * self.step;
        Q::new(number.clamp(self.least, self.most))
    }

    fn parse<Q: Quantity>(&self, text: &str) -> Result<Q, String> {
        let digits = text.trim_end_matches(Q::WRITTEN_UNIT.trim()).trim();
        match digits.parse() {
            Ok(number) if (self.least..=self.most).contains(&number) => Ok(Q::new(number)),
            _ => Err(format!("{} to {}", self.least, self.most)),
        }
    }
}
