"""A data set for learning physics from pixels: 200 films of three balls, with their states and collisions."""

import carom
import numpy as np

colors = ("#ff0000", "#00ff00", "#0000ff")
balls = [{"disks": 1, "radius": 1.2, "color": color, "velocities": "free"} for color in colors]
scene = carom.Scene(gas=balls, box=(10, 10))
data = carom.batch(scene, seeds=range(200), until=9.5, every=0.5, images=(32, 32), dark=True, events=True)

np.savez_compressed(
    "balls.npz", images=data.images, positions=data.positions, velocities=data.velocities, events=data.events
)
print(f"images {data.images.shape}, positions {data.positions.shape}, {len(data.events):,} collisions")
