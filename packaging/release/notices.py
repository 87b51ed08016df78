"""Writes the licence notices of one build to a flat folder: notices.py FOLDER TARGET [CARGO FEATURE OPTIONS]"""

import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import crates
import ziglang

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
NOT_BUILT = re.compile(r"test|example|bench|xcode", re.IGNORECASE)
RUST_DOCS = Path(subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()) / "share/doc/rust"
ZIG = Path(ziglang.__file__).parent


def texts(package: dict[str, Any]) -> list[Path]:
    """The crate's own, and those of the C libraries and data inside it."""
    root = crates.folder(package)
    files = [
        path
        for path in sorted(root.rglob("*"))
        if path.is_file() and NOTICE.match(path.name) and not NOT_BUILT.search(str(path.relative_to(root)))
    ]
    if any(path.parent == root for path in files):
        return files
    standard = [name for name in ("MIT", "Apache-2.0") if name in package["license"]]
    if not standard:
        sys.exit(f"{package['name']} has no licence file, and there is no standard text for {package['license']}")
    return files + [RUST_DOCS / "licenses" / f"{name}.txt" for name in standard]


def libraries(packages: list[dict[str, Any]]) -> str:
    """An index, then each distinct text once."""
    index = ["Beanfeast is built from these crates, unmodified. The source of each is at its address.\n"]
    users: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        name, version = package["name"], package["version"]
        index.append(f"{name} {version}: {package['license']}\n    https://crates.io/crates/{name}/{version}")
        index += [f"    By {author}" for author in package["authors"]]
        for path in texts(package):
            users[path.read_text(errors="replace").strip()].append(f"{name} ({path.parent.name}/{path.name})")
    rule = "=" * 79
    return "\n".join(index + ["\n".join(["", rule, *names, rule, text]) for text, names in users.items()]) + "\n"


def main(out: Path, target: str, options: list[str]) -> None:
    out.mkdir(parents=True)
    for path in [*Path().glob("LICENSE*"), Path("data/fonts/OFL.txt")]:
        shutil.copy(path, out)
    shutil.copy("data/pads/LICENSE.txt", out / "SDL_GameControllerDB.txt")
    shutil.copy(RUST_DOCS / "COPYRIGHT-library.html", out / "rust-standard-library.html")
    shutil.copy(ZIG / "LICENSE", out / "zig-runtime.txt")
    if "windows" in target:
        shutil.copy(ZIG / "lib/libc/mingw/COPYING", out / "mingw-runtime.txt")
    credit = Path("docs/sound.md").read_text().split("## The announcer\n\n")[1].split("\n\n")[0]
    (out / "announcer.txt").write_text(credit.strip() + "\n")
    packages = crates.used("--edges=normal,no-proc-macro", "--target", target, *options)
    (out / "libraries.txt").write_text(libraries(packages))


main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
