"""Hops stand for contacts that last. The motion that they give is that of mechanics."""

import math

import pytest
from program import carom, read_json, scene_file, summary

G = 9.81
FAR_BULLET = {"position": [0, 100], "velocity": [1000, 0]}


def run(scene, until):
    """The summary, and the disks at the end."""
    found = summary(scene_file(scene), "--until", repr(until), "--final", "final.json")
    return found, read_json("final.json")["disks"]


def velocity(disk):
    return disk.get("velocity", [0, 0])


def period(length, angle, gravity=G):
    """Of a pendulum, by the arithmetic-geometric mean."""
    a, b = 1, math.cos(angle / 2)
    for _ in range(9):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return 2 * math.pi * math.sqrt(length / gravity) / a


@pytest.mark.parametrize(
    ("length", "radius", "degrees"), [(1, 0.02, 90), (1, 0, 90), (3, 0.5, 90), (1, 0.1, 60), (0.5, 0.01, 89)]
)
def test_a_pendulum_keeps_its_period_and_its_swing(length, radius, degrees):
    angle = math.radians(degrees)
    start = [length * math.sin(angle), -length * math.cos(angle)]
    scene = {
        "gravity": [0, -G],
        "disks": [{"position": start, "radius": radius}],
        "bonds": [{"disk": 0, "anchor": [0, 0], "length": length}],
    }
    # At the bottom, where an error of the period shows most.
    _, [bob] = run(scene, 10.25 * period(length, angle))
    assert bob["position"] == pytest.approx([0, -length], abs=2e-3 * length)
    assert velocity(bob)[0] == pytest.approx(-math.sqrt(2 * G * length * (1 - math.cos(angle))), rel=1e-4)


def test_a_double_pendulum_keeps_its_strings_taut_and_its_energy():
    scene = {
        "gravity": [0, -G],
        "disks": [{"position": [0.6, -0.8], "radius": 0.05}, {"position": [0.6, -1.8], "radius": 0.05}],
        "bonds": [{"disk": 0, "anchor": [0, 0], "length": 1}, {"disks": [0, 1], "length": 1}],
    }
    found, [upper, lower] = run(scene, 30)
    assert math.hypot(*upper["position"]) == pytest.approx(1, abs=1e-4)
    assert math.dist(upper["position"], lower["position"]) == pytest.approx(1, abs=1e-4)
    assert abs(found["ledger"]["added_by_rules"]) < 1e-3 * 0.4 * G


@pytest.mark.parametrize(("restitution", "radius"), [(1, 0.05), (0.5, 0.05), (0.5, 0.3)])
def test_a_disk_that_rolls_in_a_bowl_loses_nothing(restitution, radius):
    arm, angle = 1 - radius, math.radians(30)
    scene = {
        "gravity": [0, -G],
        "wall_friction": 1,
        "wall_restitution": restitution,
        "disks": [{"position": [arm * math.sin(angle), -arm * math.cos(angle)], "radius": radius}],
        "obstacles": [{"ring": {"center": [0, 0], "radius": 1}}],
    }
    _, [disk] = run(scene, 10.25 * period(arm, angle, G / 1.5))
    assert disk["position"] == pytest.approx([0, -arm], abs=2e-3)
    assert velocity(disk)[0] == pytest.approx(-math.sqrt(2 * G / 1.5 * arm * (1 - math.cos(angle))), rel=1e-3)


def test_a_disk_rolls_down_a_slope_at_two_thirds_of_the_acceleration():
    scene = {
        "box": {"min": [0, 0], "max": [100, 5]},
        "gravity": [3, -4],
        "wall_friction": 1,
        "disks": [{"position": [1, 0.5]}],
    }
    _, [disk] = run(scene, 5)
    assert disk["position"][0] == pytest.approx(1 + 2 * 5**2 / 2, abs=1e-3)


@pytest.mark.parametrize("rule", [{"stick": True}, {"restitution": 0}])
@pytest.mark.parametrize("floor", [{}, {"box": {"min": [-5, -0.5], "max": [50, 5]}}])
def test_carts_that_meet_without_restitution_leave_together_under_gravity(rule, floor):
    disks = [{"position": [0, 0], "velocity": [3, 0]}, {"position": [2, 0], "mass": 2}]
    _, carts = run({"gravity": [0, -1], "disks": disks} | rule | floor, 1)
    assert [velocity(cart)[0] for cart in carts] == pytest.approx([1, 1], abs=1e-6 if floor else 1e-12)


def test_a_slow_collision_in_free_fall_obeys_its_restitution():
    disks = [{"position": [0, 0], "velocity": [0, 0.002]}, {"position": [0, 1.001]}]
    _, [lower, upper] = run({"gravity": [0, -10], "restitution": 0.5, "disks": disks}, 1)
    assert velocity(upper)[1] - velocity(lower)[1] == pytest.approx(0.001, abs=1e-12)


def test_the_ballistic_pendulum_sticks_with_no_restitution():
    text = carom("explain", "pendulum").stdout
    assert "e = 0," in text
    assert "0.0004" not in text


@pytest.mark.parametrize(
    "scene",
    [
        {
            "restitution": 0.1,
            "disks": [{"position": [x, 0], "velocity": [0.5 * (x == 0), 0]} for x in range(6)],
        },
        {
            "wall_restitution": 0.5,
            "obstacles": [{"arc": [[0, -3], [-3, 0], [0, 3]]}],
            "disks": [{"position": [-1, -2], "velocity": [-0.5, 0]}],
        },
        {
            "disks": [{"position": [1, 0], "velocity": [0, 0.5]}],
            "bonds": [{"disk": 0, "anchor": [0, 0], "length": 1}],
        },
    ],
    ids=["collapse", "curve", "string"],
)
def test_a_far_bullet_has_no_say_in_a_lasting_contact(scene):
    _, alone = run(scene, 12)
    _, beside = run(scene | {"disks": [*scene["disks"], FAR_BULLET]}, 12)
    for one, other in zip(alone, beside):
        assert velocity(one) == pytest.approx(velocity(other), abs=2e-3)


@pytest.mark.parametrize("simultaneous", ["symmetric", "in_turn"])
@pytest.mark.parametrize(
    ("slope", "friction", "restitution", "aside"),
    [(10, 0.3, 0.5, 0), (10, 0.3, 1, 0.1), (30, 1, 0.3, 0.01), (3, "infinite", 0.8, 0.3), (10, 0, 0.5, 0.1)],
)
def test_a_ball_comes_to_rest_in_a_wedge_and_gains_no_energy(
    simultaneous, slope, friction, restitution, aside
):
    depth = 0.5 * math.hypot(1, slope)
    scene = {
        "simultaneous": simultaneous,
        "gravity": [0, -G],
        "wall_friction": friction,
        "wall_restitution": restitution,
        "obstacles": [{"segment": [[-30 / slope, 30], [0, 0]]}, {"segment": [[0, 0], [30 / slope, 30]]}],
        "disks": [{"position": [aside, depth + 3]}],
    }
    found, [ball] = run(scene, 20)
    if restitution < 1:  # an elastic one may rattle for ever, and that holds it up
        assert ball["position"] == pytest.approx([0, depth], abs=0.05)
    assert found["ledger"]["added_by_rules"] < 0.01 * 3 * G


@pytest.mark.parametrize(
    ("width", "above"), [(2, [0.8, 3]), (3, [0.8, 3]), (2, [1, 0.5 + math.sqrt(3) / 2]), (6, [2.2, 4])]
)
def test_a_row_that_fills_its_box_bears_a_disk(width, above):
    row = [{"position": [place + 0.5, 0.5]} for place in range(width)]
    scene = {"box": {"min": [0, 0], "max": [width, 20]}, "gravity": [0, -1], "restitution": 0.5}
    _, disks = run(scene | {"wall_restitution": 0.5, "disks": [*row, {"position": above}]}, 25)
    assert sorted(disk["position"][1] for disk in disks) == pytest.approx(
        [0.5] * width + [0.5 + math.sqrt(3) / 2],
        abs=0.02,  # a row may stay buckled by the root of twice a hop's height
    )


@pytest.mark.parametrize(("width", "rows"), [(3, 2), (7, 3), (10, 6)])
def test_a_close_packed_pile_that_fills_its_box_stays_as_it_is(width, rows):
    places = [
        [0.5 + place + row % 2 / 2, 0.5 + row * math.sqrt(3) / 2]
        for row in range(rows)
        for place in range(width - row % 2)
    ]
    scene = {"box": {"min": [0, 0], "max": [width, 30]}, "gravity": [0, -10], "restitution": 0.5}
    _, disks = run(scene | {"disks": [{"position": place} for place in places]}, 1)
    assert max(math.dist(disk["position"], place) for disk, place in zip(disks, places)) < 0.05


def test_an_inelastic_point_does_not_stop_the_clock_in_a_cusp():
    scene = {
        "box": {"min": [0, 0], "max": [10, 10]},
        "wall_restitution": 0.5,
        "obstacles": [{"circle": {"center": [5, 2], "radius": 2}}],
        "disks": [{"position": [1, 0.3], "velocity": [1, -0.07], "radius": 0}],
    }
    assert summary(scene_file(scene), "--until", 20, "--contacts", 1e6)["time"] == 20


def test_a_row_holds_its_ends_outside_a_well_that_is_just_as_long():
    """The first disk comes along a slanting line, and its blow passes through to the third."""
    row = [{"position": [0.6 * place, 0.8 * place]} for place in (-0.5, 1, 2)]
    row[0]["velocity"] = [0.6, 0.8]
    well = {"kinds": ["*", "*"], "well": {"range": 2, "depth": 1}}
    found, disks = run({"pairs": [well], "disks": row}, 0.75)
    assert found.get("well_events", 0) == 0
    assert velocity(disks[2]) == pytest.approx([0.6, 0.8], abs=1e-9)


@pytest.mark.parametrize(("restitution", "reach"), [(0.5, 2), (0, 2), (0.8, 3)])
def test_an_inelastic_droplet_runs_on(restitution, reach):
    scene = {
        "box": {"periodic": True},
        "restitution": restitution,
        "pairs": [{"kinds": ["*", "*"], "well": {"range": reach, "depth": 1}}],
        "gas": {"disks": 30, "packing": 0.2, "seed": 2},
    }
    found = summary(scene_file(scene), "--until", 20)
    assert found["time"] == 20
    assert found["collisions"] < 500_000
    assert abs(found["ledger"]["drift"]) < 1e-8


def test_the_droplet_example_runs_on_when_it_is_inelastic():
    found = summary("droplet", "--set", "restitution=0.5", "--until", 50, "--collisions", 5e6)
    assert found["time"] == 50
    assert abs(found["ledger"]["drift"]) < 1e-7


def test_a_disk_between_two_taut_strings_is_told_to_lengthen_one():
    strings = [{"disk": 0, "anchor": [x, 0], "length": 2} for x in (-2, 2)]
    scene = {"disks": [{"position": [0, 0], "velocity": [1, 0]}], "bonds": strings}
    message = carom("run", scene_file(scene), "--until", 1, status=3).stderr
    assert "lengthen" in message
    assert "box" not in message
