"""A wait that repeats, and is lost in the rounding of the time, ends the run with its name."""

import pytest
from program import carom, scene_file, summary

DISK = {"position": [0, 0], "kind": "A"}
CYCLE = [{"from": ["A"], "to": ["B"], "after": 1e-20}, {"from": ["B"], "to": ["A"], "after": 1e-20}]
ENDLESS = [
    ("sources.0.every", {"sources": [{"start": 1, "every": 1e-20, "disk": DISK}]}),
    ("sources.0.every", {"sources": [{"every": 1e-20, "disk": DISK}]}),
    ("sources.0.rate", {"sources": [{"start": 1, "rate": 1e20, "disk": DISK}]}),
    ("changes.0.every", {"disks": [DISK], "changes": [{"time": 1, "every": 1e-20, "scale_velocities": 1}]}),
    ("changes.0.every", {"disks": [DISK], "changes": [{"time": 0, "every": 1e-20, "scale_velocities": 1}]}),
    ("thermostat.rate", {"disks": [DISK], "thermostat": {"temperature": 1, "rate": 1e20}}),
    (".after", {"disks": [DISK], "reactions": CYCLE}),
]


@pytest.mark.parametrize(("field", "scene"), ENDLESS)
@pytest.mark.parametrize(("limit", "status"), [([], 2), (["--collisions", 5], 3)])
def test_it_is_refused_at_once_or_ends_the_run_when_a_count_might_have_come_first(
    field, scene, limit, status
):
    done = carom("run", scene_file(scene), "--until", 2, *limit, status=status)
    assert f"{field} gives a wait of 1e-20" in done.stderr


def test_a_wait_that_is_lost_only_later_is_refused_for_the_longer_run_alone():
    scene = scene_file({"sources": [{"every": 1, "disk": DISK | {"velocity": [2, 0]}}]})
    assert summary(scene, "--until", 2)["emitted"] == 3
    assert "sources.0.every" in carom("run", scene, "--until", 1e17, status=2).stderr


def test_a_burst_of_a_counted_source_ends_only_if_it_finds_no_room():
    burst = {"start": 1, "every": 1e-20, "count": 2000, "disk": DISK}
    region = {"region": {"min": [0, 0], "max": [1000, 1000]}}
    assert summary(scene_file({"sources": [burst | region]}), "--until", 2)["emitted"] == 2000
    assert "sources.0.every" in carom("run", scene_file({"sources": [burst]}), "--until", 2, status=3).stderr


def test_a_short_wait_that_leads_nowhere_is_harmless():
    scene = {"disks": [DISK], "reactions": CYCLE[:1]}
    assert summary(scene_file(scene), "--until", 2)["kinds"]["B"]["at_stop"] == 1
