//! What outlasts a show: people's profiles and lifetime totals, and the text that they are saved as.

pub mod profiles;
mod profiles_file;
mod ron_scan;
pub mod saved;
