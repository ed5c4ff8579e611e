"""The means of an earlier release's checkpoint go on where they were right, and else begin anew."""

import json

import pytest
from program import read_json, scene_file, summary
from test_released import RELEASED, resume


@pytest.mark.parametrize("name", ["friction", "sources", "table", "thermostat", "wells"])
def test_a_corrected_mean_is_that_of_the_time_since_the_resume(name):
    """Each job was stopped at time 5."""
    resumed = json.loads(resume(RELEASED / "1153b4f" / "jobs" / name, "--json").stdout)
    assert "begin at time 5," in resumed["notes"][-1] and "temperature" in resumed["notes"][-1]
    scene = scene_file({"simultaneous": "in_turn"} | read_json("scene.json"), "again.json")
    wanted = summary(scene, "--warmup-time", 5, "--until", 12)
    for key in wanted.keys() & {"temperature", "mean_free_path", "rotational_temperature"}:
        assert resumed[key]["value"] == pytest.approx(wanted[key]["value"], rel=1e-6), key


def test_a_plain_gas_keeps_all_its_means():
    job = RELEASED / "jobs" / "gas"
    resumed = json.loads(resume(job, "--json").stdout)
    unbroken = summary("scene.json", "--warmup", 200, "--until", 800)
    assert "notes" not in resumed and resumed["pressure"] == unbroken["pressure"]
    path = unbroken["mean_free_path"]
    assert resumed["mean_free_path"]["value"] == pytest.approx(path["value"], abs=path["error"])
