//! Everything that players read is a [`Text`]: a whole sentence with named blanks, which a language can reorder.

use std::fmt::{self, Display};

const MOST_BLANKS: usize = 3;

/// `text!("{count} left", count = 3)`.
#[macro_export]
macro_rules! text {
    ($sentence:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::game::present::text::Text::new($sentence)$(.with(stringify!($name), $value))*
    };
}

/// What fills a blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filling<'a> {
    Whole(i64),
    /// Written to one decimal place.
    Tenths(f32),
    /// As someone typed it, and so never translated.
    Name(&'a str),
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
    /// For a sentence from a table or a data file. One in the code is written with `text!`.
    pub const fn new(sentence: &'a str) -> Self {
        Self { sentence, blanks: [None; MOST_BLANKS] }
    }

    pub fn with(mut self, name: &'static str, filling: impl Into<Filling<'a>>) -> Self {
        let free = self.blanks.iter_mut().find(|blank| blank.is_none()).expect("a sentence has at most three blanks");
        *free = Some(Blank { name, filling: filling.into() });
        self
    }

    fn filling(&self, name: &str) -> Option<Filling<'a>> {
        self.blanks.iter().flatten().find(|blank| blank.name == name).map(|blank| blank.filling)
    }
}

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.sentence;
        while let Some((before, from_name)) = rest.split_once('{')
            && let Some((name, after)) = from_name.split_once('}')
        {
            out.write_str(before)?;
            match self.filling(name) {
                Some(Filling::Whole(number)) => write!(out, "{number}")?,
                Some(Filling::Tenths(number)) => write!(out, "{number:.1}")?,
                Some(Filling::Name(name)) => out.write_str(name)?,
                None => write!(out, "{{{name}}}")?,
            }
            rest = after;
        }
        out.write_str(rest)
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
        $crate::game::present::text::Notice::new($sentence)$(.with(stringify!($name), &$value))*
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

    pub fn text(&self) -> Text<'_> {
        self.blanks.iter().fold(Text::new(self.sentence), |text, (name, filling)| text.with(name, filling.as_str()))
    }
}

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
