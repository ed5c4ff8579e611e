"""Tables as people save them, and the files of LAMMPS, OVITO, ASE and older gsd."""

import subprocess
from pathlib import Path

import ase.io
import gsd.hoomd
import pytest
from program import ROOT, THREE_DISKS, carom, read_json, scene_file

PLACES = [[1, 2], [5, 2]]


def disks_of(name, *options, key="position"):
    carom("convert", name, "read.json", *options)
    return [disk.get(key) for disk in read_json("read.json")["disks"]]


def written(text, name="t.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize(
    "text",
    [
        'name,x,y\n"a ""b"", c",1,2\n5\' 2",5,2\n',
        'x,y,note\n1,2,"two\nlines"\n5,2,mean\n',
        "x,y,\n1,2,\n5,2,\n6,4,Total\n",
        "x,y,,\n1,2,,g\n5,2,,sum\n,,,a longer note\n",
        "x,y\n1,2,,mean,3\n5,2\n",
        "名前,Ｘ［㎝］,ｙ位置\na,１,２\nb,5,2\n平均：,3,2\n",
        "```csv\nx,y\n1,2\n5,2\n```\n",
        "x y\n1 1 2\n2 5 2\n",
        '"x","y"\n"a",1,2\n"b",5,2\n',
        "t,x_A,y_A,x_B,y_B\n0,0,0,9,9\n1,1,2,5,2\n",
        "t,red x (m),red y (m),red vx,red vy,sky x (cm),sky y (cm),sky vx,sky vy\n0,1,2,0,0,500,200,0,0\n",
        "#multi:\n,mass A,,mass B,\nt,x,y,x,y\n0,1,2,5,2\n",
        "t,x0,y0,x1,y1\n0,1,2,5,2\n",
        "x1,y1,x11,y11\n7,7,9,9\n1,2,5,2\n",
    ],
)
def test_a_table_gives_its_two_disks(text):
    assert disks_of(written(text), "--radius", 0.5) == PLACES


def test_each_puck_has_its_own_columns_and_the_common_ones():
    name = written("t,radius,x1,y1,m1,x2,y2,m2\n0,0.25,1,2,3,5,2,4\n")
    assert disks_of(name, key="mass") == [3, 4]
    assert disks_of(name, key="radius") == [0.25, 0.25]


def test_two_stray_quotes_do_not_join_rows():
    name = written('name,x,y\n",1,2\n",5,2\n')
    assert "t.csv:2: a quote" in carom("run", name, "--radius", 1, status=2).stderr


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16", "euc-jp"])
def test_an_encoding_is_asked_for_and_then_read(encoding):
    name = written("名前,x座標,y座標,半径\n赤,1,2,1\n青,5,2,1\n合計,6,4,2\n", encoding=encoding)
    assert "--encoding" in carom("run", name, status=2).stderr
    assert disks_of(name, "--encoding", encoding, key="kind") == ["赤", "青"]
    assert "no encoding" in carom("run", name, "--encoding", "nonesuch", status=2).stderr
    assert "t.csv:1: this is not" in carom("run", name, "--encoding", "ascii", status=2).stderr


def test_a_temperature_is_shared_out_by_mass_with_no_momentum_in_a_torus():
    name = written("x,y,radius,mass\n1,2,0.5,1\n5,2,0.5,9\n")
    words = ["--box", "9,9", "--periodic", "xy", "--temperature", 5]
    light, heavy = disks_of(name, *words, key="velocity")
    assert light == pytest.approx([-9 * part for part in heavy])
    assert sum(a * a + 9 * b * b for a, b in zip(light, heavy)) / 2 == pytest.approx(5)
    assert disks_of(name, *words, "--set", "seed=2", key="velocity") != [light, heavy]


def test_an_edit_of_velo_and_mass_wins_over_stale_momenta_and_masses():
    carom("convert", scene_file(THREE_DISKS), "ours.xyz")
    lines = Path("ours.xyz").read_text().splitlines()
    words = lines[2].split()
    words[4], words[8] = "7", "3"
    name = written("\n".join([*lines[:2], " ".join(words), *lines[3:], ""]), "edited.xyz")
    assert disks_of(name, key="velocity")[0] == [7, 0]
    assert disks_of(name, key="mass")[0] == 3


def test_our_trajectory_keeps_its_last_frame_without_a_last_line_end():
    carom("run", scene_file(THREE_DISKS), "--until", 2, "--trajectory", "ours.xyz", "--every", 1)
    assert disks_of(written(Path("ours.xyz").read_text().rstrip(), "edited.xyz"))[0] == [1, 1]


def test_a_mass_that_ase_rounds_to_zero_comes_back():
    carom("convert", scene_file(THREE_DISKS), "ours.xyz", "--mass", 1e-12)
    ase.io.write("theirs.xyz", ase.io.read("ours.xyz"))
    assert disks_of("theirs.xyz", key="mass") == [1e-12] * 3
    assert disks_of("theirs.xyz", key="velocity")[0] == [1, 0]


def test_a_box_given_to_a_gsd_file_of_the_open_plane_counts():
    carom("convert", scene_file({"disks": [{"position": [1, 2]}]}), "open.gsd")
    carom("convert", "open.gsd", "open.json")
    assert "box" not in read_json("open.json")
    with gsd.hoomd.open("open.gsd") as ours, gsd.hoomd.open("boxed.gsd", "w") as theirs:
        frame = ours[0]
        frame.configuration.box = [20, 30, 0, 0, 0, 0]
        theirs.append(frame)
    carom("convert", "boxed.gsd", "boxed.json")
    assert read_json("boxed.json")["box"]["max"] == [10, 15]


def test_the_gsd_of_debian_12_opens_our_files():
    carom("run", scene_file(THREE_DISKS), "--until", 2, "--trajectory", "run.gsd", "--every", 1)
    program = "import gsd.hoomd; print([frame.particles.N for frame in gsd.hoomd.open('run.gsd', 'rb')])"
    assert subprocess.check_output(["/usr/bin/python3", "-c", program], text=True) == "[3, 3, 3]\n"


@pytest.mark.parametrize("name", ["lammps.lammpstrj", "lammps.data"])
def test_files_that_lammps_wrote_are_read(name):
    """They come from tests/files/lammps.in."""
    path = ROOT / "tests" / "files" / name
    assert disks_of(path) == [pytest.approx(place) for place in ([2, 2], [5, 1.5])]
    assert disks_of(path, key="velocity") == [[1, 0], [0, -0.5]]
    assert disks_of(path, key="mass") == pytest.approx([2, 3])
    assert disks_of(path, key="radius") == [0.5, 0.25]


def test_our_dump_comes_back_whole():
    carom(
        "run",
        scene_file(THREE_DISKS),
        "--until",
        2,
        "--trajectory",
        "t.lammpstrj",
        "--every",
        1,
        "--final",
        "f.json",
    )
    for key in ("position", "velocity", "radius"):
        assert disks_of("t.lammpstrj", key=key) == [disk.get(key) for disk in read_json("f.json")["disks"]]
    assert read_json("read.json")["box"] == THREE_DISKS["box"]


def test_lammps_reads_our_dump():
    carom("run", scene_file(THREE_DISKS), "--until", 2, "--trajectory", "t.lammpstrj", "--every", 1)
    script = """dimension 2
        atom_style sphere
        boundary p f p
        region box block 0 1 0 1 -0.5 0.5
        create_box 2 box
        read_dump t.lammpstrj 2 x y vx vy add keep
        write_dump all custom back.dump id x y vx vy modify sort id"""
    subprocess.run(["lmp", "-log", "none"], input=script, text=True, capture_output=True, check=True)
    assert disks_of("back.dump", "--radius", 0.1) == disks_of("t.lammpstrj")
