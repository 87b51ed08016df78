"""Boots a virtual machine with a Linux console and no network, and has evening.py use it: console.py DEB

It boots twice from one disk: at a 4K television, and then at a screen small enough for an emulated CPU to draw.
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import debian

PACKAGES = (
    "linux-image-amd64 systemd-sysv udev kmod dbus libpam-systemd login passwd procps python3 python3-evdev "
    "libsdl2-2.0-0 libegl1 libgles2 libgl1-mesa-dri"
)
SECONDS_A_BOOT = 1800
# The kernel's command line says which part of the evening to play. The serial port carries what it prints.
UNIT = """\
[Unit]
After=multi-user.target
SuccessAction=reboot
FailureAction=poweroff

[Service]
ExecStartPre=mount -t 9p -o trans=virtio test /mnt
ExecStart=python3 -Bu /mnt/evening.py
StandardOutput=file:/dev/ttyS0

[Install]
WantedBy=multi-user.target
"""


def make_disk(root: Path, disk: Path) -> None:
    (root / "etc/systemd/system/evening.service").write_text(UNIT)
    subprocess.run(["systemctl", "--quiet", f"--root={root}", "enable", "evening"], check=True)
    subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", root, disk, "2G"], check=True, stdout=subprocess.DEVNULL)


def photograph(control: Path, picture: Path) -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(control))
        talk = connection.makefile("rw")
        for command, arguments in [
            ("qmp_capabilities", {}),
            ("screendump", {"filename": str(picture), "format": "png"}),
        ]:
            print(json.dumps({"execute": command, "arguments": arguments}), file=talk, flush=True)
            while not {"return", "error"} & json.loads(talk.readline()).keys():
                pass


def boot(root: Path, scratch: Path, shared: Path, screen: str, kernel_options: str) -> None:
    """Runs the machine until it reboots, and exits if its part of the evening did not pass."""
    control = scratch / "control"
    options = {
        "-accel": "tcg",
        "-cpu": "Nehalem",
        "-smp": "2",
        "-m": "1536",
        "-nic": "none",
        "-kernel": f"{root}/vmlinuz",
        "-initrd": f"{root}/initrd.img",
        "-append": f"root=/dev/vda rw quiet {kernel_options}",
        "-drive": f"file={scratch}/disk,format=raw,if=virtio,cache=unsafe",
        "-virtfs": f"local,path={shared},mount_tag=test,security_model=none",
        "-vga": "none",
        "-device": f"virtio-gpu-pci,{screen}",
        "-display": "none",
        "-serial": "stdio",
        "-qmp": f"unix:{control},server,nowait",
    }
    command = ["qemu-system-x86_64", "-no-reboot", *(word for option in options.items() for word in option)]
    passed = False
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace") as machine:
        deadline = threading.Timer(SECONDS_A_BOOT, machine.kill)
        deadline.start()
        for line in map(str.rstrip, machine.stdout or []):
            print(line, flush=True)
            passed |= line == "passed"
            if line.startswith("picture: "):
                photograph(control, shared / f"{line.split()[1]}.png")
        deadline.cancel()
    if not passed:
        sys.exit(f"The console test failed. Its pictures are in {shared}.")


def main(deb: Path) -> None:
    root = debian.system("console", "amd64", PACKAGES)
    shared = debian.empty_folder("console-run")
    shutil.copy(deb, shared / "beanfeast.deb")
    for script in ["evening.py", "kernel_pads.py"]:
        shutil.copy(Path(__file__).with_name(script), shared)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        make_disk(root, scratch / "disk")
        boot(root, scratch, shared, "xres=3840,yres=2160", "evening=set-up")
        boot(root, scratch, shared, "xres=480,yres=320", "evening=party")
    print(f"The console test passed. Its pictures are in {shared}.")


main(Path(sys.argv[1]))
