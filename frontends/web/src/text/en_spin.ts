export const enSpin = {
  friction: "Friction",
  table: "Table",
  balls: "The disks are balls, and roll",
  coefficients: {
    friction: "Between disks",
    wall_friction: "At walls",
    tangential_restitution: "Slip reversed",
    g: "g",
    sliding: "Sliding",
    rolling: "Rolling",
    spinning: "Spinning",
  },
  shot: "The shot",
  tip: (side: string, height: string) => `The cue's tip: ${side} to the right, ${height} up`,
  speed: "Cue speed",
  angle: "Angle",
  shoot: "Shoot",
  rewind: "Rewind",
  hint: "Drag to aim; further is harder. Click a disk to strike that one.",
  frictionStep: (grips: boolean) =>
    "Friction acts against the slip s of the two surfaces. It takes away (1 + β) s, unless that needs more than " +
    `f times the impulse J along P. Here ${grips ? "it does not: they grip" : "it does: they slide"}.`,
  group: "Taken together",
  groupColumns: ["Disk", "Meets", "Closing speed", "Impulse", "Friction"],
};
