"""Tables from video trackers and data loggers, and the units in their headers."""

import math
from pathlib import Path

import pytest
from program import carom, read_csv, read_json


def read(text, *options):
    """The disks, and what carom said."""
    Path("t.txt").write_text(text, encoding="utf-8")
    said = carom("convert", "t.txt", "read.json", *options).stderr
    return read_json("read.json")["disks"], said


def refusal(text, *options):
    Path("t.txt").write_text(text, encoding="utf-8")
    return carom("convert", "t.txt", "read.json", *options, status=2).stderr


def tracker_export(names, per_radian=180 / math.pi):
    """A point at (3 + t, 4). Tracker has no central differences for the first and last rows."""

    def angle(t):
        return math.atan2(4, 3 + t) * per_radian

    lines = ["mass_A", "\t".join(names)]
    for step in range(6):
        t = step / 10
        values = {"t": t, "x": 3 + t, "y": 4, "r": math.hypot(3 + t, 4), "θ_{r}": angle(t), "radius": 0.25}
        if 0 < step < 5:
            values |= {"v_{x}": 1, "v_{y}": 0, "v": 1, "ω": (angle(t + 0.1) - angle(t - 0.1)) / 0.2}
        lines.append("\t".join(f"{values[name]:.3E}" if name in values else "" for name in names))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("per_radian", [1, 180 / math.pi])
@pytest.mark.parametrize("names", ["r ω", "ω", "r θ_{r} v ω", "v_{x} v_{y} ω", "radius r v_{x} v_{y} ω"])
def test_trackers_omega_is_no_spin(names, per_radian):
    [disk], said = read(tracker_export(["t", "x", "y", *names.split()], per_radian), "--radius", 0.1)
    assert "spin" not in disk
    assert '"ω" is about the origin' in said


def test_trackers_r_is_no_radius():
    assert "gives no radius" in refusal(tracker_export(["t", "x", "y", "r"]))
    assert "gives no radius" in refusal("#multi:\n,A,,,B,,\nt,x,y,r,x,y,r\n0,3,4,5,-12,5,13\n")
    assert "gives no radius" in refusal("x;y;r\n0,3;0,4;0,5\n1,2;0,5;1,3\n0,8;1,5;1,7\n")
    assert read(tracker_export(["t", "x", "y", "r", "radius"]))[0][0]["radius"] == 0.25


def test_a_radius_and_a_spin_by_the_same_names_stay():
    assert [disk["radius"] for disk in read("x,y,r\n-1,0,1\n1,0,1\n")[0]] == [1, 1]
    [disk], _ = read("t,x,y,r,vx,vy,ω\n0,3,4,0.5,1,0,7\n1,4,4,0.5,1,0,7\n")
    assert (disk["radius"], disk["spin"]) == (0.5, 7)
    turning_as_one = "x,y,vx,vy,radius,ω\n1,0,0,2,0.5,2\n0,1,-2,0,0.5,2\n"
    assert [disk["spin"] for disk in read(turning_as_one)[0]] == [2, 2]


def test_a_track_ends_at_its_last_velocity():
    text = tracker_export(["t", "x", "y", "v_{x}", "v_{y}"])
    [disk], said = read(text, "--radius", 0.1)
    assert (disk["position"], disk["velocity"]) == ([3.4, 4], [1, 0])
    assert "t.txt:3: times without" in said
    carom("convert", "t.txt", "all.csv", "--radius", 0.1)
    assert [float(row["time"]) for row in read_csv("all.csv")] == [0.1, 0.2, 0.3, 0.4]
    assert read(text, "--radius", 0.1, "--frame", 1)[0][0]["position"] == [3.1, 4]
    assert "is empty" in refusal(text, "--radius", 0.1, "--frame", 0)
    assert read("t,x,y,vx,vy\n0,1,2,3,4\n1,4,6,NaN,NaN\n", "--radius", 0.1)[0][0]["velocity"] == [3, 4]
    assert "is empty" in refusal("t,x,y,vx,vy\n0,1,2,,\n", "--radius", 0.1)


LOGGED = ["Time (s)", "X (m)", "Y (m)", "X Velocity (m/s)", "Y Velocity (m/s)"]
SECOND = ["X 2 (m)", "Y 2 (m)", "X Velocity 2 (m/s)", "Y Velocity 2 (m/s)"]


@pytest.mark.parametrize(
    "header",
    [
        ",".join(f'"VideoAnalysis: {name}"' for name in LOGGED + SECOND),
        ",".join(f'"Run 1 (x, slow):{name}"' for name in LOGGED + SECOND),
        ",".join(LOGGED + SECOND) + "\nt,X,Y,Vx,Vy,X2,Y2,Vx2,Vy2\ns,m,m,m/s,m/s,m,m,m/s,m/s\n",
        "t,x,y,vx,vy,x.1,y.1,vx.1,vy.1",
        "t,red: x,red: y,red: vx,red: vy,sky: x,sky: y,sky: vx,sky: vy",
    ],
)
def test_a_logger_gives_both_its_pucks(header):
    disks, _ = read(header + "\n0,1,2,3,4,5,6,7,8\n", "--radius", 0.1)
    assert [disk["position"] + disk["velocity"] for disk in disks] == [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_two_recordings_are_not_two_pucks():
    header = ",".join(f"Run {run}: {name}" for run in (1, 2) for name in LOGGED[:3])
    assert "one recording" in refusal(header + "\n0.1,1,2,0.2,5,6\n", "--radius", 0.1)


@pytest.mark.parametrize(
    ("speed", "spin", "expected"),
    [
        ("m/s", "omega (deg/s)", math.pi / 180),
        ("m/s", "ω [°/s]", math.pi / 180),
        ("m s^-1", "omega_deg_s", math.pi / 180),
        ("ms-1", "spin (rev/s)", 2 * math.pi),
        ("m/s", "spin (Hz)", 2 * math.pi),
        ("m/s", "spin in rpm", math.pi / 30),
        ("", "spin (turns per minute)", math.pi / 30),
        ("m/s", "omega (rad/min)", 1 / 60),
        ("m/s", "omega (rad/ms)", 1000),
        ("m/min", "omega (rad s⁻¹)", 60),
        ("m/min", "omega (s^-1)", 60),
        ("m/min", "omega_rpm", 2 * math.pi),
        ("m/h", "omega (1/s)", 3600),
        ("m/frame", "omega (deg/frame)", math.pi / 180),
        ("m/min", "omega", 1),
    ],
)
def test_spin_is_in_radians_per_the_time_of_the_velocities(speed, spin, expected):
    [disk], _ = read(f"x,y,radius,vx ({speed}),vy ({speed}),{spin}\n0,0,0.5,3,0,1\n")
    assert disk["velocity"] == [3, 0]
    assert disk["spin"] == pytest.approx(expected, rel=1e-15)


def test_a_spin_that_cannot_be_converted_is_refused():
    assert "cannot convert" in refusal("x,y,radius,vx (m/frame),vy,spin (rad/s)\n0,0,1,0,0,1\n")
    assert "degrees or turns" in refusal("x,y,radius,spin (m/s)\n0,0,1,1\n")


def test_all_pucks_get_the_same_units():
    header = "t (ms),x1 (m),y1,vx1 (m/s),vy1 (m/min),m1 (kg),x2 (cm),y2,vx2 (km/h),vy2,m2 (g)"
    disks, _ = read(
        header + "\n500,0,0,1,120,2,300,0,36,0,500\n1500,0,0,1,120,2,300,0,36,0,500\n", "--radius", 1
    )
    assert [disk["velocity"] for disk in disks] == [pytest.approx([1, 2]), pytest.approx([10, 0])]
    assert [disk["mass"] for disk in disks] == [2, 0.5]
    carom("convert", "t.txt", "all.csv", "--radius", 1)
    assert [float(row["time"]) for row in read_csv("all.csv")] == [0.5, 0.5, 1.5, 1.5]
