//! SDL's virtual pads, which gilrs cannot see. `make console-test` has the kernel's.
#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use crate::rig::{is_alone, scratch, test_window};
use beanfeast::platform::input::{Axis, Button, Event, PadEvent, Raw};
use beanfeast::platform::window::Window;
use sdl2::sys;
use std::time::Duration;

/// Swaps the bottom and right buttons, and has no third.
const MAPPING: &str = "default,Any,a:b1,b:b0,lefty:a1,righttrigger:a2,platform:Linux,";

fn listen(window: &mut Window, heard: &mut Vec<PadEvent>) {
    for event in window.poll() {
        if let Event::Pad(_, event) = event {
            heard.push(event);
        }
    }
}

fn attach() -> i32 {
    // SAFETY: SDL is running.
    unsafe { sys::SDL_JoystickAttachVirtual(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_UNKNOWN, 3, 4, 1) }
}

fn check_that_the_mapping_is_followed() {
    let mut window = test_window([64, 64]);
    let mut heard = Vec::new();
    let index = attach();
    listen(&mut window, &mut heard);
    // SAFETY: SDL is running, and the joystick is used only between its attaching and its detaching.
    unsafe {
        let joystick = sys::SDL_JoystickOpen(index);
        sys::SDL_JoystickSetVirtualButton(joystick, 1, 1);
        sys::SDL_JoystickSetVirtualAxis(joystick, 1, -i16::MAX);
        sys::SDL_JoystickSetVirtualAxis(joystick, 2, i16::MAX);
        sys::SDL_JoystickSetVirtualHat(joystick, 0, sys::SDL_HAT_LEFT as u8);
        listen(&mut window, &mut heard);
        sys::SDL_JoystickDetachVirtual(index);
        listen(&mut window, &mut heard);
    }
    assert!(matches!(heard[0], PadEvent::Plugged(model) if model.known && model.two_buttons), "{heard:?}");
    for event in [
        PadEvent::Button(Button::South, true),
        PadEvent::Raw(Raw::Switch(1), 1.0),
        PadEvent::Axis(Axis::LeftY, 1.0),
        PadEvent::Button(Button::RightTrigger, true),
        PadEvent::Raw(Raw::Lever(257), -1.0),
        PadEvent::Unplugged,
    ] {
        assert!(heard.contains(&event), "{event:?} in {heard:?}");
    }
}

#[test]
fn a_mapping_in_the_environment_is_followed() {
    if is_alone(&[("SDL_GAMECONTROLLERCONFIG", MAPPING)]) {
        check_that_the_mapping_is_followed();
    }
}

#[test]
fn so_is_one_in_a_file_that_the_environment_names() {
    let file = scratch("mappings").join("pads.txt");
    std::fs::write(&file, MAPPING).unwrap();
    // PortMaster's launcher leaves the other variable empty where it has only a file.
    if is_alone(&[("SDL_GAMECONTROLLERCONFIG_FILE", file.to_str().unwrap()), ("SDL_GAMECONTROLLERCONFIG", "")]) {
        check_that_the_mapping_is_followed();
    }
}

#[test]
fn four_pads_that_come_together_and_that_gilrs_misses_are_all_found() {
    if !is_alone(&[]) {
        return;
    }
    let mut window = test_window([64, 64]);
    let mut heard = Vec::new();
    listen(&mut window, &mut heard);
    heard.clear();
    for _ in 0..4 {
        assert!(attach() >= 0);
    }
    for _ in 0..20 {
        listen(&mut window, &mut heard);
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(heard.iter().filter(|event| matches!(event, PadEvent::Plugged(_))).count(), 4);
}
