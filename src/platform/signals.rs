//! Lets Ctrl-C, SIGTERM and a closed terminal end the program in good order.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGTERM: c_int = 15;
const SIG_IGN: usize = 1;

// A signal handler can reach nothing but a static.
static ASKED: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn signal(number: c_int, handler: usize) -> usize;
}

pub struct Interrupts(());

impl Interrupts {
    pub fn watch() -> Self {
        extern "C" fn note(_: c_int) {
            ASKED.store(true, Ordering::Relaxed);
        }
        let handler = note as extern "C" fn(c_int) as usize;
        // SAFETY: `signal` is standard C, and the handler does nothing but store to an atomic.
        unsafe {
            signal(SIGINT, handler);
            signal(SIGTERM, handler);
            // Under `nohup` it is ignored, and must stay so.
            if cfg!(unix) && signal(SIGHUP, SIG_IGN) != SIG_IGN {
                signal(SIGHUP, handler);
            }
        }
        Self(())
    }

    pub fn asked_to_stop(&self) -> bool {
        ASKED.load(Ordering::Relaxed)
    }
}
