"""Makes data/announcer/*.ogg with Piper's synthetic voice en_US-ljspeech-medium.

Needs `pip install piper-tts`, sox, and the voice's .onnx and .onnx.json files from rhasspy/piper-voices:

    python3 tools/announcer.py en_US-ljspeech-medium.onnx
"""

import subprocess
import sys
import tempfile
import wave
from pathlib import Path

from piper import PiperVoice, SynthesisConfig

LINES: dict[str, str] = {
    "three": "Three!",
    "two": "Two!",
    "one": "One!",
    "go": "Go!",
    "red-light": "Red light!",
    "green-light": "Green light!",
    "reverse": "Reverse!",
    "ten-seconds": "Ten seconds left!",
    "round-over": "Round over!",
    "vote": "Pick the next game!",
    "final-round": "Final round!",
    "winner": "We have a winner!",
}
# Trims both ends, brightens the voice a little, and levels it.
EFFECTS: str = (
    "gain -6 pitch 120 highpass 120 lowpass 6000 silence 1 0.005 0.5% fade 0.004"
    " reverse silence 1 0.005 0.5% fade 0.02 reverse gain -n -2"
)


def main(model: str) -> None:
    voice = PiperVoice.load(model)
    folder = Path(__file__).parent.parent / "data" / "announcer"
    for name, words in LINES.items():
        with tempfile.NamedTemporaryFile(suffix=".wav") as spoken:
            with wave.open(spoken.name, "wb") as file:
                voice.synthesize_wav(words, file, SynthesisConfig(noise_scale=0.4, noise_w_scale=0.3))
            subprocess.run(
                ["sox", spoken.name, "-C", "1", "--comment", "", folder / f"{name}.ogg", *EFFECTS.split()], check=True
            )


if __name__ == "__main__":
    main(sys.argv[1])
