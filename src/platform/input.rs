//! What devices report, as plain data. Real pads and scripted ones meet here.

/// A key's place on the keyboard, as its USB usage number, whatever letter the layout gives it. Mouse buttons follow
/// the last key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u16);

/// Runs of usage numbers, named as on a QWERTY keyboard.
const KEY_NAMES: [(u16, &str); 2] = [
    (
        4,
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 Enter Esc Backspace Tab Space Minus \
         Equals LeftBracket RightBracket Backslash Hash Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 \
         F4 F5 F6 F7 F8 F9 F10 F11 F12 Print ScrollLock Break Insert Home PageUp Delete End PageDown Right Left Down \
         Up NumLock NumSlash NumStar NumMinus NumPlus NumEnter Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0 \
         NumDot Angle",
    ),
    (224, "LCtrl LShift LAlt LMeta RCtrl RShift RAlt RMeta LMouse MMouse RMouse"),
];

impl Key {
    pub const ONE: Self = Self(30);
    pub const ENTER: Self = Self(40);
    pub const ESCAPE: Self = Self(41);
    pub const BACKSPACE: Self = Self(42);
    pub const LEFT_MOUSE: Self = Self(232);
    pub const MIDDLE_MOUSE: Self = Self(233);
    pub const RIGHT_MOUSE: Self = Self(234);

    /// Every key that can be bound, with its name.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        KEY_NAMES.into_iter().flat_map(|(first, names)| (first..).map(Self).zip(names.split(' ')))
    }

    pub fn name(self) -> Option<&'static str> {
        Self::all().find(|&(key, _)| key == self).map(|(_, name)| name)
    }
}

/// Face buttons go by position, since makers disagree on the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    /// In order, and named as on an Xbox pad.
    pub const ALL: [(Self, &str); 14] = [
        (Self::South, "a"),
        (Self::East, "b"),
        (Self::West, "x"),
        (Self::North, "y"),
        (Self::LeftShoulder, "lb"),
        (Self::RightShoulder, "rb"),
        (Self::LeftTrigger, "lt"),
        (Self::RightTrigger, "rt"),
        (Self::Select, "select"),
        (Self::Start, "start"),
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Left, "left"),
        (Self::Right, "right"),
    ];

    pub fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

/// From -1 to 1; right and up are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    LeftX,
    LeftY,
    RightX,
    RightY,
}

impl Axis {
    pub const ALL: [(Self, &str); 4] =
        [(Self::LeftX, "leftx"), (Self::LeftY, "lefty"), (Self::RightX, "rightx"), (Self::RightY, "righty")];
}

/// Looks a word up in a table such as [`Button::ALL`], whatever its case.
pub fn named<T>(table: impl IntoIterator<Item = (T, &'static str)>, word: &str) -> Option<T> {
    table.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(item, _)| item)
}

/// Whose markings a pad's buttons carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Make {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// A kind of pad. Nothing tells two of one kind apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadModel {
    pub id: u32,
    /// Its id in the back end that is not reading it, under which bindings may have been saved.
    pub other_id: Option<u32>,
    pub make: Make,
    /// Whether the back end knows which button is which. If not, only [`PadEvent::Raw`] can be trusted.
    pub known: bool,
    /// It has no third face button.
    pub two_buttons: bool,
}

impl Default for PadModel {
    fn default() -> Self {
        Self::new("", &[])
    }
}

impl PadModel {
    /// `fingerprint` is whatever the back end tells kinds apart by.
    pub fn new(name: &str, fingerprint: &[u8]) -> Self {
        let name = name.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let make = if mentions(&["playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5"]) {
            Make::PlayStation
        } else if mentions(&["nintendo", "switch", "joy-con", "famicom", "snes"]) {
            Make::Nintendo
        } else {
            Make::Xbox
        };
        Self { id: fnv_1a(fingerprint), other_id: None, make, known: true, two_buttons: false }
    }
}

/// Bindings are saved under this hash, so it must never change.
fn fnv_1a(bytes: &[u8]) -> u32 {
    const BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}

/// A part of a pad as its driver numbers it, before any mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Raw {
    Switch(u32),
    Lever(u32),
}

pub type PadId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Plugged(PadModel),
    Unplugged,
    Button(Button, bool),
    Axis(Axis, f32),
    /// Comes as well as the two above.
    Raw(Raw, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Quit,
    Key(Key, bool),
    /// What the keyboard's layout has printed on a key.
    KeyCap(Key, char),
    Typed(char),
    /// In pixels; right and down are positive.
    MouseMoved {
        by: [f32; 2],
        to: [f32; 2],
    },
    /// Notches toward the player.
    Wheel(i32),
    Pad(PadId, PadEvent),
}
