// Mouse, pen and fingers on the stage. Two fingers zoom and pan.
import { batch, signal } from "@preact/signals";
import type { Frame, Vec } from "../engine/frame";
import { hold } from "../state/clock";
import { closeUp, tool } from "../state/screen";
import { frame } from "../state/store";
import { frozen, pan, view, zoom } from "./camera";
import { beginDrag, guides, isDraggable, type Drag } from "./drags";
import { distance, minus, plus, times } from "./geometry";
import { hitAt, type Hit } from "./hit";
import { SKETCHES } from "./sketches";

export const hoveredWall = signal<number | undefined>(undefined);

function cursorFor(shown: Frame, hit: Hit | undefined): string {
  if (closeUp.value) return "default";
  if (tool.value in SKETCHES || ["cue", "arc", "polygon"].includes(tool.value)) return "crosshair";
  if (tool.value === "erase") return hit && hit.on !== "wall" && hit.on !== "corner" ? "pointer" : "default";
  if (hit?.on === "wall") return hit.wall < 2 ? "ew-resize" : "ns-resize";
  if (hit?.on === "corner") return "nesw-resize";
  if (hit?.on === "velocity" || (hit?.on === "disk" && isDraggable(shown, hit.disk))) return "grab";
  if (tool.value === "disk") return "copy";
  return hit?.on === "obstacle" || hit?.on === "divider" ? "pointer" : "default";
}

export function followPointers(canvas: HTMLCanvasElement): void {
  const pointers = new Map<number, Vec>();
  let drag: (Drag & { start: Vec; moved: boolean; releaseClock?: () => void }) | undefined;

  const placeOf = ({ clientX, clientY }: MouseEvent): Vec => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const hitOf = (shown: Frame, event: PointerEvent): Hit | undefined =>
    hitAt(view.value, shown, placeOf(event), event.pointerType === "touch" ? 16 : 9);
  const release = (): void =>
    batch(() => {
      drag?.releaseClock?.();
      drag = undefined;
      frozen.value = false;
      guides.value = {};
    });

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !frame.value) return;
    const [shown, start] = [frame.value, placeOf(event)];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    if (pointers.size > 1) return release();
    batch(() => {
      release();
      frozen.value = true;
      const begun = beginDrag(shown, hitOf(shown, event), start);
      drag = { ...begun, start, moved: false, releaseClock: begun.letsClockRun ? undefined : hold() };
    });
  };

  canvas.onpointermove = (event) => {
    const [place, last] = [placeOf(event), pointers.get(event.pointerId)];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (last) pointers.set(event.pointerId, place);
    if (last && other) {
      pan(times(minus(place, last), 0.5));
      zoom(distance(place, other) / distance(last, other) || 1, times(plus(place, other), 0.5));
    } else if (drag) {
      drag.moved ||= distance(place, drag.start) > 3;
      if (drag.moved) drag.move?.(place);
    } else if (frame.value) {
      const hit = hitOf(frame.value, event);
      canvas.style.cursor = cursorFor(frame.value, hit);
      hoveredWall.value = hit?.on === "wall" && canvas.style.cursor.endsWith("resize") ? hit.wall : undefined;
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") drag?.end?.(placeOf(event));
    release();
  };
  canvas.onpointerleave = () => (hoveredWall.value = undefined);

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), placeOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
