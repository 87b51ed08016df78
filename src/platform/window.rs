//! The window, and the events of every device.

pub use super::gl_window::{Wanted, WindowMode};

use super::gl_window::GlWindow;
use super::input::{Event, Key};
use super::pads::{self, Pads};
use sdl2::event::WindowEvent;
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton;
use std::ffi::c_void;

const USUAL_HERTZ: u32 = 60;

pub struct Window {
    /// None only after reopening has failed.
    surface: Option<GlWindow>,
    pub pads: Box<dyn Pads>,
    video: sdl2::VideoSubsystem,
    pub(super) sdl: sdl2::Sdl,
    pump: sdl2::EventPump,
    /// Both as of the last thing that happened to the window.
    refresh_rate: u32,
    hidden: bool,
    events: Vec<Event>,
}

impl Window {
    /// `want` is told whether this is a bare console, which has no desktop to put a window on.
    ///
    /// SDL's signal handlers are left on, because they give a console its keyboard back after a crash. Unless the
    /// program is watching for Ctrl-C already, that arrives as [`Event::Quit`].
    pub fn open(want: impl FnOnce(bool) -> Wanted) -> Result<Self, String> {
        const NO_DISPLAY: &str = "start from a desktop or a console with a screen, or use --headless";
        // The offscreen driver and GL-less ones have no use for a software framebuffer, and probing for one is slow.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        // Or Windows would stretch a small picture over a dense screen.
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        let sdl = sdl2::init()?;
        let video = sdl.video().map_err(|cause| format!("no display ({cause}): {NO_DISPLAY}"))?;
        if video.current_video_driver() == "offscreen" && std::env::var_os("SDL_VIDEODRIVER").is_none() {
            return Err(format!("no display was found: {NO_DISPLAY}"));
        }
        let wanted = want(video.current_video_driver().eq_ignore_ascii_case("kmsdrm"));
        let mut window = Self {
            surface: Some(GlWindow::create(&video, &wanted)?),
            pads: pads::open(&sdl)?,
            video,
            pump: sdl.event_pump()?,
            sdl,
            refresh_rate: USUAL_HERTZ,
            hidden: false,
            events: key_caps().collect(),
        };
        window.read_refresh_rate();
        Ok(window)
    }

    /// Only a new window can change its multisampling. Pads and sound carry on.
    pub fn reopen(&mut self, wanted: &Wanted) -> Result<(), String> {
        // A console can have only one at a time.
        self.surface = None;
        self.surface = Some(GlWindow::create(&self.video, wanted)?);
        self.hidden = false;
        self.read_refresh_rate();
        Ok(())
    }

    pub fn place(&mut self, placing: WindowMode) {
        if let Some(surface) = &mut self.surface {
            surface.place(placing);
        }
        self.read_refresh_rate();
    }

    fn read_refresh_rate(&mut self) {
        self.refresh_rate = self.surface.as_ref().and_then(GlWindow::mode).map_or(USUAL_HERTZ, |mode| mode.hertz);
    }

    pub fn driver(&self) -> &'static str {
        self.video.current_video_driver()
    }

    pub fn gl_function(&self, name: &str) -> *const c_void {
        self.video.gl_get_proc_address(name).cast()
    }

    pub fn size(&self) -> [u32; 2] {
        self.measure(sdl2::video::Window::size)
    }

    pub fn pixels(&self) -> [u32; 2] {
        self.measure(sdl2::video::Window::drawable_size)
    }

    fn measure(&self, ruler: fn(&sdl2::video::Window) -> (u32, u32)) -> [u32; 2] {
        let (width, height) = self.surface.as_ref().map_or((0, 0), |surface| ruler(&surface.window));
        [width.max(1), height.max(1)]
    }

    pub fn refresh_rate(&self) -> u32 {
        self.refresh_rate
    }

    /// Whether the system has said that nobody can see it.
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    pub fn present(&self) {
        if let Some(surface) = &self.surface {
            surface.window.gl_swap_window();
        }
    }

    /// While captured, the mouse never meets the screen's edge.
    pub fn set_mouse(&self, captured: bool, shown: bool) {
        let mouse = self.sdl.mouse();
        if mouse.relative_mouse_mode() != captured {
            mouse.set_relative_mouse_mode(captured);
        }
        if mouse.is_cursor_showing() != shown {
            mouse.show_cursor(shown);
        }
    }

    /// Everything that has happened since the last call.
    pub fn poll(&mut self) -> impl Iterator<Item = Event> {
        use sdl2::event::Event::*;
        let density = self.pixels()[0] as f32 / self.size()[0] as f32;
        let click = |button, down| match button {
            MouseButton::Left => Some(Event::Key(Key::LEFT_MOUSE, down)),
            MouseButton::Middle => Some(Event::Key(Key::MIDDLE_MOUSE, down)),
            MouseButton::Right => Some(Event::Key(Key::RIGHT_MOUSE, down)),
            _ => None,
        };
        while let Some(event) = self.pump.poll_event() {
            let events = &mut self.events;
            match event {
                Window { window_id, win_event, .. } => self.follow_window(window_id, win_event),
                Quit { .. } => events.push(Event::Quit),
                KeyDown { scancode: Some(code), repeat: false, .. } => events.push(Event::Key(Key(code as u16), true)),
                KeyUp { scancode: Some(code), .. } => events.push(Event::Key(Key(code as u16), false)),
                Unknown { type_, .. } if type_ == sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED as u32 => {
                    events.extend(key_caps())
                }
                TextInput { text, .. } => events.extend(text.chars().map(Event::Typed)),
                MouseButtonDown { mouse_btn, .. } => events.extend(click(mouse_btn, true)),
                MouseButtonUp { mouse_btn, .. } => events.extend(click(mouse_btn, false)),
                MouseWheel { y, .. } => events.push(Event::Wheel(-y)),
                MouseMotion { x, y, xrel, yrel, .. } => events.push(Event::MouseMoved {
                    by: [xrel as f32, yrel as f32],
                    to: [x as f32 * density, y as f32 * density],
                }),
                other => self.pads.translate(&other, events),
            }
        }
        self.pads.poll(&mut self.events);
        self.events.drain(..)
    }

    fn follow_window(&mut self, id: u32, event: WindowEvent) {
        // The last words of a window that has been replaced are not about this one.
        let Some(surface) = self.surface.as_ref().filter(|surface| surface.window.id() == id) else { return };
        match event {
            WindowEvent::Hidden | WindowEvent::Minimized => self.hidden = true,
            WindowEvent::Shown | WindowEvent::Restored | WindowEvent::Maximized => self.hidden = false,
            // Some desktops do not say that a window is covered, and give it one vsync a second.
            WindowEvent::FocusLost => surface.set_vsync(false),
            WindowEvent::FocusGained => {
                surface.set_vsync(true);
                self.hidden = false;
            }
            _ => {}
        }
        self.read_refresh_rate();
    }
}

fn key_caps() -> impl Iterator<Item = Event> {
    Key::all().filter_map(|(key, _)| {
        let code = Keycode::from_scancode(Scancode::from_i32(key.0.into())?)?.into_i32();
        let cap = char::from_u32(code as u32).filter(|cap| !cap.is_control() && *cap != ' ')?;
        Some(Event::KeyCap(key, cap))
    })
}
