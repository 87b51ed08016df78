"""A stick figure as a glTF file, so that the shaders for players' own characters get drawn too."""

import base64
import json
import struct
from pathlib import Path

# Each bone's name, its parent's, and its place from there. A limb's x is for the left side.
TRUNK = [("Hips", "", 0.0, 1.0), ("Spine", "Hips", 0.0, 0.3), ("Head", "Spine", 0.0, 0.3)]
LIMBS = [
    ("Arm", "Spine", 0.2, 0.1),
    ("ForeArm", "Arm", 0.3, 0.0),
    ("Hand", "ForeArm", 0.3, 0.0),
    ("UpLeg", "Hips", 0.1, -0.1),
    ("Leg", "UpLeg", 0.0, -0.4),
    ("Foot", "Leg", 0.0, -0.4),
]
CORNERS = [(-0.1, -0.1), (0.1, -0.1), (0.0, 0.1)]
FLOAT, BYTE = 5126, 5121


def bones() -> list[tuple[str, str, float, float]]:
    found = list(TRUNK)
    for side, sign in [("Left", 1), ("Right", -1)]:
        for name, parent, x, y in LIMBS:
            found.append((side + name, parent if parent in ("Hips", "Spine") else side + parent, sign * x, y))
    return found


def write(path: Path) -> None:
    """Each bone carries one triangle. With no bind matrices, a vertex is measured from its bone."""
    skeleton = bones()
    nodes: list[dict[str, object]] = []
    for name, _, x, y in skeleton:
        children = [index for index, bone in enumerate(skeleton) if bone[1] == name]
        nodes.append({"name": name, "translation": [x, y, 0]})
        if children:
            nodes[-1]["children"] = children
    vertices = [(bone, x, y) for bone in range(len(skeleton)) for x, y in CORNERS]
    blob = b"".join(struct.pack("<3f4B4f", x, y, 0, bone, 0, 0, 0, 1, 0, 0, 0) for bone, x, y in vertices)
    every = {"bufferView": 0, "count": len(vertices)}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(nodes)))}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "accessors": [
            every
            | {"byteOffset": 0, "componentType": FLOAT, "type": "VEC3", "min": [-0.1, -0.1, 0], "max": [0.1, 0.1, 0]},
            every | {"byteOffset": 12, "componentType": BYTE, "type": "VEC4"},
            every | {"byteOffset": 16, "componentType": FLOAT, "type": "VEC4"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(blob), "byteStride": len(blob) // len(vertices)}],
        "buffers": [
            {"byteLength": len(blob), "uri": "data:application/octet-stream;base64," + base64.b64encode(blob).decode()}
        ],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
