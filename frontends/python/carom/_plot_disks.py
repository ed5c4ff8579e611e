"""States and animations in Matplotlib."""

import itertools
from collections.abc import Generator, Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from carom._errors import InputError
from carom._simulation import Simulation
from carom._values import Floats, floats


def draw(
    sim: Simulation, ax: Axes | None = None, *, color: str | ArrayLike = "scene", arrows: bool = False
) -> Axes:
    """Draws the disks to scale, with the box and the obstacles.

    Args:
        color: "scene" for each disk's own colour or else its kind's, "speed", "psi6", or a number per disk.
        arrows: draw the velocities.
    """
    return _Drawing(sim, ax, color, arrows, _extent(sim)).ax


def animate(
    sim: Simulation,
    until: float,
    every: float | None = None,
    ax: Axes | None = None,
    *,
    color: str | ArrayLike = "scene",
    arrows: bool = False,
    fps: float = 25,
) -> FuncAnimation:
    """Animates a copy from now to `until`, with a frame at each multiple of `every`: by default, 100 in all.

    Keep the result while it plays. It has `save("film.gif")`, and `to_jshtml()` for a notebook.
    """
    if not (sim.time < until < np.inf and fps > 0):
        raise InputError(f"until must be a time after the present, {sim.time}, and fps must be positive.")
    start = sim.copy()
    step = (until - start.time) / 100 if every is None else every
    start.frames(step, until)  # refuses a bad step now, and not while playing

    def moments() -> Generator[Simulation, None, None]:
        moving = start.copy()
        return (moving for _ in moving.frames(step, until))

    # The open plane and a box that grows need room for the whole motion.
    grows = start.box is None or "wall_velocity" in start.scene.to_json()
    extents = np.array([_extent(start), *(map(_extent, moments()) if grows else ())])
    drawing = _Drawing(start, ax, color, arrows, np.array([extents[:, 0].min(0), extents[:, 1].max(0)]))
    figure = drawing.ax.figure.figure  # the whole one, also from a subfigure
    assert isinstance(figure, Figure)
    return FuncAnimation(
        figure,
        drawing.show,
        moments,
        interval=1000 / fps,
        save_count=int((until - start.time) / step) + 2,
        cache_frame_data=False,
    )


class _Drawing:
    """The scales of colour and arrows are those of the first state shown."""

    def __init__(
        self, sim: Simulation, ax: Axes | None, color: str | ArrayLike, arrows: bool, corners: Floats
    ) -> None:
        self.color = color
        self.norm = Normalize(0, 1) if isinstance(color, str) and color == "psi6" else Normalize()
        self.kinds: dict[str, str] = {}
        self.artists: list[Artist] = []
        self.values(sim)
        self.ax = ax or plt.subplots()[1]

        size = float(np.ptp(corners, axis=0).max()) or 1.0
        low, high = corners + np.array([[-1], [1]]) * size * (0.02 if sim.box is not None else 0.1)
        self.ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
        self.point_diameter = size / max(100, 2 * np.sqrt(len(sim)))  # so that a point shows
        fastest = np.hypot(*sim.velocities.T).max(initial=0)
        self.speed_per_length = (fastest or 1) * max(np.sqrt(len(sim)) / 2, 6) / size if arrows else None
        self.show(sim)

    def values(self, sim: Simulation) -> Any:
        """A number per disk, or None for the scene's colours."""
        if not isinstance(self.color, str):
            values = floats(self.color, "color")
            if values.shape != (len(sim),):
                raise InputError(f"color must have a number per disk, ({len(sim)},), not {values.shape}.")
            return values
        if self.color == "speed":
            return np.hypot(*sim.velocities.T)
        if self.color == "psi6":
            return np.abs(sim.psi6)
        if self.color != "scene":
            raise InputError(
                f'color must be "scene", "speed", "psi6" or a number per disk, not {self.color!r}.'
            )
        return None

    def show(self, sim: Simulation) -> list[Artist]:
        for artist in self.artists:
            artist.remove()
        self.artists = [self.disks(sim), *self.surroundings(sim)]
        if self.speed_per_length:
            scale: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": self.speed_per_length}
            self.artists.append(self.ax.quiver(*sim.positions.T, *sim.velocities.T, width=0.004, **scale))
        self.ax.set_title(f"t = {sim.time:.4g}")
        return self.artists

    def disks(self, sim: Simulation) -> Artist:
        diameters = np.where(sim.radii > 0, 2 * sim.radii, self.point_diameter)
        disks = EllipseCollection(
            diameters, diameters, 0, units="xy", offsets=sim.positions, offset_transform=self.ax.transData
        )
        if (values := self.values(sim)) is not None:
            disks.set(array=values, norm=self.norm)
        else:
            by_kind = [self.kinds.setdefault(kind, f"C{len(self.kinds)}") for kind in sim.kinds]
            disks.set_facecolor([own or kinds for own, kinds in zip(sim.colors.tolist(), by_kind)])
        return self.ax.add_collection(disks, autolim=False)

    def surroundings(self, sim: Simulation) -> Iterator[Artist]:
        fields = sim.surroundings
        lines = [
            (obstacle["segment"], "-") for obstacle in fields.get("obstacles", []) if "segment" in obstacle
        ]
        if box := fields.get("box"):
            (x0, y0), (x1, y1) = box["min"], box["max"]
            across, up = (":" if wraps else "-" for wraps in box.get("periodic", [False, False]))
            lines += [([(x, y0), (x, y1)], across) for x in (x0, x1)]
            lines += [([(x0, y), (x1, y)], up) for y in (y0, y1)]
        if lines:
            ends, styles = zip(*lines)
            yield self.ax.add_collection(LineCollection(ends, colors="0.3", linestyles=list(styles)), False)
        for name, shape in itertools.chain.from_iterable(
            each.items() for each in fields.get("obstacles", [])
        ):
            if name != "segment":
                yield self.ax.add_patch(
                    Circle(shape["center"], shape["radius"], color="0.3", fill=name == "circle")
                )


def _extent(sim: Simulation) -> Floats:
    if sim.box is not None:
        return sim.box
    points = [sim.positions + sign * sim.radii[:, None] for sign in (-1, 1)]
    for obstacle in sim.surroundings.get("obstacles", []):
        [(name, shape)] = obstacle.items()
        points.append(
            shape if name == "segment" else np.add(shape["center"], np.outer([-1, 1], [shape["radius"]] * 2))
        )
    every = np.concatenate(points)
    return np.array([every.min(axis=0), every.max(axis=0)]) if len(every) else np.zeros((2, 2))
