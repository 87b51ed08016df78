//! A microphone, read from the main loop. SDL's safe wrapper can only capture through a callback.
#![allow(unsafe_code)]

use super::window::Window;
use sdl2::{AudioSubsystem, sys};
use std::ffi::CString;

pub struct Microphone {
    device: sys::SDL_AudioDeviceID,
    _audio: AudioSubsystem,
}

impl Microphone {
    /// Samples that the device hands over at a time. It divides a packet's worth, so no packet waits for more.
    pub const PERIOD: usize = 64;

    /// Listing them opens none.
    pub fn names(window: &Window) -> Vec<String> {
        let Ok(audio) = window.sdl.audio() else { return Vec::new() };
        (0..audio.num_audio_capture_devices().unwrap_or(0))
            .filter_map(|index| audio.audio_capture_device_name(index).ok())
            .collect()
    }

    /// Mono, and with no name the system's own choice.
    pub fn open(window: &Window, name: Option<&str>, rate: u32) -> Result<Self, String> {
        let audio = window.sdl.audio()?;
        let name = name.and_then(|name| CString::new(name).ok());
        let name_pointer = name.as_ref().map_or(std::ptr::null(), |name| name.as_ptr());
        const CAPTURE: i32 = 1;
        const NO_CHANGES: i32 = 0;
        // SAFETY: zeroes are a valid specification, and it and the name outlive the call.
        let device = unsafe {
            let freq = rate as i32;
            let format = sys::AUDIO_S16SYS as u16;
            let samples = Self::PERIOD as u16;
            let wanted = sys::SDL_AudioSpec { freq, format, channels: 1, samples, ..std::mem::zeroed() };
            sys::SDL_OpenAudioDevice(name_pointer, CAPTURE, &wanted, std::ptr::null_mut(), NO_CHANGES)
        };
        if device == 0 {
            return Err(sdl2::get_error());
        }
        // SAFETY: the device is open from here until it is dropped.
        unsafe { sys::SDL_PauseAudioDevice(device, 0) };
        Ok(Self { device, _audio: audio })
    }

    pub fn is_lost(&self) -> bool {
        // SAFETY: the device is open.
        unsafe { sys::SDL_GetAudioDeviceStatus(self.device) == sys::SDL_AudioStatus::SDL_AUDIO_STOPPED }
    }

    /// What has been heard since the last call. If that does not fit there has been a stall, and all of it is dropped.
    pub fn read<'a>(&mut self, buffer: &'a mut [i16]) -> &'a [i16] {
        // SAFETY: the device is open, and SDL writes no more bytes than it is told that the buffer has.
        let bytes =
            unsafe { sys::SDL_DequeueAudio(self.device, buffer.as_mut_ptr().cast(), size_of_val(buffer) as u32) };
        if bytes as usize == size_of_val(buffer) {
            // SAFETY: the device is open.
            unsafe { sys::SDL_ClearQueuedAudio(self.device) };
            return &[];
        }
        &buffer[..bytes as usize / size_of::<i16>()]
    }
}

impl Drop for Microphone {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is never used again.
        unsafe { sys::SDL_CloseAudioDevice(self.device) };
    }
}
