//! Picks the brackets and fields out of RON text that may be damaged anywhere.
//!
//! A parser stops at the first fault. This passes over it, and no value may run past the place where the next begins.

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Open,
    Close,
    /// The value is as written, with its quotes or square brackets.
    Field {
        name: &'a str,
        value: &'a str,
    },
    Junk(&'a str),
}

pub struct Scanner<'a> {
    rest: &'a str,
    /// False once it is known that no comment can be closed, so that each opening is not searched from again.
    has_comment_end: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, has_comment_end: true }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn length_before(&self, ends: &[char]) -> usize {
        self.rest.find(ends).unwrap_or(self.rest.len())
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with("//") {
                self.take(self.length_before(&['\n', '\r']));
            } else if self.rest.starts_with("/*") && self.has_comment_end {
                match self.rest.find("*/") {
                    Some(end) => _ = self.take(end + "*/".len()),
                    None => self.has_comment_end = false,
                }
            } else {
                return;
            }
        }
    }

    fn value(&mut self) -> &'a str {
        self.skip_blanks();
        let length = match self.rest.chars().next() {
            Some('"') => string_length(self.rest),
            Some('[') => {
                let end = self.length_before(&[']', '(', ')', ':', '"']);
                // A list of entries is not one value. Its brackets and fields come as tokens of their own.
                if self.rest[end..].starts_with(']') { end + 1 } else { 1 }
            }
            _ => self.length_before(&[',', '(', ')', '/', '\n', '\r']),
        };
        self.take(length).trim_end()
    }
}

/// Up to the closing quote or, if that is missing, the end of the line.
fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (index, letter) in text.char_indices().skip(1) {
        match letter {
            '\n' | '\r' => return index,
            '"' if !escaped => return index + 1,
            _ => escaped = letter == '\\' && !escaped,
        }
    }
    text.len()
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.skip_blanks();
            let first = self.rest.chars().next()?;
            if first == '"' {
                return Some(Token::Junk(self.take(string_length(self.rest))));
            }
            let word_length = self.rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let word = self.take(word_length.unwrap_or(self.rest.len()).max(first.len_utf8()));
            match word {
                "(" => return Some(Token::Open),
                ")" => return Some(Token::Close),
                "," | "[" | "]" => continue,
                _ => self.skip_blanks(),
            }
            if self.rest.starts_with(':') {
                self.take(1);
                return Some(Token::Field { name: word, value: self.value() });
            }
            // RON allows a struct's name before its bracket.
            if !self.rest.starts_with('(') {
                return Some(Token::Junk(word));
            }
        }
    }
}
