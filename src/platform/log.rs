//! The log, which is standard error.

use std::io::Write;

/// Writes one line to the log, whatever a file or a peer has put in it. A log that cannot be written is no cause to stop.
pub fn log(text: &str) {
    writeln!(std::io::stderr(), "beanfeast: {}", text.replace(char::is_control, " ")).ok();
}
