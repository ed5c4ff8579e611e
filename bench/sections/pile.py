"""500 disks with restitution 0.5 dropped in a box, until under 1e-4 of their energy is left as motion."""

from bench.harness import Json, Table, run

MOST_COLLISIONS = 12_000_000
AFTERWARDS = 3  # units of time


def dropped(disks: int, width: float) -> Json:
    recipe = {"disks": disks, "radius": 0.5, "start": "random", "seed": 1}
    return {"box": {"min": [0, 0], "max": [width, 40]}, "gravity": [0, -1], "restitution": 0.5, "gas": recipe}


def settle(scene: Json) -> Json | None:
    """The summary at the first whole time when the pile is at rest."""
    for time in range(9, 100):  # a fall from the top takes that long
        summary = run(scene, "--until", time, "--collisions", MOST_COLLISIONS).summary
        if summary["collisions"] == MOST_COLLISIONS:
            break
        if summary["ledger"]["kinetic"] < 1e-4 * summary["ledger"]["initial"]:
            return summary
    return None


def measure(quick: bool) -> None:
    table = Table(
        "box", "settled at time", "collisions, millions", "seconds", "then millions per unit of time"
    )
    for width in (20, 20.5):
        scene = dropped(60 if quick else 500, width)
        settled = settle(scene)
        if settled is None:
            table.row(f"{width} x 40", "not settled", MOST_COLLISIONS // 10**6, "", "")
            continue
        later = run(scene, "--until", settled["time"] + AFTERWARDS).summary
        table.row(
            f"{width} x 40",
            round(settled["time"]),
            f"{settled['collisions'] / 1e6:.1f}",
            f"{settled['seconds']:.2f}",
            f"{(later['collisions'] - settled['collisions']) / AFTERWARDS / 1e6:.2f}",
        )
