// Walls that are free, shake or slide, and dividers.
import type { JSX } from "preact";
import { Choice, Field } from "../controls/inputs";
import type { Frame } from "../engine/frame";
import type { Action } from "../engine/protocol";
import { WALLS, type Wall, type Walls } from "../engine/rules";
import { roundStep } from "../stage/geometry";
import { changes, edit } from "../state/editing";
import { words } from "../text/language";
import { Card } from "./cards";
import { editRules } from "./editing";

const MOTIONS = ["weight", "shake", "slide"] as const;
type Motion = (typeof MOTIONS)[number];
type Values = Partial<Record<"mass" | "load" | "amplitude" | "period" | "speed", number>>;

// A load is a force inwards.
const inwards = (wall: Wall): number => (WALLS.indexOf(wall) % 2 ? -1 : 1);

function valuesOf(walls: Walls, motion: Motion, wall: Wall): Values | undefined {
  const [mass, swing, speed] = [
    walls.wall_mass?.[wall],
    walls.wall_vibration?.[wall],
    walls.wall_slide?.[wall],
  ];
  if (motion === "weight")
    return mass
      ? { mass: Number(mass), load: inwards(wall) * (walls.wall_force?.[wall] ?? 0) + 0 }
      : undefined;
  if (motion === "shake") return swing && { amplitude: swing.amplitude, period: swing.period };
  return speed ? { speed } : undefined;
}

// Without values, those that stop the motion.
function actionsFor(
  motion: Motion,
  wall: Wall,
  { mass, load = 0, amplitude = 0, period = 1, speed = 0 }: Values = {},
): Action[] {
  if (motion === "shake") return [{ wall_vibration: { [wall]: { amplitude, period } } }];
  if (motion === "slide") return [{ wall_slide: { [wall]: speed } }];
  return [
    { wall_mass: { [wall]: mass ?? "infinite" } },
    { wall_force: { [wall]: inwards(wall) * load + 0 } },
  ];
}

function wallsOpenTo({ world: { box }, rules }: Frame, motion: Motion): Wall[] {
  const rivals: Motion[] = motion === "slide" ? [motion] : ["weight", "shake"];
  const isTaken = (wall: Wall): boolean =>
    rivals.some((rival) => rules && valuesOf(rules.walls, rival, wall));
  return WALLS.filter((wall, index) => box && !box.periodic[index >> 1] && !isTaken(wall));
}

// Absent if no wall is left for it. The load is somewhat more than an ideal gas of these disks bears.
export function addMotion(frame: Frame, motion: Motion): (() => void) | undefined {
  const [open, { guides, sums, world }] = [wallsOpenTo(frame, motion), frame];
  const wall = open.find((each) => each === (motion === "shake" ? "bottom" : "top")) ?? open.at(0);
  if (!wall || !world.box) return undefined;
  const axis = WALLS.indexOf(wall) >> 1;
  const depth = world.box.max[axis] - world.box.min[axis];
  const values = {
    mass: roundStep(Math.max(sums.mass / 5, guides.mass)),
    load: roundStep((2 * Math.max(sums.kinetic, (guides.mass * guides.speed ** 2) / 2)) / depth),
    amplitude: roundStep(depth / 40),
    period: roundStep(depth / 6 / guides.speed),
    speed: roundStep(guides.speed),
  };
  // A smooth wall would slide unfelt.
  const grip: Action[] =
    motion === "slide" && frame.rules?.wall_friction === 0 ? [{ wall_friction: 0.5 }] : [];
  return () => void edit(changes(...actionsFor(motion, wall, values), ...grip));
}

interface MotionCardProps {
  frame: Frame;
  motion: Motion;
  wall: Wall;
  values: Values;
}

function MotionCard({ frame, motion, wall, values }: MotionCardProps): JSX.Element {
  const say = words.value.walls;
  const set = (key: string, value: number): void =>
    editRules(({ walls }) =>
      changes(...actionsFor(motion, wall, { ...valuesOf(walls, motion, wall), [key]: value })),
    );
  return (
    <Card title={say.motions[motion]} onRemove={() => void edit(changes(...actionsFor(motion, wall)))}>
      <div class="fields">
        <Choice
          shown
          label={say.wall}
          value={wall}
          options={[wall, ...wallsOpenTo(frame, motion)].map((each) => [each, say.names[each]])}
          onChange={(to) =>
            void edit(changes(...actionsFor(motion, wall), ...actionsFor(motion, to, values)))
          }
        />
        {Object.entries(values).map(([key, value]) => (
          <Field
            key={key}
            label={say.fields[key as keyof Values]}
            value={value}
            onCommit={(typed) => set(key, typed)}
          />
        ))}
      </div>
    </Card>
  );
}

export function WallCards({ frame, walls }: { frame: Frame; walls: Walls }): JSX.Element {
  const say = words.value.walls;
  const setDivider = (index: number, mass?: number): void => void edit({ edit: "set_divider", index, mass });
  return (
    <>
      {MOTIONS.flatMap((motion) =>
        WALLS.map((wall) => {
          const values = valuesOf(walls, motion, wall);
          return values && <MotionCard key={motion + wall} {...{ frame, motion, wall, values }} />;
        }),
      )}
      {walls.dividers?.map(({ mass }, index) => (
        <Card key={index} title={say.divider} onRemove={() => setDivider(index)}>
          <div class="fields">
            <Field label={say.fields.mass} value={mass} onCommit={(typed) => setDivider(index, typed)} />
          </div>
        </Card>
      ))}
    </>
  );
}
