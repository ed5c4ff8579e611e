"""cmake/CheckLayers.cmake, on small trees that each have one mistake."""

import subprocess
from pathlib import Path

import pytest
from program import ROOT

SOUND = {
    "include/carom/scene.hpp": [],
    "include/carom/simulation.hpp": ["carom/scene.hpp"],
    "src/scene/keys.hpp": ["carom/scene.hpp"],
    "src/scene/new/subject.hpp": ["scene/keys.hpp"],
    "src/simulation/parts.hpp": ["carom/simulation.hpp", "scene/new/subject.hpp"],
    "frontends/cli/main.cpp": ["carom/simulation.hpp", "base/text.hpp"],
    **{f"src/base/{number}.cpp": [] for number in range(30)},
}


def check(includes: dict[str, list[str]]) -> tuple[int, str]:
    for name, headers in includes.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("".join(f'#include "{header}"\n' for header in headers))
    command = ["cmake", f"-DROOT={Path.cwd()}", "-P", str(ROOT / "cmake" / "CheckLayers.cmake")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, " ".join(done.stderr.split())


def test_a_tree_that_keeps_to_the_layers_passes():
    assert check(SOUND) == (0, "")


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"src/scene/up.cpp": ["simulation/parts.hpp"]}, "not in a layer that scene may use"),
        ({"src/scene/up.cpp": ["carom/simulation.hpp"]}, "not in a layer that scene may use"),
        ({"include/carom/scene.hpp": ["carom/simulation.hpp"]}, "not in a layer that base may use"),
        ({"include/carom/simulation.hpp": ["scene/keys.hpp"]}, "which is not installed"),
        ({"include/carom/stray.hpp": []}, "belongs to no layer"),
        ({"src/scene/down.cpp": ["scene/new/subject.hpp"]}, "scene/new -> scene: src/scene/new/subject.hpp"),
        (
            {"src/scene/down.cpp": ["scene/far/a.hpp"], "src/scene/far/a.hpp": ["scene/new/subject.hpp"]},
            "ring",
        ),
        (
            {"src/scene/down.cpp": ["carom/scene_json.hpp"], "src/scene/json/a.cpp": ["scene/keys.hpp"]},
            "ring",
        ),
        ({"src/base/30.cpp": []}, "src/base holds 31 files"),
        ({"frontends/cli/main.cpp": ["simulation/parts.hpp"]}, "does not open to cli"),
    ],
)
def test_each_mistake_is_refused(mistake: dict[str, list[str]], complaint: str):
    status, message = check(SOUND | mistake)
    assert status != 0 and complaint in message
