"""A lesson on momentum: a collision changes both velocities, but not the sum of mass times velocity."""

import carom
import carom.plot
import matplotlib.pyplot as plt
import numpy as np

scene = carom.Scene([[0, 0], [3, 0.6]], [[1, 0], [0, 0]], masses=[3, 1], kinds=["heavy", "light"])
sim = carom.Simulation(scene)
print(sim.explain())

figure, (picture, graph) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
frames = sim.run(until=4, every=0.02).frames
carom.plot.draw(sim, picture, arrows=True)
picture.plot(*frames.positions.transpose(2, 0, 1), ":")
picture.set_xlim(left=-0.5)

momenta = frames.masses[:, None] * frames.velocities  # by frame, disk and axis
total = momenta.sum(axis=1)
graph.plot(frames.times, momenta[:, :, 0], label=sim.kinds)
graph.plot(frames.times, total[:, 0], "k", label="both")
graph.set(xlabel="time", ylabel="momentum along x")
graph.legend()
figure.savefig("momentum.png")
print(f"\nThe total momentum changed by at most {np.abs(total - total[0]).max():.1e}.")
