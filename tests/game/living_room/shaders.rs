//! Drivers that cannot run one shader or another.
#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use crate::drawing::{skinned_ball, watch};
use crate::rig::{is_alone, one_game, test_window};
use beanfeast::game::rules::base::ticks;
use beanfeast::gfx::Quality;
use beanfeast::gfx::canvas::Canvas;
use beanfeast::gfx::renderer::{Renderer, Shading};
use beanfeast::platform::window::Window;
use std::cell::Cell;
use std::ffi::c_void;

const SIZE: [u32; 2] = [320, 180];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const INDEXES_JOINTS: &str = "joints[112]";

#[derive(Clone, Copy)]
enum Failure {
    Refused,
    Silent,
}

#[derive(Clone, Copy)]
struct Flaw {
    /// Vertex shaders that have all of these fail.
    words: &'static [&'static str],
    failure: Failure,
}

type ShaderSource = unsafe extern "system" fn(u32, i32, *const *const u8, *const i32);

thread_local! {
    static DRIVER: Cell<Option<(ShaderSource, Flaw)>> = const { Cell::new(None) };
}

unsafe extern "system" fn flawed_shader_source(shader: u32, _: i32, text: *const *const u8, length: *const i32) {
    let (real, Flaw { words, failure }) = DRIVER.get().unwrap();
    // SAFETY: glow passes one string and its length.
    unsafe {
        let source = std::str::from_utf8(std::slice::from_raw_parts(*text, *length as usize)).unwrap();
        let fails = source.contains("gl_Position") && words.iter().all(|word| source.contains(word));
        let source = match (fails, failure) {
            (true, Failure::Silent) => {
                source.replace("gl_Position = camera *", "gl_Position = vec4(9.0, 9.0, 9.0, 1.0) + 0.0 *")
            }
            (true, Failure::Refused) => "nonsense".into(),
            (false, _) => source.into(),
        };
        real(shader, 1, &source.as_ptr(), &(source.len() as i32));
    }
}

fn renderer_with(window: &Window, flaw: Flaw, quality: Quality) -> Result<Renderer, String> {
    // SAFETY: that is this function's signature.
    let real = unsafe { std::mem::transmute::<*const c_void, ShaderSource>(window.gl_function("glShaderSource")) };
    DRIVER.set(Some((real, flaw)));
    let loader =
        |name: &str| if name == "glShaderSource" { flawed_shader_source as *const _ } else { window.gl_function(name) };
    let mut renderer = Renderer::new(loader)?;
    renderer.set_quality(quality)?;
    Ok(renderer)
}

fn middle_of_a_skinned_ball(renderer: &mut Renderer) -> [u8; 3] {
    renderer.draw(SIZE, 1.0, &skinned_ball(SIZE, GREEN), &mut Canvas::default()).unwrap();
    let middle = (SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2) as usize * 3;
    renderer.read_pixels(SIZE)[middle..][..3].try_into().unwrap()
}

#[test]
fn a_shader_that_fails_aloud_or_in_silence_gives_way_to_the_next() {
    if !is_alone(&[]) {
        return;
    }
    let window = test_window(SIZE);
    for (failure, cause) in [(Failure::Refused, "does not compile"), (Failure::Silent, "draws nothing")] {
        for (words, shading) in [(&["HIGH 1"], Shading::ByVertex), (&[INDEXES_JOINTS], Shading::Plain)] {
            let mut renderer = renderer_with(&window, Flaw { words, failure }, Quality::High).unwrap();
            assert_eq!((renderer.shading(), renderer.quality()), (Some(shading), Quality::Low));
            assert!(renderer.setbacks[0].contains(cause), "{:?}", renderer.setbacks);
            assert_eq!(middle_of_a_skinned_ball(&mut renderer), GREEN[..3]);
            assert_eq!(renderer.error(), None);
        }
    }
    let hopeless = renderer_with(&window, Flaw { words: &["joints"], failure: Failure::Refused }, Quality::Low);
    assert!(hopeless.is_err_and(|cause| cause.contains("does not compile")));
}

#[test]
fn a_skinned_shader_that_fails_costs_only_skinned_models_their_highlights() {
    if !is_alone(&[]) {
        return;
    }
    let window = test_window(SIZE);
    let flaw = Flaw { words: &["#define SKINNED", INDEXES_JOINTS], failure: Failure::Refused };
    let mut renderer = renderer_with(&window, flaw, Quality::Low).unwrap();
    assert!(renderer.setbacks.is_empty());
    assert_eq!(middle_of_a_skinned_ball(&mut renderer), GREEN[..3]);
    assert_eq!((renderer.shading(), renderer.setbacks.len()), (Some(Shading::ByVertex), 1));
}

#[test]
fn the_plain_shader_draws_nearly_the_picture_that_low_does() {
    if !is_alone(&[]) {
        return;
    }
    let window = test_window(SIZE);
    let pictures = |words| {
        let mut renderer = renderer_with(&window, Flaw { words, failure: Failure::Refused }, Quality::Low).unwrap();
        let mut pictures = Vec::new();
        watch(one_game("sumo", 8), (4, &[]), (SIZE, Quality::Low), ticks(10.0), |scene, canvas| {
            renderer.draw(SIZE, 1.0, scene, canvas).unwrap();
            pictures.extend(renderer.read_pixels(SIZE));
        });
        pictures
    };
    let low = pictures(&["no such words"]);
    let plain = pictures(&[INDEXES_JOINTS]);
    let far_apart = low.iter().zip(&plain).filter(|(a, b)| a.abs_diff(**b) > 48).count();
    assert!(low != plain && far_apart < low.len() / 100, "{far_apart} of {}", low.len());
}
