"""Pads made through uinput, with the ids, buttons and axes that the kernel gives real ones."""

import threading
from dataclasses import dataclass

from evdev import AbsInfo, UInput
from evdev import ecodes as e


@dataclass
class Part:
    """What the kernel reports while it is held, and once it is let go."""

    kind: int
    code: int
    held: int = 1
    free: int = 0


def button(code: int) -> Part:
    return Part(e.EV_KEY, code)


def cross(across: int, down: int, least: int, middle: int, most: int) -> dict[str, Part]:
    """A D-pad that is two axes."""
    ways = {"up": (down, least), "down": (down, most), "left": (across, least), "right": (across, most)}
    return {way: Part(e.EV_ABS, axis, value, middle) for way, (axis, value) in ways.items()}


class Pad:
    def __init__(self, name: str, usb: tuple[int, int, int], abilities: dict[int, object], parts: dict[str, Part]):
        self.name = name
        self.parts = parts
        self.rumbled = False
        self.device = UInput(abilities, name, *usb, e.BUS_USB)
        if e.EV_FF in abilities:
            threading.Thread(target=self.be_a_motor, daemon=True).start()

    def set(self, name: str, held: bool) -> None:
        part = self.parts[name]
        self.device.write(part.kind, part.code, part.held if held else part.free)
        self.device.syn()

    def unplug(self) -> None:
        self.device.close()

    def be_a_motor(self) -> None:
        """Takes the effects that are uploaded, and notes when one that has any strength is played."""
        strengths: dict[int, int] = {}
        for event in self.device.read_loop():
            if (event.type, event.code) == (e.EV_UINPUT, e.UI_FF_UPLOAD):
                upload = self.device.begin_upload(event.value)
                strengths[upload.effect.id] = upload.effect.u.ff_rumble_effect.strong_magnitude
                upload.retval = 0
                self.device.end_upload(upload)
            elif (event.type, event.code) == (e.EV_UINPUT, e.UI_FF_ERASE):
                erase = self.device.begin_erase(event.value)
                erase.retval = 0
                self.device.end_erase(erase)
            elif event.type == e.EV_FF and event.value and strengths.get(event.code):
                self.rumbled = True


MOTOR = [e.FF_RUMBLE, e.FF_PERIODIC, e.FF_SQUARE, e.FF_TRIANGLE, e.FF_SINE, e.FF_GAIN]
BYTE_AXES = [(axis, AbsInfo(127, 0, 255, 0, 15, 0)) for axis in (e.ABS_X, e.ABS_Y)]
HAT = [(axis, AbsInfo(0, -1, 1, 0, 0, 0)) for axis in (e.ABS_HAT0X, e.ABS_HAT0Y)]
HAT_PARTS = cross(e.ABS_HAT0X, e.ABS_HAT0Y, -1, 0, 1)


def xbox(motor: bool) -> Pad:
    sticks = [(axis, AbsInfo(0, -32768, 32767, 16, 128, 0)) for axis in (e.ABS_X, e.ABS_Y, e.ABS_RX, e.ABS_RY)]
    triggers = [(axis, AbsInfo(0, 0, 255, 0, 0, 0)) for axis in (e.ABS_Z, e.ABS_RZ)]
    buttons = [e.BTN_A, e.BTN_B, e.BTN_X, e.BTN_Y, e.BTN_TL, e.BTN_TR, e.BTN_SELECT, e.BTN_START, e.BTN_MODE]
    abilities: dict[int, object] = {e.EV_KEY: [*buttons, e.BTN_THUMBL, e.BTN_THUMBR], e.EV_ABS: sticks + triggers + HAT}
    if motor:
        abilities[e.EV_FF] = MOTOR
    parts = {"a": button(e.BTN_A), "b": button(e.BTN_B), "start": button(e.BTN_START), **HAT_PARTS}
    return Pad("Microsoft X-Box 360 pad", (0x045E, 0x028E, 0x0114), abilities, parts)


def snes_style() -> Pad:
    abilities: dict[int, object] = {e.EV_KEY: range(e.BTN_TRIGGER, e.BTN_TRIGGER + 10), e.EV_ABS: BYTE_AXES}
    parts = {"a": button(e.BTN_TRIGGER + 2), "start": button(e.BTN_TRIGGER + 9), **cross(e.ABS_X, e.ABS_Y, 0, 127, 255)}
    return Pad("USB gamepad", (0x081F, 0xE401, 0x0110), abilities, parts)


def unlisted() -> Pad:
    buttons = range(e.BTN_TRIGGER, e.BTN_TRIGGER + 8)
    abilities: dict[int, object] = {e.EV_KEY: buttons, e.EV_ABS: BYTE_AXES + HAT, e.EV_FF: MOTOR}
    parts = {"a": button(buttons[5]), "b": button(buttons[3]), "start": button(buttons[0]), **HAT_PARTS}
    return Pad("Market stall pad", (0x1234, 0x5678, 0x0110), abilities, parts)


def type_keys(keyboard: UInput, keys: list[int]) -> None:
    for key in keys:
        for value in (1, 0):
            keyboard.write(e.EV_KEY, key, value)
            keyboard.syn()
