"""The equation of state of hard disks, Z = PA / NkT, with error bars, beside Henderson's formula."""

import carom
import carom.plot
import matplotlib.pyplot as plt
import numpy as np

gas = carom.Scene(gas={"disks": 400, "packing": 0.1}, periodic=True)
result = carom.sweep(gas, {"gas.packing": "0.1:0.6:0.1"}, warmup=2e4, collisions=3e5, output="eos.csv")
print(result)

ax = carom.plot.sweep(result, "compressibility")
packing = np.linspace(0, 0.62)
ax.plot(packing, (1 + packing**2 / 8) / (1 - packing) ** 2, label="Henderson")
ax.legend()
plt.savefig("eos.png")
