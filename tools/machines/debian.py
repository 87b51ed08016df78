"""Small Debian 13 systems in folders, for the tests beside this file."""

import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path("target/machines").absolute()


def system(name: str, architecture: str, packages: str) -> Path:
    """Makes it the first time. Another processor's packages are only unpacked, since their scripts cannot run here."""
    root = FOLDER / name
    receipt = root / "packages.txt"
    if receipt.exists() and receipt.read_text().strip() == packages:
        return root
    print(f"Making a Debian system in {root}, which takes a minute or two.", file=sys.stderr)
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    native = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    options = [
        "--quiet",
        f"--variant={'apt' if architecture == native else 'extract'}",
        f"--architectures={architecture}",
        f"--include={packages}",
        "--keyring=/usr/share/keyrings/debian-archive-keyring.gpg",
    ]
    subprocess.run(["mmdebstrap", *options, "trixie", root], check=True)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")
    receipt.write_text(packages)
    return root


def empty_folder(name: str) -> Path:
    folder = FOLDER / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
