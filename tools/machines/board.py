"""Draws every game on Mesa's drivers for small boards' GPUs, and prints the shaders' sizes: board.py AARCH64_BINARY

The game runs under qemu with the hardware stubbed out. Shaders are compiled and draws are encoded as on the board, but
no pixel is drawn.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import debian
import dummy

PACKAGES = "mesa-drm-shim libsdl2-2.0-0 libegl1 libgles2 libgl1-mesa-dri libudev1"
# A driver may log a failure and tell GL nothing. The last is the game's own word that it fell back.
FAILURE = re.compile(
    r".*(fail(ed)? to|unsupported|exceeds? |not implemented|error|drawing more simply).*", re.IGNORECASE
)


@dataclass
class Board:
    name: str
    driver: str
    # Makes the driver report on each shader, and picks the model of GPU.
    environment: dict[str, str]


BOARDS = [
    Board("Pi 3", "vc4", {"VC4_DEBUG": "qpu"}),
    Board("Pi 4", "v3d", {"V3D_DEBUG": "shaderdb"}),
    Board("Mali-450", "lima", {"LIMA_DEBUG": "shaderdb"}),
    Board("Mali-G31", "panfrost", {"BIFROST_MESA_DEBUG": "shaderdb", "PAN_GPU_ID": "7093"}),
]


def run(root: Path, board: Board, command: list[str]) -> subprocess.CompletedProcess[str]:
    libraries = root / "usr/lib/aarch64-linux-gnu"
    environment = {
        "MESA_LOADER_DRIVER_OVERRIDE": board.driver,
        "MESA_SHADER_CACHE_DISABLE": "true",
        "__EGL_VENDOR_LIBRARY_DIRS": f"{root}/usr/share/glvnd/egl_vendor.d",
        "SDL_VIDEODRIVER": "offscreen",
        "SDL_AUDIODRIVER": "dummy",
    }
    emulator = ["qemu-aarch64", "-L", str(root)]
    emulator += ["-E", f"LD_LIBRARY_PATH={libraries}:{libraries}/pulseaudio"]
    emulator += ["-E", f"LD_PRELOAD={libraries}/lib{board.driver}_noop_drm_shim.so"]
    everything = os.environ | environment | board.environment
    return subprocess.run(emulator + command, env=everything, capture_output=True, text=True, timeout=600, check=False)


def shader_sizes(log: str) -> list[tuple[str, int]]:
    """Each shader's stage and instructions, in the order of compiling. The Pi 3's driver lists them, and others count."""
    listed = re.findall(r"^(\w+) prog \S+ QPU:\n((?:0x.*\n)+)", log, re.MULTILINE)
    counted = re.findall(r"(\w+) shader: (\d+) inst", log)
    sizes = [(stage, listing.count("\n")) for stage, listing in listed] + [(stage, int(n)) for stage, n in counted]
    return [(stage.removeprefix("MESA_SHADER_").lower(), size) for stage, size in sizes]


def check(root: Path, board: Board, game: str, data: Path) -> list[str]:
    """Returns what went wrong."""
    names = [line.split()[0] for line in run(root, board, [game, "games"]).stdout.splitlines()]
    common = [game, "--data-dir", str(data), "--players", "4", "--autopilot", "--skip", "12", "--quit-after", "1"]
    scenes = {name: ["--game", name] for name in names}
    scenes["half resolution"] = ["--resolution", "50"]
    scenes["a player's own character"] = ["--body", "dummy"]
    scenes["the same on high"] = ["--body", "dummy", "--quality", "high"]
    faults = [] if names else ["the game lists no minigames"]
    seen: set[tuple[str, int]] = set()
    print(f"{board.name} ({board.driver})")
    for scene, options in scenes.items():
        result = run(root, board, common + options)
        sizes = shader_sizes(result.stderr)
        faults += [f"{scene}: {failure[0]}" for failure in FAILURE.finditer(result.stderr)]
        if result.returncode != 0 or not sizes:
            faults.append(f"{scene}: exit status {result.returncode} after {len(sizes)} shaders")
        fresh = [f"{stage} {size}" for stage, size in dict.fromkeys(sizes) if (stage, size) not in seen]
        print(f"  {scene + ':':26}{', '.join(fresh) or 'no new shader'}", flush=True)
        seen.update(sizes)
    return [f"{board.name}, {fault}" for fault in faults]


def main(game: str) -> None:
    root = debian.system("board", "arm64", PACKAGES)
    data = debian.empty_folder("board-run")
    dummy.write(data / "characters/dummy.gltf")
    print("Instructions in each shader, under the first scene that needs it.")
    faults = [fault for board in BOARDS for fault in check(root, board, game, data)]
    sys.exit("\n".join(faults) or None)


main(sys.argv[1])
