"""Rotation, bonds, boxes and atom styles in the files of LAMMPS and HOOMD, and what a dump cannot hold."""

import bz2
import gzip
import lzma
import math
import subprocess
from pathlib import Path

import gsd.hoomd
import numpy as np
import pytest
from program import THREE_DISKS, carom, read_json, scene_file, summary

SPINNING = {"disks": [{"position": [2, 2], "spin": 3, "mass": 2}, {"position": [5, 2], "spin": -0.1}]}


def as_scene(name, *options):
    carom("convert", name, "read.json", *options)
    return read_json("read.json")


def column(scene, key):
    return [disk.get(key, 0) for disk in scene["disks"]]


def lammps(style, commands=""):
    """Writes two spinning spheres as `spheres.data`, and gives LAMMPS's own kinetic energy of them."""
    script = f"""dimension 2
        atom_style {style}
        region box block 0 10 0 8 -0.5 0.5
        create_box 1 box {"bond/types 1" if "bond" in style or "full" in style else ""}
        create_atoms 1 single 2 2 0
        create_atoms 1 single 5 2 0
        {"mass 1 1" if "hybrid" in style else ""}
        set atom 1 diameter 1.5 mass 2 vx 1 omega 0 0 3
        set atom 2 diameter 0.5 mass 3 omega 0 0 -1
        compute turning all erotate/sphere
        thermo_style custom ke c_turning
        thermo_modify norm no
        {commands}
        run 0
        print "$(ke + c_turning)" file energy.txt
        write_data spheres.data nocoeff"""
    subprocess.run(["lmp", "-log", "none"], input=script, text=True, capture_output=True, check=True)
    return float(Path("energy.txt").read_text())


def test_spheres_keep_the_energy_that_lammps_gives_them():
    energy = lammps("sphere", "dump 1 all custom 1 spheres.dump id x y vx vy radius mass omegaz")
    for name in ("spheres.data", "spheres.dump"):
        assert summary(name, "--until", 0)["energy"] == pytest.approx(energy, rel=1e-14)
    assert as_scene("spheres.data", "--set", "inertia=0.5")["inertia"] == 0.5


@pytest.mark.parametrize(
    "styles", ["sphere bond", "bond sphere", "sphere charge", "charge sphere", "sphere dipole", "full sphere"]
)
def test_the_columns_of_a_hybrid_are_found(styles):
    energy = lammps(f"hybrid {styles}")
    text = Path("spheres.data").read_text()
    Path("named.data").write_text(text.replace("Atoms # hybrid", f"Atoms # hybrid {styles}"))
    for name in ("spheres.data", "named.data"):
        assert column(as_scene(name), "radius") == [0.75, 0.25]
        assert summary(name, "--until", 0)["energy"] == pytest.approx(energy, rel=1e-14)


def data_file(box, atoms):
    Path("t.data").write_text(f"title\n\n1 atoms\n1 atom types\n{box}\n\n{atoms}\n")
    return "t.data"


def test_a_hybrid_that_could_be_read_in_two_ways_is_refused():
    name = data_file("0 9 xlo xhi\n0 9 ylo yhi", "Atoms # hybrid\n\n1 1 4 4 0 1 2 1")
    assert "t.data:8: the file does not show" in carom("run", name, status=2).stderr


def test_a_general_box_is_read_if_it_is_upright():
    box = "10 0 0 avec\n{} 8 0 bvec\n0 0 1 cvec\n-3 1 -0.5 abc origin"
    atoms = "Atoms # sphere\n\n1 1 1 1 2 5 0"
    for tilt in (0, 4.9e-16):
        read = as_scene(data_file(box.format(tilt), atoms))["box"]
        assert (read["min"], read["max"]) == ([-3, 1], [7, 9])
    assert "t.data:6: the box is slanted" in carom("run", data_file(box.format(1), atoms), status=2).stderr


def test_a_binary_or_compressed_file_is_called_so():
    lammps("sphere", "dump 1 all atom 1 a.bin\ndump 2 all custom 1 c.bin id x y\nwrite_restart r.restart")
    Path("c.lammpstrj").write_bytes(Path("c.bin").read_bytes())
    advice = dict.fromkeys(["a.bin", "c.bin", "c.lammpstrj", "r.restart"], "binary2txt")
    for name, module in {"t.lammpstrj": gzip, "t.csv": bz2, "t.dump.xz": lzma}.items():
        Path(name).write_bytes(module.compress(Path("spheres.data").read_bytes()))
        advice[name] = "Unpack"
    for name, words in advice.items():
        said = carom("run", name, status=2).stderr
        assert words in said
        assert "--encoding" not in said


def test_a_dump_keeps_the_inertia_of_its_scene():
    for inertia in (0.4, 0.5, 0.9):
        carom("convert", scene_file(SPINNING | {"inertia": inertia}), "t.lammpstrj")
        assert as_scene("t.lammpstrj").get("inertia", 0.5) == inertia


def test_a_dump_of_release_0_1_holds_disks_and_not_balls():
    Path("t.lammpstrj").write_text(
        "ITEM: TIME\n0\nITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS ss ss pp\n-1.25 1.25\n"
        "-1.25 1.25\n-0.5 0.5\nITEM: ATOMS id type radius mass omegax omegay omegaz x y z vx vy vz\n"
        "1 1 1 1 0 0 2 0 0 0 0 0 0\n"
    )
    assert summary("t.lammpstrj", "--until", 0)["energy"] == 1


def test_what_a_dump_cannot_hold_is_said():
    scene = THREE_DISKS | {"obstacles": [{"circle": {"center": [2, 4], "radius": 1}}], "restitution": 0.5}
    lost = 'lacks the scene\'s "color", "kind", "obstacles", "restitution"'
    name = scene_file(scene)
    assert lost in carom("convert", name, "t.lammpstrj").stderr
    for output in (
        ["--final", "t.dump"],
        ["--trajectory", "t.dump", "--every", 1, "--checkpoint", "t.carom"],
    ):
        assert lost in summary(name, "--until", 1, *output)["warnings"][0]
    assert lost in carom("convert", "t.carom", "t.lammpstrj").stderr
    assert carom("convert", scene_file(SPINNING), "t.lammpstrj").stderr == ""


@pytest.mark.parametrize("extension", ["xyz", "lammpstrj", "csv"])
def test_a_resume_keeps_the_columns_of_spin_while_nothing_spins(extension):
    name = scene_file(THREE_DISKS | {"friction": 0.5})
    carom("run", name, "--until", 4, "--trajectory", f"whole.{extension}", "--every", 1)
    words = ["--trajectory", f"parts.{extension}", "--every", 1, "--checkpoint", "run.carom"]
    for until in (2, 4):
        carom("run", name, "--until", until, *words)
    assert Path(f"parts.{extension}").read_text() == Path(f"whole.{extension}").read_text()


def test_convert_keeps_a_spin_that_only_a_middle_frame_has():
    Path("t.csv").write_text("t,x,y,radius,spin\n0,0,0,1,0\n1,0,0,1,5\n2,0,0,1,0\n")
    for name in ("u.csv", "u.gsd"):
        carom("convert", "t.csv", name)
        assert column(as_scene(name, "--frame", 1), "spin") == [5]


def test_strings_follow_their_disks_when_the_rows_are_sorted():
    carom("convert", scene_file(THREE_DISKS | {"bonds": [{"disks": [1, 2], "length": 4}]}), "t.csv")
    header, *rows = Path("t.csv").read_text().splitlines()
    Path("t.csv").write_text("\n".join([header, rows[1], rows[2], rows[0], ""]))
    assert as_scene("t.csv")["bonds"][0]["disks"] == [0, 1]


def hoomd_frame(**particles):
    frame = gsd.hoomd.Frame()
    frame.configuration.box = [20, 20, 0, 0, 0, 0]
    frame.particles.N = 2
    usual = {"position": [[0, 0, 0], [5, 0, 0]], "diameter": [1, 3], "mass": [2, 3]}
    for name, value in (usual | particles).items():
        setattr(frame.particles, name, value)
    return frame


def saved(frame):
    with gsd.hoomd.open("theirs.gsd", "w") as file:
        file.append(frame)
    return "theirs.gsd"


def test_a_gsd_files_moments_of_inertia_count():
    moments = [0.4 * 2 * 0.5**2, 0.4 * 3 * 1.5**2]
    turning = {"moment_inertia": [[0, 0, moment] for moment in moments], "angmom": [[0, 0, 0, 2]] * 2}
    name = saved(hoomd_frame(**turning))
    assert as_scene(name)["inertia"] == 0.4
    assert summary(name, "--until", 0)["energy"] == pytest.approx(sum(0.5 / moment for moment in moments))


def test_moments_that_no_one_inertia_gives_are_refused_if_they_matter():
    still = saved(hoomd_frame(moment_inertia=[[0, 0, 1]] * 2))
    assert "inertia" not in as_scene(still)
    assert "--set inertia" in carom("run", still, "--set", "friction=1", status=2).stderr
    spinning = saved(hoomd_frame(moment_inertia=[[0, 0, 1]] * 2, angmom=[[0, 0, 0, 2]] * 2))
    assert "--set inertia" in carom("run", spinning, status=2).stderr
    assert column(as_scene(spinning, "--set", "inertia=0.5"), "spin") == [1, 1]


@pytest.mark.parametrize("axis", [[0, 0, 1], [1, 0, 0], [0.6, 0, 0.8], [2 / 3, -1 / 3, 2 / 3]])
@pytest.mark.parametrize("angle", [1, math.pi / 2, math.pi])
def test_a_ball_spins_about_z_however_it_is_turned(axis, angle):
    """With L in the box's axes, HOOMD's angmom is 2 L q, and (0, 0, 0, 1) (a, b, c, d) = (-d, -c, b, a)."""
    a, (b, c, d) = math.cos(angle / 2), math.sin(angle / 2) * np.array(axis)
    moments, spin = np.array([0.2, 2.7]), -1.5
    frame = hoomd_frame(
        orientation=[[a, b, c, d]] * 2,
        moment_inertia=np.outer(moments, [1, 1, 1]),
        angmom=np.outer(2 * moments * spin, [-d, -c, b, a]),
    )
    assert "left out" not in carom("convert", saved(frame), "read.json").stderr
    assert column(read_json("read.json"), "spin") == pytest.approx([spin] * 2, rel=1e-6)
    assert read_json("read.json")["inertia"] == 0.4


@pytest.mark.parametrize(
    ("field", "factors", "spins", "inertia"),
    [
        ("angmom", [2, 1], [6, -0.1], 0.5),
        ("angmom", [0, 0], [0, 0], 0.5),
        ("moment_inertia", [2, 2], [1.5, pytest.approx(-0.05)], 1),
        ("mass", [2, 1], [3, -0.1], 0.5),
    ],
)
def test_an_edit_of_the_rotation_wins_over_the_logged_spin(field, factors, spins, inertia):
    carom("convert", scene_file(SPINNING), "ours.gsd")
    with gsd.hoomd.open("ours.gsd") as file:
        frame = file[0]
    setattr(frame.particles, field, (getattr(frame.particles, field).T * factors).T)
    scene = as_scene(saved(frame))
    assert column(scene, "spin") == spins
    assert scene.get("inertia", 0.5) == inertia


def test_bonds_constraints_and_rigid_bodies_are_not_dropped_silently():
    assert "freely" not in carom("convert", saved(hoomd_frame()), "read.json").stderr
    frame = hoomd_frame(body=[0, 0])
    frame.bonds.N, frame.bonds.types, frame.bonds.typeid, frame.bonds.group = 1, ["b"], [0], [[0, 1]]
    frame.constraints.N, frame.constraints.value, frame.constraints.group = 1, [5], [[0, 1]]
    said = carom("convert", saved(frame), "read.json").stderr
    assert "without the file's bonds, constraints, particles/body" in said
