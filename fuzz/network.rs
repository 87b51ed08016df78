//! `make fuzz`. The first byte picks the wire reader or the handshake.
#![no_main]

mod feed;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/party.rs"]
mod party;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [0, rest @ ..] => _ = feed::handshake(rest),
    [_, rest @ ..] => feed::wire(rest),
    [] => {}
});
