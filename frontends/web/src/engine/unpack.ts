// A frame from the engine's reply, whose JSON says where each column of its tables lies among the numbers.
import { columnsAt, type Places } from "../../../js/src/bridge/bridge";
import { unpackShapes, type ShapesText } from "../../../js/src/drawing/shapes";
import type { Frame } from "./frame";
import type { Answer } from "./protocol";

type FrameText = Omit<Frame, "disks" | "shapes" | "trails" | "foundNothing"> &
  Record<"disks" | "trails", Places> &
  ShapesText;

export function unpackFrame({ text, numbers }: Answer, foundNothing = false): Frame {
  const frame = JSON.parse(text) as FrameText;
  return {
    ...frame,
    foundNothing,
    disks: columnsAt(frame.disks, numbers),
    shapes: unpackShapes(frame, numbers),
    trails: columnsAt(frame.trails, numbers),
  };
}
