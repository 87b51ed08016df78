//! SDL's window together with its OpenGL context, and how the two are put on a screen.

use super::display::{ScreenMode, choose_mode};
use sdl2::VideoSubsystem;
use sdl2::video::{DisplayMode, FullscreenType, GLContext, GLProfile, SwapInterval};

/// Samples to a pixel, when multisampled.
const SAMPLES: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub title: &'static str,
    pub size: [u32; 2],
    pub placing: WindowMode,
    pub multisampled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WindowMode {
    Windowed,
    /// In a smooth mode of no more than so many pixels, if the screen has one.
    Fullscreen {
        most_pixels: u32,
    },
}

pub(super) struct GlWindow {
    // Dropped first, while its window still exists.
    _context: GLContext,
    pub window: sdl2::video::Window,
}

impl GlWindow {
    pub fn create(video: &VideoSubsystem, wanted: &Wanted) -> Result<Self, String> {
        let samples = if wanted.multisampled { SAMPLES } else { 0 };
        let mut surface = Self::attempt(video, wanted, GLProfile::GLES, samples)
            .or_else(|_| Self::attempt(video, wanted, GLProfile::GLES, 0))
            .or_else(|_| Self::attempt(video, wanted, GLProfile::Compatibility, samples))
            .or_else(|_| Self::attempt(video, wanted, GLProfile::Compatibility, 0))
            .map_err(|cause| {
                format!(
                    "OpenGL ES 2.0 and OpenGL 2.1 are both missing ({cause}): install the graphics driver, such as Mesa"
                )
            })?;
        surface.place(wanted.placing);
        surface.set_vsync(true);
        Ok(surface)
    }

    fn attempt(video: &VideoSubsystem, wanted: &Wanted, profile: GLProfile, samples: u8) -> Result<Self, String> {
        let attributes = video.gl_attr();
        attributes.set_context_profile(profile);
        attributes.set_context_version(2, if profile == GLProfile::GLES { 0 } else { 1 });
        attributes.set_red_size(8);
        attributes.set_green_size(8);
        attributes.set_blue_size(8);
        attributes.set_depth_size(24);
        attributes.set_multisample_buffers(samples.min(1));
        attributes.set_multisample_samples(samples);
        let [width, height] = wanted.size;
        let mut builder = video.window(wanted.title, width, height);
        builder.opengl().resizable().allow_highdpi().position_centered();
        let window = builder.build().map_err(|cause| cause.to_string())?;
        Ok(Self { _context: window.gl_create_context()?, window })
    }

    /// A screen that cannot do it stays as it is.
    pub fn place(&mut self, placing: WindowMode) {
        // A new mode takes effect only on entering full screen.
        self.window.set_fullscreen(FullscreenType::Off).ok();
        let WindowMode::Fullscreen { most_pixels } = placing else { return };
        if let Some(mode) = self.other_mode(most_pixels)
            && self.set_mode(mode)
            && self.window.set_fullscreen(FullscreenType::True).is_ok()
        {
            return;
        }
        self.window.set_fullscreen(FullscreenType::Desktop).ok();
    }

    /// The sdl2 crate's own `set_display_mode` hands SDL a pointer to a value that has already been dropped.
    #[allow(unsafe_code)]
    fn set_mode(&mut self, DisplayMode { format, w, h, refresh_rate }: DisplayMode) -> bool {
        let driverdata = std::ptr::null_mut();
        let mode = sdl2::sys::SDL_DisplayMode { format: format as u32, w, h, refresh_rate, driverdata };
        // SAFETY: the window is alive, and SDL copies the mode before it returns.
        unsafe { sdl2::sys::SDL_SetWindowDisplayMode(self.window.raw(), &mode) == 0 }
    }

    /// None if the screen's usual mode is the best that it has.
    fn other_mode(&self, most_pixels: u32) -> Option<DisplayMode> {
        let video = self.window.subsystem();
        let display = self.window.display_index().ok()?;
        let usual = mode_of(&video.desktop_display_mode(display).ok()?);
        let count = video.num_display_modes(display).ok()?;
        let offered: Vec<_> = (0..count).filter_map(|index| video.display_mode(display, index).ok()).collect();
        let best = choose_mode(usual, &offered.iter().map(mode_of).collect::<Vec<_>>(), most_pixels);
        if best == usual {
            return None;
        }
        offered.into_iter().find(|mode| mode_of(mode) == best)
    }

    /// The mode that its screen is in now.
    pub fn mode(&self) -> Option<ScreenMode> {
        let display = self.window.display_index().ok()?;
        Some(mode_of(&self.window.subsystem().current_display_mode(display).ok()?))
    }

    /// Without vsync the loop paces itself.
    pub fn set_vsync(&self, on: bool) {
        let interval = if on { SwapInterval::VSync } else { SwapInterval::Immediate };
        self.window.subsystem().gl_set_swap_interval(interval).ok();
    }
}

fn mode_of(mode: &DisplayMode) -> ScreenMode {
    ScreenMode::new(mode.w as u32, mode.h as u32, mode.refresh_rate as u32)
}
