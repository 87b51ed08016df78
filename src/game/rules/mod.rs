//! All that must agree between machines. Each folder imports only those listed before it.

pub mod base;

pub mod show;

pub mod records;

pub mod bean;

pub mod messages;

pub mod round;

pub mod room;

pub mod client;
