// 1,000 elastic disks of diameter 1 between walls, at packing 0.3 and a root mean square speed of 5, read 60 times
// a second. All engines start from the same state, and the others take one time step for each frame.
import console from "node:console";
import { performance } from "node:perf_hooks";
import process from "node:process";
import rapier from "@dimforge/rapier2d-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { Simulation } from "../../build/js/index.js";

const FRAMES = Number(process.argv[2]);
const DT = 1 / 60;
const scene = new Simulation({ box: {}, gas: { disks: 1000, packing: 0.3, temperature: 12.5 } }).snapshot();
const { min, max } = scene.box;
const [middle, size] = [(min[0] + max[0]) / 2, max[0] - min[0]];
// Four squares as large as the box lie around it.
const walls = [-1, 1].flatMap((side) => [
  [middle + side * size, middle],
  [middle, middle + side * size],
]);
const vector = ([x, y], scale = 1) => ({ x: x * scale, y: y * scale });
const energyOf = (velocities) => velocities.reduce((sum, { x, y }) => sum + (x * x + y * y) / 2, 0);

// Each gives a function that makes a frame, and one for the kinetic energy per unit of mass.
const engines = {
  carom() {
    const sim = new Simulation(scene);
    return [() => (sim.advance(DT), sim.positions), () => sim.kineticEnergy];
  },

  "matter-js"() {
    const PIXELS = 20; // to a diameter: its tolerances are in pixels, and its velocities in pixels a frame
    const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
    const material = { restitution: 1, friction: 0, frictionAir: 0, frictionStatic: 0, inertia: Infinity };
    const bodies = scene.disks.map(({ position: [x, y], velocity }) => {
      const body = Matter.Bodies.circle(x * PIXELS, y * PIXELS, PIXELS / 2, material);
      Matter.Body.setVelocity(body, vector(velocity, PIXELS * DT));
      return body;
    });
    const side = size * PIXELS;
    const sides = walls.map(([x, y]) =>
      Matter.Bodies.rectangle(x * PIXELS, y * PIXELS, side, side, { isStatic: true }),
    );
    Matter.Composite.add(engine.world, [...bodies, ...sides]);
    return [
      () => (Matter.Engine.update(engine, 1000 * DT), bodies.map(({ position }) => position)),
      () => energyOf(bodies.map(({ velocity }) => velocity)) / (PIXELS * DT) ** 2,
    ];
  },

  planck() {
    planck.Settings.velocityThreshold = 0; // below which it would make a contact inelastic
    const world = new planck.World();
    const material = { density: 1, restitution: 1, friction: 0 };
    for (const wall of walls)
      world.createBody(vector(wall)).createFixture(new planck.Box(size / 2, size / 2), material);
    const bodies = scene.disks.map(({ position, velocity }) => {
      const body = world.createDynamicBody({ position: vector(position), linearVelocity: vector(velocity) });
      body.createFixture(new planck.Circle(0.5), material);
      return body;
    });
    return [
      () => (world.step(DT), bodies.map((body) => body.getPosition())),
      () => energyOf(bodies.map((body) => body.getLinearVelocity())),
    ];
  },

  rapier2d() {
    const world = new rapier.World({ x: 0, y: 0 });
    const elastic = (collider) => collider.setRestitution(1).setFriction(0);
    for (const wall of walls)
      world.createCollider(elastic(rapier.ColliderDesc.cuboid(size / 2, size / 2).setTranslation(...wall)));
    const bodies = scene.disks.map(({ position, velocity }) => {
      const body = world.createRigidBody(
        rapier.RigidBodyDesc.dynamic()
          .setTranslation(...position)
          .setLinvel(...velocity),
      );
      world.createCollider(elastic(rapier.ColliderDesc.ball(0.5)), body);
      return body;
    });
    return [
      () => (world.step(), bodies.map((body) => body.translation())),
      () => energyOf(bodies.map((body) => body.linvel())),
    ];
  },
};

await rapier.init();
const best = {};
for (let round = 0; round < 3; round++) {
  for (const [name, start] of Object.entries(engines)) {
    const [frame, energy] = start();
    const [first, began] = [energy(), performance.now()];
    for (let count = 0; count < FRAMES; count++) frame();
    const milliseconds = Math.min((performance.now() - began) / FRAMES, best[name]?.milliseconds ?? Infinity);
    best[name] = { milliseconds, kept: energy() / first };
  }
}
console.log(`| engine | ms a frame | ratio | energy after ${FRAMES} frames |\n| --- | ---: | ---: | ---: |`);
for (const [name, { milliseconds, kept }] of Object.entries(best)) {
  const ratio = milliseconds / best.carom.milliseconds;
  console.log(
    `| ${name} | ${milliseconds.toPrecision(3)} | ${ratio.toFixed(1)} | ${(100 * kept).toFixed(1)}% |`,
  );
}
