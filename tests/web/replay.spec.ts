// The page's engine without the page, under random use.
import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Frame, Vec } from "../../frontends/web/src/engine/frame";
import { InputError } from "../../frontends/js/src/errors";
import { loadModule, type Module } from "../../frontends/web/src/engine/module";
import type { Action, Edit, Request, Saved } from "../../frontends/web/src/engine/protocol";
import { unpackFrame } from "../../frontends/web/src/engine/unpack";
import { fromRoot } from "./applet";

const ROUNDS = Number(process.env.CAROM_THOROUGHNESS ?? 1) * 12;
const STEPS = 30;

// Park and Miller's generator.
let seed = 1;
const uniform = (low: number, high: number): number =>
  low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
const oneOf = <T>(...choices: T[]): T => choices[Math.floor(uniform(0, choices.length))];

function anEdit({ guides: { min, max, speed, mass }, rows = [] }: Frame): Edit {
  const place = (): Vec => [uniform(min[0], max[0]), uniform(min[1], max[1])];
  const size = max[0] - min[0];
  const disk = oneOf(...rows)?.name ?? 0;
  const action = oneOf<Action>(
    { gravity: [0, (-oneOf(0, 2) * speed ** 2) / size] },
    { restitution: oneOf(0, 0.7, 1) },
    { wall_restitution: oneOf(0.5, 1) },
    { scale_velocities: oneOf(-1, 0.8, 1.25) },
    { add_obstacle: { segment: [place(), place()] } },
    { add_obstacle: { circle: { center: place(), radius: size / 50 } } },
    { remove_obstacle: oneOf(0, 1) },
  );
  const change: Edit = { edit: "changes", scene: { changes: [{ time: 0, ...action }] } };
  return oneOf<Edit>(
    change,
    change,
    { edit: "add_disk", position: place(), color: "#0072b2", on_line: false },
    { edit: "move_disk", disk, position: place(), on_line: false },
    { edit: "set_disk", disk, vx: uniform(-speed, speed) },
    { edit: "set_disk", disk, mass: oneOf<number | "infinite">(mass / 3, 4 * mass, "infinite") },
    { edit: "set_disk", disk, radius: uniform(0, size / 40) },
    { edit: "remove_disk", disk },
    { edit: "push_wall", wall: "right", to: place()[0] },
    { edit: "hold_temperature", on: oneOf(true, false) },
    oneOf<Edit>(
      { edit: "resize_box", top: place()[1] + size / 4 },
      { edit: "set_edges", edges: oneOf("walls", "periodic", "none") },
      { edit: "add_gas", disks: 20, coverage: 0.03, speed: 1, color: "#e69f00" },
      { edit: "line_up" },
      { edit: "start_here" },
    ),
  );
}

function aRequest(frame: Frame): Request {
  const edit: Request = { do: "edit", gesture: oneOf(1, 1, 2), ...anEdit(frame) };
  const time = Math.max(frame.time + uniform(-2, 3) * frame.guides.rate, 0);
  return oneOf<Request>(
    edit,
    edit,
    { do: "seek", moment: { time } },
    { do: oneOf("next", "previous"), stopAt: oneOf("any_contact", "two_disks") },
    { do: oneOf("undo", "undo", "redo", "measure_afresh") },
  );
}

function frameAfter(engine: Module, request: Request, file?: string): Frame {
  engine.ask(request, new TextEncoder().encode(file));
  for (let slices = 0; engine.work(); slices++) if (slices === 20) engine.ask({ do: "halt" });
  const wishes = { colorBy: "speed", trails: false, measure: true, still: true, rows: [0, 20] };
  return unpackFrame(engine.ask({ do: "frame", ...wishes }));
}

test("whatever is done to a scene, its link opens to the same bits and readings", () => {
  const teacher = loadModule(readFileSync(fromRoot("build/wasm/engine.wasm")));
  const pupil = loadModule(readFileSync(fromRoot("build/wasm/engine.wasm")), false); // without vectors
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const name = oneOf("box", "cradle", "glancing", "pool", "sinai", "expansion", "piston");
    let frame = frameAfter(teacher, { do: "open", name, example: true });
    const history: Request[] = [];
    for (let step = 0; step < STEPS; step++) {
      history.push(aRequest(frame));
      const story = `${name} ${JSON.stringify(history)}`;
      try {
        frame = frameAfter(teacher, history[step]);
        accepted++;
      } catch (error) {
        if (!(error instanceof InputError)) throw new Error(story, { cause: error });
        expect(frameAfter(teacher, { do: "halt" }).fingerprint, story).toBe(frame.fingerprint);
        continue;
      }
      const { scene, ...rest } = JSON.parse(teacher.ask({ do: "save" }).text) as Saved;
      pupil.ask({ do: "open", name: "link", ...rest }, new TextEncoder().encode(scene));
      while (pupil.work());
      const opened = frameAfter(pupil, { do: "halt" });
      expect(opened.fingerprint, story).toBe(frame.fingerprint);
      expect(opened.readings?.now, story).toEqual(frame.readings?.now);
    }
  }
  expect(accepted).toBeGreaterThan(0.7 * ROUNDS * STEPS);
});

test("the trails of a pile hold a few points a disk, and not one for each collision", () => {
  const engine = loadModule(readFileSync(fromRoot("build/wasm/engine.wasm")));
  const gas = { disks: 24, radius: 0.5, seed: 1 };
  const pile = { box: { min: [0, 0], max: [6, 9] }, gravity: [0, -1], restitution: 0.5, gas };
  frameAfter(engine, { do: "open", name: "pile" }, JSON.stringify(pile));
  const wishes = { do: "frame", colorBy: "speed", trails: true, measure: false, still: false };
  const collisionsAt = (time: number): number => {
    engine.ask({ do: "seek", moment: { time } });
    while (engine.work());
    return unpackFrame(engine.ask(wishes)).collisions;
  };
  const before = collisionsAt(12);
  for (let step = 1; step < 60; step++) collisionsAt(12 + step / 30);
  expect(collisionsAt(14) - before).toBeGreaterThan(1000 * gas.disks);
  const points = unpackFrame(engine.ask(wishes)).trails.x.length;
  expect(points).toBeGreaterThanOrEqual(gas.disks);
  expect(points).toBeLessThan(30 * gas.disks);
});
