"""Makes empty libraries to link against in place of the system's SDL2 and udev: stub-libraries.py ZIG_TARGET FOLDER

So a cross build needs no copy of the other system. The SDL2 holds only what 2.0.10 had, which is all that some
handhelds have, and a call to anything newer fails to link.
"""

import re
import subprocess
import sys
from pathlib import Path

import crates

# SDL only ever appends to its table of functions.
FIRST_AFTER_2_0_10 = "SDL_Metal_CreateView"


def stub(name: str, soname: str, functions: list[str], zig_target: str, out: Path) -> None:
    source = out / f"{name}.c"
    source.write_text("".join(f"void {function}(void) {{}}\n" for function in sorted(set(functions))))
    flags = ["-target", zig_target, "-shared", "-nostdlib", f"-Wl,-soname,{soname}", "-o", f"{out}/lib{name}.so"]
    # On 32-bit ARM, unwind tables would make the library need symbols of its own.
    flags += ["-fno-unwind-tables", "-fno-asynchronous-unwind-tables"]
    subprocess.run([sys.executable, "-m", "ziglang", "cc", *flags, source], check=True)


def main(zig_target: str, out: Path) -> None:
    folders = {package["name"]: crates.folder(package) for package in crates.packages()}
    table = (folders["sdl2-sys"] / "SDL/src/dynapi/SDL_dynapi_procs.h").read_text()
    sdl = re.findall(r"^SDL_DYNAPI_PROC\([^,]+,(\w+)", table, re.MULTILINE)
    udev = re.findall(r"pub fn (udev_\w+)", (folders["libudev-sys"] / "src/lib.rs").read_text())
    out.mkdir(parents=True, exist_ok=True)
    stub("SDL2", "libSDL2-2.0.so.0", sdl[: sdl.index(FIRST_AFTER_2_0_10)], zig_target, out)
    stub("udev", "libudev.so.1", udev, zig_target, out)


main(sys.argv[1], Path(sys.argv[2]))
