// The server and the page both import this file.
import { Simulation } from "carom";

const ROWS = 9;
export const SLOTS = 9;

// The scene of a ball that is dropped at x. The first obstacles are the floors of the slots, which take a
// ball as its centre crosses them.
export function boardWithBallAt(x) {
  const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
  const floors = slots.map((slot) => ({
    segment: [
      [slot, 0.3],
      [slot + 1, 0.3],
    ],
    absorbs: true,
  }));
  const fences = slots.slice(1).map((slot) => ({
    segment: [
      [slot, 0],
      [slot, 1.2],
    ],
  }));
  const pegs = Array.from({ length: ROWS }, (_, row) => {
    const places = row % 2 ? [...slots, SLOTS] : slots.map((slot) => slot + 0.5);
    return places.map((across) => ({ circle: { center: [across, 2 + 0.9 * row], radius: 0.1 } }));
  });
  return {
    title: "Plinko",
    box: { min: [0, 0], max: [SLOTS, 11] },
    gravity: [0, -10],
    wall_restitution: 0.6,
    obstacles: [...floors, ...fences, ...pegs.flat()],
    disks: [{ position: [x, 10.5], radius: 0.18, color: "#d55e00" }],
  };
}

// Where and when it lands. A ball that balances on a peg has no slot.
export function outcomeOf(scene) {
  const sim = new Simulation(scene);
  const landing = sim.run({ until: 60, events: true }).events.find(({ type }) => type === "absorber");
  sim.free();
  return { slot: landing?.obstacle, time: landing?.time };
}
