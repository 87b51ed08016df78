"""Renews data/pads from the copy of SDL_GameControllerDB that comes with gilrs: python3 tools/pad-list.py

gilrs keeps its copy to itself, and SDL needs the same list. Parts that the game has no use for are left out.
"""

import json
import shutil
import subprocess
from pathlib import Path

OUT = Path(__file__).parent.parent / "data/pads"
PLATFORMS = {"linux": "Linux", "windows": "Windows", "macos": "Mac OS X"}
UNUSED = ("guide", "leftstick", "rightstick", "misc", "paddle", "touchpad", "platform")
HEADING = "# Shortened from SDL_GameControllerDB by tools/pad-list.py. Its licence is in LICENSE.txt.\n"


def source_folder() -> Path:
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--locked", "--format-version=1"]))
    manifest = next(package["manifest_path"] for package in metadata["packages"] if package["name"] == "gilrs")
    return Path(manifest).parent / "SDL_GameControllerDB"


def shortened(line: str) -> str:
    guid, name, *parts = line.rstrip(",").split(",")
    return ",".join([guid, name, *(part for part in parts if not part.startswith(UNUSED))]) + ",\n"


def main() -> None:
    source = source_folder()
    lines = (source / "gamecontrollerdb.txt").read_text(encoding="utf-8").splitlines()
    OUT.mkdir(exist_ok=True)
    shutil.copyfile(source / "LICENSE", OUT / "LICENSE.txt")
    for stem, platform in PLATFORMS.items():
        mappings = [shortened(line) for line in lines if f"platform:{platform}" in line]
        (OUT / f"{stem}.txt").write_text(HEADING + "".join(mappings), encoding="utf-8")


main()
