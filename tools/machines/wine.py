"""Runs the Windows build under Wine against the Linux one: wine.py WINDOWS_EXE LINUX_BINARY

Both run inside a Debian 13 system whose only network is loopback.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import debian

PACKAGES = "wine wine64 xvfb xauth libgl1 libegl1 libgl1-mesa-dri libgles2 libsdl2-2.0-0 iproute2 python3"
WINDOWS, LINUX = ["wine", "beanfeast.exe"], ["./beanfeast"]
SECONDS_A_STEP = 300
# In namespaces of its own, so that its mounts and any stray process go when it does.
# The shell stays as process 1, because xvfb-run cannot be that.
ENTER = """
mount --rbind /dev "$1/dev"
mount -t proc proc "$1/proc"
mount --bind "$2" "$1/mnt"
ip link set lo up
chroot "$1" env -i -C /mnt PATH=/usr/bin HOME=/root WINEDEBUG=-all SDL_AUDIODRIVER=dummy \
    xvfb-run --auto-servernum python3 -Bu wine.py --inside
exit
"""


def output(command: list[str]) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=SECONDS_A_STEP, check=True).stdout


def compare_simulations() -> None:
    games = [line.split()[0] for line in output([*LINUX, "games"]).splitlines()]
    if not games:
        sys.exit("The game lists no minigames.")
    for game in games:
        options = ["sim", "--game", game, "--seed", "7", "--cpus", "12"]
        windows, linux = (json.loads(output(build + options))["hash"] for build in (WINDOWS, LINUX))
        print(f"{game:14}{windows} on Windows, {linux} on Linux")
        if windows != linux:
            sys.exit("The two builds play by different rules.")


def play_online(windows_hosts: bool, address: str) -> None:
    """One round, which the Windows build draws."""
    hosting = "--host 7326 --wait-for 2 --game tug --rounds 1 --cpus 2"
    joining = f"--join {address}:7326"
    roles = {"windows": hosting if windows_hosts else joining, "linux": joining if windows_hosts else hosting}
    name = "windows-hosts" if windows_hosts else "windows-joins"
    shown = {"windows": f"--size 640x360 --screenshot {name}.png", "linux": "--headless"}
    running = []
    for system in ["windows", "linux"] if windows_hosts else ["linux", "windows"]:
        options = f"{roles[system]} {shown[system]} --autopilot --once --data-dir {system} --report {system}.json"
        running.append(subprocess.Popen((WINDOWS if system == "windows" else LINUX) + options.split()))
        subprocess.run(
            ["timeout", "60", "sh", "-c", "until ss -Hlun sport = 7326 | grep -q .; do sleep 0.2; done"], check=True
        )
    if any(process.wait(SECONDS_A_STEP) != 0 for process in running):
        sys.exit("One of the two failed.")
    windows, linux = (read_report(system) for system in ("windows", "linux"))
    people = [standing for standing in windows["standings"] if standing["difficulty"] == "human"]
    agree = all(windows[field] == linux[field] for field in ("rounds", "standings"))
    if len(windows["rounds"]) != 1 or len(people) != 2 or not agree:
        sys.exit(f"They did not play one round together:\n{windows}\n{linux}")
    print(f"{name}, at {address}: both have the same results")


def read_report(system: str) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(Path(f"{system}.json").read_text())
    return report


def test_inside() -> None:
    subprocess.run(["wineboot", "--init"], timeout=SECONDS_A_STEP, check=True, capture_output=True)
    compare_simulations()
    play_online(windows_hosts=False, address="[::1]")
    play_online(windows_hosts=True, address="127.0.0.1")
    play_online(windows_hosts=True, address="[::1]")


def main(windows_exe: str, linux_binary: str) -> None:
    root = debian.system("wine", "amd64", PACKAGES)
    folder = debian.empty_folder("wine-run")
    for file in [windows_exe, linux_binary, __file__, debian.__file__]:
        shutil.copy(file, folder)
    namespaces = ["unshare", "--net", "--mount", "--pid", "--kill-child"]
    status = subprocess.run([*namespaces, "sh", "-ec", ENTER, "sh", root, folder], check=False).returncode
    print(f"The Wine test {'failed' if status else 'passed'}. Its pictures are in {folder}.")
    sys.exit(status)


if sys.argv[1:] == ["--inside"]:
    test_inside()
else:
    main(*sys.argv[1:])
