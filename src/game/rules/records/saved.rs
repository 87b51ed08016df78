//! What the saved files have in common.

/// A file of junk has millions of faults, and a player can act on only a few.
const FAULTS_NAMED: usize = 3;
/// Characters of a wrong value that a message quotes.
const QUOTED: usize = 40;

pub trait SavedFile: Clone + Default {
    /// Takes whatever can be made out. A fault costs only the value or the entry that it is in.
    fn parse(text: &str) -> Result<Read<Self>, Unreadable>;

    fn to_text(&self) -> String;

    /// Another copy of the game has saved `theirs` since this one last had `before`. Keeps the changes of both.
    fn merged(&self, before: &Self, theirs: Self) -> Self;
}

#[derive(Debug, Default, PartialEq)]
pub struct Read<T> {
    pub contents: T,
    pub faults: Faults,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Newer { version: u32 },
    Damaged { cause: String },
}

/// What was wrong in a file, and has been passed over.
#[derive(Debug, Default, PartialEq)]
pub struct Faults {
    named: Vec<String>,
    count: usize,
}

impl Faults {
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.named.len() < FAULTS_NAMED {
            self.named.push(describe());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl std::fmt::Display for Faults {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.named.join("; "))?;
        match self.count - self.named.len() {
            0 => Ok(()),
            more => write!(out, "; and {more} more"),
        }
    }
}

/// In quotes, and short enough for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(QUOTED).collect::<String>())
}

/// Of one value in a merge: ours if we have changed it, and otherwise theirs.
pub fn newer<T: Clone + PartialEq>(before: &T, ours: &T, theirs: T) -> T {
    if ours == before { theirs } else { ours.clone() }
}
