"""OVITO opens carom's trajectories. ./dev ovito runs this."""

import numpy as np
import pytest
from ovito.io import import_file
from program import THREE_DISKS, carom, scene_file


@pytest.mark.parametrize("extension", ["gsd", "xyz"])
def test_ovito_opens_our_trajectory(extension, tmp_path):
    path = tmp_path / f"run.{extension}"
    scene = scene_file(THREE_DISKS, tmp_path / "scene.json")
    carom("run", scene, "--until", 20, "--trajectory", path, "--every", 0.5)
    pipeline = import_file(str(path))
    assert pipeline.num_frames == 41
    data = pipeline.compute(4)
    cell, particles = np.array(data.cell), data.particles
    assert (cell[0, 0], cell[1, 1]) == (10, 8)
    assert (particles.positions[:, :2] - cell[:2, 3]).tolist() == [[1, 1], [5, 4], [4, 7]]
    assert particles.velocities[:, 0].tolist() == [1, 0, -0.5]
    assert particles["Radius"][:].tolist() == [0.5, 1, 0.25]
    assert particles["Mass"][:].tolist() == [1, 4, 2]
    assert particles["Periodic Image"][:, 0].tolist() == [1, 0, 0]
