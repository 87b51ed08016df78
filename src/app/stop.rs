//! How a command ends badly.

/// Why a command stopped, in one line for whoever typed it.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// A wrong flag or value.
    Usage(String),
    Failure(String),
}
