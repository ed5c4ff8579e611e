// A frame from the engine's reply, whose JSON says where each column of its tables lies among the numbers.
import type { Columns, Frame, Shape, ShapeNumbers } from "./frame";
import type { Answer } from "./protocol";

type Places = Record<string, [begin: number, end: number]>;
type FrameText = Omit<Frame, "disks" | "shapes" | "trails" | "foundNothing"> &
  Record<"disks" | "shapes" | "trails", Places> & { forms: Shape["form"][] };

function columnsAt<Name extends string>(places: Places, numbers: Float64Array): Columns<Name> {
  const columns = Object.entries(places).map(([name, place]) => [name, numbers.subarray(...place)]);
  return Object.fromEntries(columns) as Columns<Name>;
}

export function unpackFrame({ text, numbers }: Answer, foundNothing = false): Frame {
  const { forms, ...frame } = JSON.parse(text) as FrameText;
  const all = columnsAt<ShapeNumbers | "form" | "fromX" | "fromY" | "toX" | "toY">(frame.shapes, numbers);
  const shapeAt = (form: number, i: number): Shape => ({
    form: forms[form],
    from: [all.fromX[i], all.fromY[i]],
    to: [all.toX[i], all.toY[i]],
    radius: all.radius[i],
    light: all.light[i],
    dark: all.dark[i],
    obstacle: all.obstacle[i],
    wall: all.wall[i],
    bond: all.bond[i],
    source: all.source[i],
    divider: all.divider[i],
  });
  return {
    ...frame,
    foundNothing,
    disks: columnsAt(frame.disks, numbers),
    shapes: Array.from(all.form, shapeAt),
    trails: columnsAt(frame.trails, numbers),
  };
}
