"""Matplotlib helpers, which need that package. Each draws into `ax`, or else into a new figure."""

try:
    import matplotlib  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("carom.plot needs Matplotlib: pip install matplotlib") from missing

from carom._plot_disks import animate, draw
from carom._plot_tables import measurement, sweep

__all__ = ["animate", "draw", "measurement", "sweep"]
