"""Jobs with kinds, spin and moving walls that commit 1153b4f left unfinished (tests/released/README.md)."""

import json
from pathlib import Path

import pytest
from program import carom, read_csv, read_json, summary
from test_released import RELEASED, part_of, resume, rows_of

JOBS = RELEASED / "1153b4f" / "jobs"
LASTING = RELEASED / "1153b4f" / "lasting-contacts"
SWEEPS = RELEASED / "1153b4f" / "sweeps"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def frames_of(folder):
    [path] = folder.glob("frames.*")
    return rows_of(path)


def check_rows(found, wanted):
    assert len(found) == len(wanted) > 0
    for row, wanted_row in zip(found, wanted):
        assert None not in (*row, *row.values()), "a row does not match its header"
        assert part_of(row, wanted_row) == wanted_row


@pytest.mark.parametrize("engine", ["fast", "reference"])
@pytest.mark.parametrize("name", names_in(JOBS))
def test_a_checkpoint_goes_on_along_the_same_path_and_continues_its_files(name, engine):
    done = resume(JOBS / name, "--engine", engine, "--json")
    assert "resuming" in done.stderr
    released = JOBS / name / "resumed"
    wanted = read_json(released / "summary.json")
    assert part_of(json.loads(done.stdout), wanted) == wanted
    check_rows(frames_of(Path()), frames_of(released))
    for table in ("events.csv", "measurements/msd.csv", "measurements/speeds.csv"):
        if (released / table).exists():
            check_rows(read_csv(table), read_csv(released / table))
    series = "measurements/series.csv"  # whose means have been corrected
    check_rows(read_csv(series), [{"time": row["time"]} for row in read_csv(released / series)])


@pytest.mark.parametrize("name", names_in(LASTING))
def test_a_checkpoint_with_lasting_contacts_opens_whole_and_runs_on(name):
    before = [row for row in frames_of(LASTING / name / "stopped") if float(row["time"]) < 5]
    done = resume(LASTING / name, "--json")
    result = json.loads(done.stdout)
    assert "resuming" in done.stderr and result["time"] == 12
    assert result["ledger"]["drift"] == pytest.approx(0, abs=1e-9)
    frames = frames_of(Path())
    assert frames[: len(before)] == before
    assert [float(row["time"]) for row in frames if row["disk"] == "0"] == [0, 2, 4, 6, 8, 10, 12]


def test_a_run_goes_on_taking_ties_in_turn_through_later_checkpoints_too():
    """One disk hits two at time 8. Taken in turn, they leave at different speeds."""
    words = (JOBS / "ties" / "command.txt").read_text().split()[1:-1]
    resume(JOBS / "ties")
    assert "resuming" in carom(*words, 13, "--final", "end.json").stderr
    end = read_json("end.json")
    assert end["disks"][1]["velocity"][0] != pytest.approx(end["disks"][2]["velocity"][0], rel=0.01)
    assert summary("end.json", "--until", 0)["disks"] == 3


def test_a_checkpoint_that_had_no_ages_gives_them_to_the_final_state():
    """Illness lasts 7, so each age and the time to the recovery add up to that."""
    checkpoint = JOBS / "reactions" / "stopped" / "run.carom"
    carom("convert", checkpoint, "state.json")
    ages = [disk["age"] for disk in read_json("state.json")["disks"] if disk["kind"] == "ill"]
    events = read_csv(JOBS / "reactions" / "resumed" / "events.csv")
    recoveries = [float(row["time"]) for row in events if row["reaction"] == "1"]
    assert len(ages) > 2
    assert sorted(5 + 7 - age for age in ages) == pytest.approx(recoveries, abs=1e-12)


def test_a_sweep_of_a_gas_keeps_its_runs_but_is_not_called_steady_near_freezing():
    done = resume(SWEEPS / "gas")
    assert "2 of 3 runs are finished" in done.stderr and "done again" not in done.stderr
    found, released = read_csv("runs.csv"), read_csv(SWEEPS / "gas" / "resumed" / "runs.csv")
    check_rows(found, [{key: row[key] for key in ("fingerprint", "collisions")} for row in released])
    check_rows(found[:2], [{key: row[key] for key in ("pressure", "pressure_error")} for row in released[:2]])
    assert [row["status"] for row in found[:2]] == ["steady", "correlated"]
    table = "measurements/speeds.csv"
    check_rows(read_csv(table), read_csv(SWEEPS / "gas" / "resumed" / table))


def test_a_sweep_whose_means_have_been_corrected_does_its_runs_again():
    """A ball dropped from a height h has the mean kinetic energy g h / 3, and flies 2 h per bounce."""
    assert "3 of 3 runs were begun by carom 0.1, and are done again" in resume(SWEEPS / "bouncing").stderr
    for row in read_csv("runs.csv"):
        assert float(row["temperature"]) == pytest.approx(2 / 3, rel=1e-6)
        assert float(row["mean_free_path"]) == pytest.approx(4, rel=1e-6)
        assert not row.get("pressure") and "under gravity" in row["note"]
