//! Everything that players read is a [`Text`]: a whole sentence with named blanks, which a language can reorder.

use std::fmt::{self, Display, Write};

const MOST_BLANKS: usize = 4;

/// A sentence, and a value for each of its blanks.
///
/// ```
/// beanfeast::text!("{count} left", count = 3);
/// ```
///
/// It does not compile unless the blanks and the values have the same names.
///
/// ```compile_fail
/// beanfeast::text!("{count} left", number = 3);
/// ```
#[macro_export]
macro_rules! text {
    ($sentence:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::game::present::text::Text::new($crate::checked_sentence!($sentence $(, $name)*))
            $(.with(stringify!($name), $value))*
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! checked_sentence {
    ($sentence:literal $(, $name:ident)*) => {{
        const _: () = assert!(
            $crate::game::present::text::blanks_match($sentence, &[$(stringify!($name)),*]),
            "each blank needs one value of its name, each value needs a blank, and there may be four at most"
        );
        $sentence
    }};
}

/// Whether a sentence's blanks are these and no others. The macros ask while compiling, where there are no iterators.
pub const fn blanks_match(sentence: &str, names: &[&str]) -> bool {
    if names.len() > MOST_BLANKS {
        return false;
    }
    let mut is_used = [false; MOST_BLANKS];
    let mut used = 0;
    let mut rest = sentence.as_bytes();
    while let [letter, after @ ..] = rest {
        rest = after;
        if *letter != b'{' {
            continue;
        }
        let mut index = 0;
        while index < names.len() && !starts_with_name(rest, names[index].as_bytes()) {
            index += 1;
        }
        if index == names.len() {
            return false;
        }
        if !is_used[index] {
            is_used[index] = true;
            used += 1;
        }
    }
    used == names.len()
}

/// Whether the letters begin with the name and a closing brace.
const fn starts_with_name(letters: &[u8], name: &[u8]) -> bool {
    match (letters, name) {
        ([b'}', ..], []) => true,
        ([letter, letters @ ..], [wanted, name @ ..]) => *letter == *wanted && starts_with_name(letters, name),
        _ => false,
    }
}

/// What fills a blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filling<'a> {
    Whole(i64),
    /// With a leading zero if need be, as a clock's seconds are.
    TwoDigits(u64),
    /// Written to one decimal place.
    Tenths(f32),
    Hundredths(f32),
    /// With as many decimal places as it needs.
    Exact(f32),
    Letter(char),
    /// As someone typed it, and so never translated.
    Name(&'a str),
    /// A name that is given a capital.
    Capitalised(&'a str),
    /// Words that a language has its own way to say.
    Phrase(&'a Text<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Blank<'a> {
    name: &'static str,
    filling: Filling<'a>,
}

/// It is written out only when it is drawn, and allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    sentence: &'a str,
    blanks: [Option<Blank<'a>>; MOST_BLANKS],
}

impl<'a> Text<'a> {
    pub const EMPTY: Self = Self::new("");

    /// For a sentence from a table or a data file. One in the code is written with `text!`.
    pub const fn new(sentence: &'a str) -> Self {
        Self { sentence, blanks: [None; MOST_BLANKS] }
    }

    /// A name or a number on its own, which is not for translation.
    pub fn verbatim(filling: impl Into<Filling<'a>>) -> Self {
        text!("{verbatim}", verbatim = filling)
    }

    /// In English, with its blanks unfilled.
    pub fn sentence(&self) -> &'a str {
        self.sentence
    }

    pub fn with(mut self, name: &'static str, filling: impl Into<Filling<'a>>) -> Self {
        let free = self.blanks.iter_mut().find(|blank| blank.is_none()).expect("a sentence has at most four blanks");
        *free = Some(Blank { name, filling: filling.into() });
        self
    }

    fn filling(&self, name: &str) -> Option<Filling<'a>> {
        self.blanks.iter().flatten().find(|blank| blank.name == name).map(|blank| blank.filling)
    }

    /// The one place where a sentence becomes letters. What fills a blank is never searched for more blanks.
    pub fn spell(&self, out: &mut impl Write) -> fmt::Result {
        let mut rest = self.sentence;
        while let Some((before, from_name)) = rest.split_once('{')
            && let Some((name, after)) = from_name.split_once('}')
        {
            out.write_str(before)?;
            match self.filling(name) {
                Some(Filling::Whole(number)) => write!(out, "{number}")?,
                Some(Filling::TwoDigits(number)) => write!(out, "{number:02}")?,
                Some(Filling::Tenths(number)) => write!(out, "{number:.1}")?,
                Some(Filling::Hundredths(number)) => write!(out, "{number:.2}")?,
                Some(Filling::Exact(number)) => write!(out, "{number}")?,
                Some(Filling::Letter(letter)) => out.write_char(letter)?,
                Some(Filling::Name(name)) => out.write_str(name)?,
                Some(Filling::Capitalised(name)) => write_capitalised(out, name)?,
                Some(Filling::Phrase(phrase)) => phrase.spell(out)?,
                None => write!(out, "{{{name}}}")?,
            }
            rest = after;
        }
        out.write_str(rest)
    }
}

fn write_capitalised(out: &mut impl Write, name: &str) -> fmt::Result {
    let mut letters = name.chars();
    let Some(first) = letters.next() else { return Ok(()) };
    write!(out, "{}{}", first.to_uppercase(), letters.as_str())
}

/// In English, for logs.
impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.spell(out)
    }
}

/// 1st, 2nd, 3rd and so on.
pub fn ordinal(place: usize) -> Text<'static> {
    match (place % 10, place % 100) {
        (_, 11..=13) => text!("{place}th", place = place),
        (1, _) => text!("{place}st", place = place),
        (2, _) => text!("{place}nd", place = place),
        (3, _) => text!("{place}rd", place = place),
        _ => text!("{place}th", place = place),
    }
}

pub fn minutes_and_seconds(seconds: u64) -> Text<'static> {
    text!("{minutes}:{seconds}", minutes = seconds / 60, seconds = Filling::TwoDigits(seconds % 60))
}

/// The start of a name that may be too long to show.
pub fn first_letters(name: &str, most: usize) -> &str {
    match name.char_indices().nth(most) {
        Some((end, _)) => &name[..end],
        None => name,
    }
}

/// A [`Text`] that outlives the names in it, for news that is shown later.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    sentence: &'static str,
    blanks: Vec<(&'static str, String)>,
}

/// `notice!("{address} cannot be found", address = address)`.
#[macro_export]
macro_rules! notice {
    ($sentence:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::game::present::text::Notice::new($crate::checked_sentence!($sentence $(, $name)*))
            $(.with(stringify!($name), &$value))*
    };
}

impl Notice {
    pub fn new(sentence: &'static str) -> Self {
        Self { sentence, blanks: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, filling: &impl Display) -> Self {
        self.blanks.push((name, filling.to_string()));
        self
    }

    /// With a space for each line break, or other control character, in its blanks.
    pub fn on_one_line(mut self) -> Self {
        for (_, filling) in &mut self.blanks {
            *filling = filling.replace(char::is_control, " ");
        }
        self
    }

    pub fn text(&self) -> Text<'_> {
        let mut text = Text::new(self.sentence);
        for (name, filling) in &self.blanks {
            text = text.with(name, filling);
        }
        text
    }
}

/// In English, for logs.
impl Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Filling<'_> {
            fn from(number: $type) -> Self {
                Self::Whole(i64::try_from(number).unwrap_or(i64::MAX))
            }
        }
    )*};
}
whole_numbers!(u64, usize);

macro_rules! small_whole_numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Filling<'_> {
            fn from(number: $type) -> Self {
                Self::Whole(number.into())
            }
        }
    )*};
}
small_whole_numbers!(u8, i32, u32);

impl From<f32> for Filling<'_> {
    fn from(number: f32) -> Self {
        Self::Tenths(number)
    }
}

impl<'a> From<&'a str> for Filling<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for Filling<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<char> for Filling<'_> {
    fn from(letter: char) -> Self {
        Self::Letter(letter)
    }
}

impl<'a> From<&'a Text<'a>> for Filling<'a> {
    fn from(phrase: &'a Text<'a>) -> Self {
        Self::Phrase(phrase)
    }
}
