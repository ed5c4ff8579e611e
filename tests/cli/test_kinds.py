"""Kinds that react, the thermostat, and obstacles with traits. Expected values are closed forms."""

import json
import math

import pytest
from program import carom, read_csv, read_json, scene_file, summary

PAIR = [
    {"position": [0, 0], "velocity": [1, 0], "kind": "A"},
    {"position": [3, 0], "velocity": [-1, 0], "kind": "B"},
]
TO_C_AND_D = {"from": ["A", "B"], "to": ["C", "D"]}
PERIODIC = {"periodic": True}


def near(estimate, wanted, precision):
    return abs(estimate["value"] - wanted) < 4 * estimate["error"] < 4 * precision * abs(wanted)


def final_disks(scene, until):
    summary(scene_file(scene), "--until", until, "--final", "final.json")
    return read_json("final.json")["disks"]


@pytest.mark.parametrize(("barrier", "chance"), [(1, 1), (3, 1), (2, 0.25)])
def test_the_share_of_collisions_that_react_is_arrhenius_factor(barrier, chance):
    """Among collisions, the energy along the line of centres has the density exp(-E / kT) / kT."""
    gases = [{"disks": 200, "packing": 0.3, "kind": "A"}, {"disks": 200, "mass": 5, "kind": "A"}]
    reaction = {"from": ["A", "A"], "to": ["A", "A"], "activation": barrier, "probability": chance}
    scene = {"box": PERIODIC, "gas": gases, "reactions": [reaction]}
    scene["thermostat"] = {"temperature": 1.5, "rate": 1}
    found = summary(scene_file(scene), "--warmup", 5000, "--collisions", 400_000)
    share = found["reactions"][0]["count"] / found["collisions"]
    assert share == pytest.approx(chance * math.exp(-barrier / 1.5), rel=0.025)
    assert near(found["temperature"], 1.5, 0.01)


def test_reactions_of_one_disk_compete_by_their_rates():
    gas = {"disks": 20_000, "radius": 0, "kind": "A"}
    ways = [{"from": ["A"], "to": ["B"], "rate": 0.75}, {"from": ["A"], "to": ["C"], "rate": 0.25}]
    scene = {"box": {"min": [0, 0], "max": [10, 10]}, "gas": gas, "reactions": ways}
    kinds = summary(scene_file(scene), "--until", 1)["kinds"]
    gone = 1 - math.exp(-1)
    for name, share in (("A", 1 - gone), ("B", 0.75 * gone), ("C", 0.25 * gone)):
        assert kinds[name]["at_stop"] == pytest.approx(20_000 * share, abs=280)
    assert kinds["A"]["disks"]["value"] == pytest.approx(20_000 * gone, abs=200)


def test_the_mean_count_of_a_kind_is_exact_across_reactions_and_changes():
    changes = [
        {"time": 4, "add_disk": {"position": [0, 9], "kind": "I"}},
        {"time": 8, "set_kind": {"disk": 0, "kind": "I"}},
        {"time": 9, "set_kind": {"disk": 0, "kind": "I"}},
    ]
    scene = {"disks": [{"position": [0, 0], "kind": "I"}], "changes": changes}
    scene["reactions"] = [{"from": ["I"], "to": ["R"], "after": 1.5}]
    found = summary(scene_file(scene), "--until", 10)
    assert found["kinds"]["I"]["disks"]["value"] == pytest.approx(0.45, abs=1e-12)
    assert found["kinds"]["R"]["disks"]["value"] == pytest.approx(1.15, abs=1e-12)
    assert found["reactions"] == [
        {"equation": "I → R", "count": 3, "rate": {"value": 0.3, "error": None, "status": "too_short"}}
    ]


def test_each_kind_has_the_temperature_of_the_gas_though_one_disk_outweighs_the_rest():
    gases = [{"disks": 8, "packing": 0.2, "kind": "light"}, {"disks": 1, "mass": 24, "kind": "heavy"}]
    scene = {"box": PERIODIC, "gas": gases, "kinds": [{"kind": "heavy", "color": "red"}]}
    found = summary(scene_file(scene), "--collisions", 300_000)
    for kind in found["kinds"].values():
        assert near(kind["temperature"], found["temperature"]["value"], 0.03)


def test_a_reaction_takes_the_first_way_that_it_can_pay_for_and_the_ledger_balances():
    ways = [TO_C_AND_D | {"release": -0.3}, {"from": ["B", "A"], "to": ["F", "E"], "release": 3.75}]
    scene = {"disks": PAIR, "restitution": 0.5, "reactions": ways}
    found = summary(scene_file(scene), "--until", 2, "--events", "events.csv", "--final", "final.json")
    disks = read_json("final.json")["disks"]
    assert [(disk["kind"], disk["velocity"][0]) for disk in disks] == [("E", -2), ("F", 2)]
    assert [found["ledger"][key] for key in ("lost", "released", "drift")] == [0.75, 3.75, 0]
    assert [row["reaction"] for row in read_csv("events.csv")] == ["1"]
    assert summary("final.json", "--until", 0)["fingerprint"] == found["fingerprint"]
    worked = json.loads(carom("explain", "scene.json", "--json").stdout)
    assert (worked["reaction"], worked["dV1"], worked["restitution"]) == (1, [-3, 0], 2)
    assert "E = μ u² / 2 = 1," in worked["notes"][0] and "E′ = 4." in worked["notes"][0]


def test_a_later_pair_overrides_an_earlier_one_and_a_star_is_any_disk():
    pairs = [{"kinds": ["*", "*"], "restitution": 0}, {"kinds": ["*", "B"], "restitution": 0.5}]
    unnamed = [{"position": [0, 5], "velocity": [1, 0]}, {"position": [3, 5], "velocity": [-1, 0]}]
    disks = final_disks({"disks": PAIR + unnamed, "pairs": pairs}, 2)
    assert [disk.get("velocity", [0])[0] for disk in disks] == [-0.5, 0.5, 0, 0]


def test_an_obstacle_has_its_own_restitution_and_gives_a_kind_with_its_colour():
    wall = {"segment": [[2, -1], [2, 1]], "restitution": 0.25, "becomes": "spent"}
    scene = {"disks": [PAIR[0] | {"color": "blue"}], "obstacles": [wall], "wall_restitution": 0.9}
    (disk,) = final_disks(scene | {"kinds": [{"kind": "spent", "color": "#102030"}]}, 3)
    assert (disk["velocity"], disk["kind"], disk["color"]) == ([-0.25, 0], "spent", "#102030")


def test_a_hot_ring_brings_a_gas_to_its_temperature():
    ring = {"ring": {"center": [0, 0], "radius": 8}, "temperature": 3, "name": "oven"}
    scene = {"obstacles": [ring], "gas": {"disks": 30, "radius": 0.4, "mass": 2}}
    found = summary(scene_file(scene), "--warmup", 2000, "--collisions", 100_000)
    assert near(found["temperature"], 3, 0.01)


def test_a_thermostat_starts_disks_from_rest_and_follows_its_timed_change():
    scene = {"box": {}, "gas": {"disks": 4000, "packing": 0.2, "temperature": 0}}
    scene["thermostat"] = {"temperature": 2, "rate": 1}
    scene["changes"] = [{"time": 1, "thermostat": {"temperature": 6}}]
    # Collisions keep the energy, so dE/dt = rate × (N kT − E).
    first = 2 * (1 - math.exp(-1))
    for until, wanted in ((1, first), (2, 6 + (first - 6) * math.exp(-1))):
        found = summary(scene_file(scene), "--until", until)
        assert found["energy"] / 4000 == pytest.approx(wanted, rel=0.07)
        assert found["ledger"]["heat"] == pytest.approx(found["energy"], rel=1e-12)


def test_the_series_counts_kinds_that_are_not_there_at_the_start():
    scene = scene_file({"disks": PAIR, "reactions": [TO_C_AND_D]})
    summary(scene, "--until", 2, "--measure", "series", "--measure-every", 2)
    counts = [
        (row["time"], row["kind"]) for row in read_csv("measurements/series.csv") if row["disks"] == "1"
    ]
    assert counts == [("0", "A"), ("0", "B"), ("2", "C"), ("2", "D")]


def test_a_sweep_finds_boltzmanns_share_of_the_higher_state_at_each_temperature():
    forth = {"from": ["A", "M"], "to": ["B", "M"], "activation": 1, "release": -1}
    scene = {"box": PERIODIC, "gas": [{"disks": 50, "packing": 0.3, "kind": "A"}, {"disks": 50, "kind": "M"}]}
    scene["reactions"] = [forth, {"from": ["B", "M"], "to": ["A", "M"], "release": 1}]
    scene["thermostat"] = {"temperature": 1, "rate": 1}
    words = [
        "--vary",
        "thermostat.temperature=0.5,2",
        "--warmup",
        2000,
        "--collisions",
        100_000,
        "--seeds",
        2,
    ]
    carom("sweep", scene_file(scene), *words, "--means", "means.csv")
    for row, temperature in zip(read_csv("means.csv"), (0.5, 2), strict=True):
        found = {"value": float(row["kinds.B.disks"]), "error": float(row["kinds.B.disks_error"])}
        assert near(found, 50 / (1 + math.exp(1 / temperature)), 0.02)
        assert float(row["reactions.0.per_time"]) == pytest.approx(
            float(row["reactions.1.per_time"]), rel=0.01
        )


def test_a_dense_gas_is_placed_alike_whatever_traits_its_obstacles_have():
    peg = {"circle": {"center": [10, 10], "radius": 2}}
    scene = {"box": {"min": [0, 0], "max": [20, 20]}, "gas": {"disks": 320, "start": "random"}}
    starts = [
        summary(scene_file(scene | {"obstacles": [peg | traits]}), "--until", 0)["fingerprint"]
        for traits in ({}, {"becomes": "B", "temperature": 50})
    ]
    assert starts[0] == starts[1]


def test_a_cycle_of_reactions_that_takes_no_time_ends_the_run():
    cycle = [{"from": [one], "to": [other], "after": 1e-40} for one, other in ("CE", "EC")]
    scene = scene_file({"disks": PAIR, "reactions": [TO_C_AND_D, *cycle]})
    assert "lost in the rounding" in carom("run", scene, "--until", 2, status=2).stderr
    found = summary(scene, "--collisions", 2, status=3)
    assert (found["stop"], found["time"]) == ("stuck", 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"reactions": [{"from": ["A", "b"], "to": ["C", "C"]}]}, 'from.1 is "b", a kind that no disk'),
        ({"pairs": [{"kinds": ["Bb", "*"]}]}, 'The nearest is "B"'),
        ({"pairs": [{"kinds": ["A"]}]}, "must name two kinds"),
        ({"reactions": [{"from": ["A"], "to": ["B"]}]}, 'either "after" or "rate"'),
        ({"reactions": [{"from": ["A"], "to": ["B"], "rate": 1, "release": 1}]}, "is of one disk"),
        ({"reactions": [{"from": ["A", "B"], "to": ["C"]}]}, "as many kinds"),
        ({"reactions": [TO_C_AND_D | {"rate": 1}]}, "reactions.0.rate is for a reaction of one disk"),
        ({"reactions": [TO_C_AND_D | {"probability": 2}]}, "must be from 0 to 1"),
        ({"reactions": [TO_C_AND_D] * 1001}, "more than 1000 rules"),
        ({"kinds": [{"kind": str(number)} for number in range(249)]}, "has 251 kinds"),
        ({"thermostat": {"temperature": 1}}, "thermostat.rate is missing"),
        ({"changes": [{"time": 1, "thermostat": {"temperature": 1}}]}, "the scene has none"),
        ({"obstacles": [{"segment": [[9, 0], [9, 1]], "restitution": 2}]}, "obstacles.0.restitution is 2"),
    ],
)
def test_a_rule_without_meaning_is_refused(fields, message):
    assert message in carom("run", scene_file({"disks": PAIR} | fields), status=2).stderr
