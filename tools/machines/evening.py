"""A family's first evening with a party box. console.py runs this inside its virtual machine, as root."""

import fcntl
import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import kernel_pads
from evdev import UInput, ecodes
from kernel_pads import Pad

SERVICE = "beanfeast-party-box"
# Seconds. One frame on High can take many, where the emulator has to share its processor.
PATIENCE = 240
SAVES = Path("/home/player/.local/share/beanfeast")
REPORT = Path("/home/player/report.json")
DISPLAY_STATE = Path("/sys/kernel/debug/dri/0/state")
CONNECTOR = Path("/sys/class/drm/card0-Virtual-1")
TELEVISION_OFF = f"""\
[Unit]
Before={SERVICE}.service
[Service]
Type=oneshot
ExecStart=sh -c 'until grep -qs enabled {CONNECTOR}/enabled; do sleep 1; done; echo off >{CONNECTOR}/status'
[Install]
WantedBy=multi-user.target
"""
# From linux/kd.h.
KDGKBMODE, K_OFF = 0x4B44, 4


def run(command: str) -> str:
    return subprocess.run(command.split(), stdout=subprocess.PIPE, text=True, check=False).stdout.strip()


def fail(what: str) -> None:
    picture("failure")
    print(run("journalctl --boot --no-pager --identifier=beanfeast --grep ^beanfeast"))
    raise SystemExit(f"FAILED: {what}")


def expect(what: str, holds: Callable[[], object], seconds: float = PATIENCE) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            fail(what)
        time.sleep(0.3)
    print(f"{time.monotonic():4.0f} s  ok: {what}")


def picture(name: str) -> None:
    print(f"picture: {name}")
    time.sleep(1)


def game_id() -> int:
    """The game's process, or 0."""
    return int(run("pgrep --exact --newest beanfeast") or 0)


def saved(name: str) -> str:
    return (SAVES / name).read_text() if (SAVES / name).exists() else ""


def keyboard_is_off(console: str) -> bool:
    with open(console, "rb", opener=lambda path, flags: os.open(path, flags | os.O_NOCTTY)) as terminal:
        return fcntl.ioctl(terminal, KDGKBMODE, bytes(4))[0] == K_OFF


def frame_on_screen() -> str:
    """The number of the game's picture that is being shown, or nothing if the console's own is."""
    found = re.search(r"fb=(\d+)\s+allocated by = beanfeast", DISPLAY_STATE.read_text())
    return found[1] if found else ""


def screen_mode() -> tuple[int, ...]:
    """Its width, height and rate."""
    found = DISPLAY_STATE.exists() and re.search(r'mode: "(\d+)x(\d+)": (\d+)', DISPLAY_STATE.read_text())
    return tuple(map(int, found.groups())) if found else ()


def wait_frames(count: int) -> None:
    """An emulated CPU draws a few frames a second or fewer, so presses are spaced by frames."""
    deadline = time.monotonic() + PATIENCE
    last = frame_on_screen()
    while count > 0 and game_is_running():
        if time.monotonic() > deadline:
            fail("the game keeps drawing")
        time.sleep(0.04)
        frame = frame_on_screen()
        count -= bool(frame and frame != last)
        last = frame


def game_is_running() -> bool:
    """The first test is the cheap one, and fails only while the game has no window."""
    return "beanfeast" in DISPLAY_STATE.with_name("clients").read_text() or bool(game_id())


def tap(pad: Pad, parts: str) -> None:
    for part in parts.split():
        pad.set(part, True)
        pad.set(part, False)
        wait_frames(3)


def hold_briefly(pad: Pad, parts: str) -> None:
    """The wizard looks at what is held, and would miss a tap that is shorter than a frame."""
    for part in parts.split():
        for held in (True, False):
            pad.set(part, held)
            wait_frames(3)


def let_pads_arrive() -> None:
    run("udevadm settle")
    time.sleep(1)
    wait_frames(6)


def set_up() -> None:
    """Installs the game, tries it from a shell with no options, and turns the party box on."""
    subprocess.run(["useradd", "--create-home", "--groups=video,render,input,audio", "player"], check=True)
    subprocess.run(["dpkg", "--install", "/mnt/beanfeast.deb"], check=True, stdout=subprocess.DEVNULL)

    os.chown("/dev/tty9", int(run("id --user player")), -1)
    expect("there is a 4K screen", lambda: screen_mode()[:2] == (3840, 2160))
    as_player = "setsid --ctty setpriv --reuid=player --regid=player --init-groups --reset-env".split()
    with open("/dev/tty9", "rb") as terminal, open("/mnt/log.txt", "wb") as log:
        game = subprocess.Popen([*as_player, "beanfeast"], stdin=terminal, stderr=log)
    expect("with no options, it starts on the console", frame_on_screen)
    wait_frames(6)
    width, height, hertz = screen_mode()
    expect(
        f"it picks a mode that it can fill: {width}x{height} at {hertz} Hz", lambda: height <= 768 and hertz == 60, 0
    )
    picture("4k-television")
    expect("it has taken the console's keyboard", lambda: keyboard_is_off("/dev/tty9"))
    game.send_signal(signal.SIGABRT)
    game.wait()
    expect("a crash gives the keyboard back", lambda: not keyboard_is_off("/dev/tty9"), seconds=5)

    options = f"--preset classic --game red_light --rounds 1 --cpus 0 --seed 1 --report {REPORT}".split()
    subprocess.run([SERVICE, "on", *options], check=True, env=os.environ | {"SUDO_USER": "player"})
    Path("/etc/systemd/system/television-off.service").write_text(TELEVISION_OFF)
    run("systemctl --quiet enable television-off")


def switch_the_television_on() -> None:
    time.sleep(15)
    unit = run(f"systemctl show --property=ActiveState,NRestarts {SERVICE}").split()
    expect("with the screen off, the box waits", lambda: {"ActiveState=active", "NRestarts=0"} == {*unit}, seconds=0)
    expect("and the game has not started", lambda: not game_id(), seconds=0)
    (CONNECTOR / "status").write_text("detect")
    expect("it starts when the screen comes on", frame_on_screen)


def plug_in_a_hub() -> None:
    # With the game stopped, all four are news at once.
    os.kill(game_id(), signal.SIGSTOP)
    pads = [kernel_pads.xbox(motor=False) for _ in range(4)]
    run("udevadm settle")
    os.kill(game_id(), signal.SIGCONT)
    let_pads_arrive()
    for pad in pads:
        tap(pad, "a down down right")
    expect("four pads on a hub take four seats", lambda: saved("profiles.ron").count("name:") == 4)
    picture("hub")
    for pad in pads:
        pad.unplug()


def change_quality(pad: Pad) -> None:
    first_id = game_id()
    tap(pad, "up up up a" + " down" * 10)
    for step, quality in [("left", "High"), ("left", "Low")]:
        tap(pad, step)
        expect(f"Quality becomes {quality}", lambda: f"quality = {quality}" in saved("settings.txt"))
        wait_frames(3)
        expect("and the game draws on", lambda: frame_on_screen() and game_id() == first_id)
        picture(f"quality-{quality.lower()}")
    tap(pad, "b")


def survive_a_kill() -> None:
    first_id = game_id()
    os.kill(first_id, signal.SIGKILL)
    expect("after a kill it starts again", lambda: game_id() not in (0, first_id) and frame_on_screen())
    wait_frames(6)


def play_a_party(xbox: Pad, snes: Pad, unlisted: Pad) -> list[Pad]:
    tap(xbox, "a")
    tap(snes, "a")
    hold_briefly(unlisted, "a")
    picture("wizard")
    hold_briefly(unlisted, "a b start up down left right" + " a" * 9)
    expect("the wizard sets up an unlisted pad", lambda: ".layout = " in saved("settings.txt"))
    hold_briefly(unlisted, "a")
    late = kernel_pads.xbox(motor=True)
    let_pads_arrive()
    tap(late, "a")
    picture("menu")

    pads = [xbox, snes, unlisted, late]
    for pad in pads:
        tap(pad, "start")
    for pad in pads:
        pad.set("up", True)
    # Running on through the red light puts a bean out, which shakes its pad.
    expect("rumble reaches a pad through gilrs, and one through SDL", lambda: xbox.rumbled and unlisted.rumbled)
    picture("round")
    for pad in pads:
        pad.set("up", False)
    expect("the party has a winner", lambda: re.search(r"party_wins: ?1", saved("profiles.ron")), seconds=600)
    wait_frames(20)
    picture("podium")
    return pads


def quit_to_the_console(pads: list[Pad]) -> None:
    tap(pads[0], "start up a down a")
    expect("Quit leaves a login prompt", lambda: "login:" in Path("/dev/vcs1").read_text(errors="replace"))
    report = json.loads(REPORT.read_text())
    expect("it had reached the podium", lambda: report["now"]["phase"] == "podium", seconds=0)
    outcomes = [bean["outcome"] for bean in report["rounds"][0]["beans"]]
    expect("holding up, all four had run on through the red light", lambda: outcomes == ["out"] * 4, seconds=0)
    expect("the console is on the screen", lambda: "allocated by = [fbcon]" in DISPLAY_STATE.read_text(), seconds=20)
    keys = [ecodes.KEY_P, ecodes.KEY_I, ecodes.KEY_P]
    with UInput() as keyboard:
        run("udevadm settle")
        kernel_pads.type_keys(keyboard, keys)
        expect("the keyboard works there", lambda: "login: pip" in Path("/dev/vcs1").read_text(errors="replace"), 20)
    picture("console")


def party() -> None:
    run("modprobe uinput")
    switch_the_television_on()
    plug_in_a_hub()
    xbox, snes, unlisted = kernel_pads.xbox(motor=True), kernel_pads.snes_style(), kernel_pads.unlisted()
    let_pads_arrive()
    tap(xbox, "a")
    change_quality(xbox)
    survive_a_kill()
    quit_to_the_console(play_a_party(xbox, snes, unlisted))


if "evening=set-up" in Path("/proc/cmdline").read_text():
    set_up()
else:
    party()
print("passed")
