"""Sources in the open plane, where the fast engine keeps trees of flights once there are 256 disks."""

import pytest
from program import scene_file, summary

BEAM = {"rate": 2, "region": {"min": [0, -9], "max": [0, 9]}, "disk": {"velocity": [3, 0], "kind": "a"}}
JET = {"every": 1, "temperature": 0.3, "disk": {"position": [40, -30], "velocity": [0, 3], "kind": "b"}}
PEG = {"circle": {"center": [20, 5], "radius": 2}}


def test_a_stream_of_many_disks_has_them_all():
    stream = {"sources": [{"every": 2, "disk": {"position": [0, 0], "velocity": [1, 0]}}]}
    result = summary(scene_file(stream), "--until", 64_000)
    assert (result["disks"], result["collisions"], result["momentum"]) == (32_001, 0, [32_001, 0])


def test_streams_that_meet_three_at_a_time_have_the_reference_engines_bits():
    starts = [([-9, 0.6], [1, 0]), ([-9, -0.6], [1, 0]), ([9, 0], [-1, 0])]
    name = scene_file({"sources": [{"every": 30, "disk": {"position": p, "velocity": v}} for p, v in starts]})
    fast, reference = (summary(name, "--until", 3200, "--engine", engine) for engine in ("fast", "reference"))
    assert fast["disks"] > 300
    assert fast["fingerprint"] == reference["fingerprint"]


@pytest.mark.parametrize(
    "rules",
    [
        {"obstacles": [PEG, {"segment": [[90, 0], [90, 30]], "absorbs": True}]},
        {"gravity": [0.01, 0.02], "reactions": [{"from": ["b"], "to": [], "rate": 0.003}]},
        {"pairs": [{"kinds": ["a", "b"], "well": {"range": 1.5, "depth": -1}}]},
        {"pairs": [{"kinds": ["b", "b"], "stick": True}], "friction": 0.3},
    ],
)
def test_crossing_streams_have_the_reference_engines_bits(rules):
    name = scene_file({"sources": [BEAM, JET]} | rules)
    fast, reference = (summary(name, "--until", 140, "--engine", engine) for engine in ("fast", "reference"))
    assert fast["disks"] > 300
    assert fast["fingerprint"] == reference["fingerprint"]
