"""Files cross between carom and the packages gsd and ASE."""

import struct
from pathlib import Path

import ase
import ase.io
import gsd.hoomd
import numpy as np
import pytest
from program import THREE_DISKS, carom, read_json, scene_file

PLACES = [[1, -1, 0], [-2.5, 1.25, 0]]
VELOCITIES = [[0.5, 0, 0], [0, -2, 0]]


def trajectory(name):
    carom("run", scene_file(THREE_DISKS), "--until", 20, "--trajectory", name, "--every", 0.5)
    return name


def as_scene(name, *options):
    carom("convert", name, "read.json", *options)
    return read_json("read.json")


def column(scene, key):
    return [disk[key] for disk in scene["disks"]]


def hoomd_frame(**particles):
    frame = gsd.hoomd.Frame()
    frame.configuration.box = [8, 4, 0, 0, 0, 0]
    frame.particles.N = 2
    for name, value in ({"position": PLACES, "velocity": VELOCITIES} | particles).items():
        setattr(frame.particles, name, value)
    return frame


def write_gsd(*frames, **options):
    with gsd.hoomd.open("theirs.gsd", "w", **options) as file:
        file.extend(frames)
    return "theirs.gsd"


def test_gsd_opens_our_trajectory():
    with gsd.hoomd.open(trajectory("run.gsd")) as file:
        assert len(file) == 41
        frame = file[4]
    frame.validate()
    particles = frame.particles
    assert frame.log["time"] == [2]
    assert frame.configuration.dimensions == 2
    assert list(frame.configuration.box) == [10, 8, 0, 0, 0, 0]
    assert particles.position.tolist() == [[-4, -3, 0], [0, 0, 0], [-1, 3, 0]]
    assert particles.image.tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert particles.velocity[:, 0].tolist() == [1, 0, -0.5]
    assert particles.diameter.tolist() == [1, 2, 0.5]
    assert particles.mass.tolist() == [1, 4, 2]
    assert [particles.types[i] for i in particles.typeid] == ["light", "heavy", "light"]
    assert gsd.hoomd.read_log("run.gsd", scalar_only=True)["log/time"].tolist() == [i / 2 for i in range(41)]


def test_ase_opens_our_trajectory():
    frames = ase.io.read(trajectory("run.xyz"), ":")
    assert len(frames) == 41
    atoms = frames[4]
    assert atoms.info["Time"] == 2
    assert atoms.cell.lengths()[:2].tolist() == [10, 8]
    assert atoms.pbc.tolist() == [True, False, False]
    assert atoms.positions.tolist() == [[1, 1, 0], [5, 4, 0], [4, 7, 0]]
    assert atoms.get_velocities()[:, 0].tolist() == [1, 0, -0.5]
    assert atoms.get_masses().tolist() == [1, 4, 2]
    assert atoms.arrays["radius"].tolist() == [0.5, 1, 0.25]


@pytest.mark.parametrize("precision", ["single", "double"])
def test_any_frame_that_gsd_wrote_is_read(precision):
    fixed = {"types": ["big", "small"], "typeid": [1, 0], "diameter": [0.5, 1.5], "mass": [2, 3]}
    moved = hoomd_frame(position=[[0, 0, 0], [3, 1, 0]], **fixed)  # gsd stores only what differs from frame 0
    name = write_gsd(hoomd_frame(**fixed), moved, precision=precision)
    assert column(as_scene(name, "--frame", 0), "position") == [[1, -1], [-2.5, 1.25]]
    scene = as_scene(name)
    assert scene["box"] == {"min": [-4, -2], "max": [4, 2], "periodic": [True, True]}
    assert scene["disks"] == [
        {"position": [0, 0], "velocity": [0.5, 0], "radius": 0.25, "mass": 2, "kind": "small"},
        {"position": [3, 1], "velocity": [0, -2], "radius": 0.75, "mass": 3, "kind": "big"},
    ]


def test_the_first_gsd_file_layer_is_read():
    path = Path(write_gsd(hoomd_frame()))
    data = bytearray(path.read_bytes())
    start, units = struct.unpack_from("<QQ", data, 24)
    names = data[start : start + 64 * units].rstrip(b"\0").split(b"\0")
    struct.pack_into("<QQII", data, 24, len(data), len(names) + 1, 1 << 16 | 4, 1 << 16)
    path.write_bytes(data + b"".join(name.ljust(64, b"\0") for name in [*names, b""]))
    with gsd.hoomd.open(path) as file:
        assert file.file.gsd_version == (1, 0)
        assert file[0].particles.position.tolist() == PLACES
    assert column(as_scene(path), "position") == [[1, -1], [-2.5, 1.25]]


def test_gsd_sizes_may_come_from_shapes():
    name = write_gsd(hoomd_frame(type_shapes=[{"type": "Sphere", "diameter": 0.5}]))
    assert column(as_scene(name), "radius") == [0.25, 0.25]


def test_what_ase_wrote_is_read():
    atoms = ase.Atoms("ArNe", PLACES, masses=[2, 4], velocities=VELOCITIES, cell=[8, 4, 1], pbc=[1, 1, 0])
    atoms.write("theirs.xyz")
    assert "--radius" in carom("run", "theirs.xyz", status=2).stderr
    scene = as_scene("theirs.xyz", "--radius", 0.25)
    assert scene["box"] == {"min": [0, 0], "max": [8, 4], "periodic": [True, True]}
    assert scene["disks"] == [
        {"position": [1, 3], "velocity": [0.5, 0], "radius": 0.25, "mass": 2, "kind": "Ar"},
        {"position": [5.5, 1.25], "velocity": [0, -2], "radius": 0.25, "mass": 4, "kind": "Ne"},
    ]


def test_three_dimensions_are_refused():
    places = [[0, 0, 0], [2, 0, 1]]
    ase.Atoms("Ar2", places).write("theirs.xyz")
    for name in ("theirs.xyz", write_gsd(hoomd_frame(position=places))):
        assert "three-dimensional" in carom("run", name, "--radius", 0.1, status=2).stderr


def test_an_edit_made_with_ase_wins_over_the_copy_kept_for_ovito():
    atoms = ase.io.read(trajectory("run.xyz"), 0)
    atoms.set_velocities([[0, 3, 0]] * 3)
    atoms.write("edited.xyz")
    scene = as_scene("edited.xyz")
    assert column(scene, "velocity") == [[0, 3]] * 3
    assert column(scene, "kind") == ["light", "heavy", "light"]


def test_an_edit_made_with_gsd_wins_over_the_logged_doubles():
    with gsd.hoomd.open(trajectory("run.gsd")) as file:
        frame = file[0]
    frame.particles.velocity = np.array([[0, 3, 0]] * 3)
    scene = as_scene(write_gsd(frame))
    assert column(scene, "velocity") == [[0, 3]] * 3
    assert scene["box"] == THREE_DISKS["box"]
