//! Everything that is Beanfeast, with no input or output of its own. Each part imports only those listed before it.

pub mod rules;

pub mod present;

#[cfg(feature = "client")]
pub mod ui;

pub mod catalogue;
