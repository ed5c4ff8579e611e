"""Jobs that release 0.1.0 left unfinished go on to what that release gave (tests/released/README.md)."""

import json
import shutil
from pathlib import Path

import pytest
from program import ROOT, carom, read_csv, read_json

RELEASED = ROOT / "tests" / "released"


def resume(job, *more):
    shutil.copytree(job / "stopped", ".", dirs_exist_ok=True)
    return carom(*(job / "command.txt").read_text().split()[1:], *more)


def part_of(found, wanted):
    """Less the keys that have been added since."""
    if isinstance(wanted, dict):
        return {key: part_of(found[key], wanted[key]) for key in wanted}
    return found


def rows_of(path):
    if path.stem == "frames":  # only the disks' columns: another lists the scene's keys
        carom("convert", path, "converted.csv")
        return [row | {"carom_scene": ""} for row in read_csv("converted.csv")]
    if path.stem == "profiles":  # the release took a strip's flow for heat
        return [row | {"temperature": "", "temperature_error": ""} for row in read_csv(path)]
    return [{key: cell for key, cell in row.items() if "free_path" not in key} for row in read_csv(path)]


def check_files(job):
    files = [path for path in (job / "resumed").rglob("*.*") if path.name != "summary.json"]
    assert files
    for path in files:
        found, wanted = rows_of(Path(path.relative_to(job / "resumed"))), rows_of(path)
        assert len(found) == len(wanted) > 0, path.name
        for row, wanted_row in zip(found, wanted):
            assert None not in (*row, *row.values()), f"a row of {path.name} does not match its header"
            assert part_of(row, wanted_row) == wanted_row, path.name


@pytest.mark.parametrize("engine", ["fast", "reference"])
@pytest.mark.parametrize("name", ["gas", "mixture", "warming-up", "changes", "walls", "ring"])
def test_a_released_checkpoint_goes_on_to_the_same_results_and_files(name, engine):
    job = RELEASED / "jobs" / name
    done = resume(job, "--engine", engine, "--json")
    assert "resuming" in done.stderr
    wanted = read_json(job / "resumed" / "summary.json")
    wanted.pop("mean_free_path", None)  # the release sampled the speeds
    assert part_of(json.loads(done.stdout), wanted) == wanted
    check_files(job)


def test_a_released_pile_whose_rules_have_been_corrected_opens_whole_and_comes_to_the_same_height():
    job = RELEASED / "jobs" / "pile"
    done = resume(job, "--json")
    found, wanted = json.loads(done.stdout), read_json(job / "resumed" / "summary.json")
    assert "resuming" in done.stderr
    assert (found["disks"], found["time"]) == (wanted["disks"], wanted["time"])
    assert found["ledger"]["initial"] == wanted["ledger"]["initial"]
    assert found["ledger"]["potential"] == pytest.approx(wanted["ledger"]["potential"], rel=1e-3)
    series = "measurements/series.csv"
    assert [row["time"] for row in read_csv(series)] == [
        row["time"] for row in read_csv(job / "resumed" / series)
    ]


def test_a_released_sweep_keeps_its_finished_runs_and_goes_on_to_the_same_tables():
    assert "2 of 4 runs are finished" in resume(RELEASED / "sweep").stderr
    check_files(RELEASED / "sweep")
    assert not Path("runs.csv.progress").exists()
