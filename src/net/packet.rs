//! What a datagram's first byte says it is, and what a sealed one's does.

pub const NOISE: &str = "Noise_NN_25519_ChaChaPoly_BLAKE2s";
pub const NONCE: usize = 8;
pub const COOKIE: usize = 16;
/// A hello is padded to this, which no reply to it exceeds.
pub const HELLO_SIZE: usize = 96;
pub const LONGEST_VERSION: usize = 64;

pub mod outer {
    /// A nonce and a version, answered by the nonce and either a cookie or the listener's version.
    pub const HELLO: u8 = 0xb1;
    pub const COOKIE: u8 = 0xb2;
    pub const OTHER_VERSION: u8 = 0xb3;
    /// The cookie and Noise's first message, answered by its second.
    pub const KNOCK: u8 = 0xb4;
    pub const ANSWER: u8 = 0xb5;
    pub const SEALED: u8 = 0xb6;
}

pub mod inner {
    pub const REQUEST: u8 = 1;
    pub const ADMITTED: u8 = 2;
    pub const DECLINED: u8 = 3;
    pub const DATA: u8 = 4;
    pub const GOODBYE: u8 = 5;
    pub const EXPELLED: u8 = 6;
    /// Outside laminar, and so never sent again.
    pub const LOOSE: u8 = 7;
}

pub fn noise(version: &str) -> snow::Builder<'_> {
    let builder = snow::Builder::new(NOISE.parse().expect("the pattern is a standard one"));
    builder.prologue(version.as_bytes()).expect("it is set once")
}
