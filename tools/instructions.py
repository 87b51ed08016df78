"""Prints the mean instructions in a tick and in a frame of each minigame, by valgrind: instructions.py BINARY"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

STEP = "Workload::step"
FRAME = ["Couch::draw", "Batcher::plan"]
SOUND = "Mixer::mix"
# A callee, how often one place called it, and what those calls cost in all.
CALL = re.compile(r"^cfn=.*?(\w+::\w+)\ncalls=(\d+).*\n\S+ (\d+)", re.MULTILINE)


def measure(binary: str, game: str) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        valgrind = ["valgrind", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={profile}"]
        subprocess.run([*valgrind, binary, "bench", "--headless", "--game", game], check=True, capture_output=True)
        found = CALL.findall(profile.read_text())
    calls: Counter[str] = Counter()
    costs: Counter[str] = Counter()
    for name, count, cost in found:
        calls[name] += int(count)
        costs[name] += int(cost)
    frames = sum(costs[name] for name in FRAME)
    sound = costs[SOUND]
    # The parts of a tick are inlined, so it is what is left of a step.
    ticks = costs[STEP] - frames - sound
    # Glyphs and pictures are made once.
    frames -= costs["Font::learn"] + costs["Album::take_next"]
    return [ticks // calls[STEP], frames // calls[FRAME[0]], sound // calls[SOUND]]


def main() -> None:
    binary = sys.argv[1]
    print("| Game | Tick | Frame | Sound |\n|---|--:|--:|--:|")
    for line in subprocess.check_output([binary, "games"], text=True).splitlines():
        game = line.split()[0]
        print(f"| `{game}` |", " | ".join(f"{count / 1000:.0f}k" for count in measure(binary, game)), "|", flush=True)


if __name__ == "__main__":
    main()
