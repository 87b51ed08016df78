"""What cargo knows of the crates that the game is built from."""

import json
import subprocess
from pathlib import Path
from typing import Any


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def packages() -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return found


def folder(package: dict[str, Any]) -> Path:
    return Path(package["manifest_path"]).parent


def used(*options: str) -> list[dict[str, Any]]:
    """Those that a build with these options of `cargo tree` takes, less the game itself."""
    tree = cargo("tree", "--prefix=none", *options)
    names = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    return [package for package in packages() if (package["name"], "v" + package["version"]) in names]
