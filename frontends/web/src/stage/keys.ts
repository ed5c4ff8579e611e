// The keyboard. Arrow keys step through time, or act on a disk that the keyboard has selected.
import { travelFor } from "../controls/inputs";
import { diskAt, diskNamed, type Disk, type Frame, type Vec } from "../engine/frame";
import { seek, togglePlay } from "../state/clock";
import { addDisk, edit, removeDisk, travel } from "../state/editing";
import { notice } from "../state/notice";
import { dropTool } from "../state/screen";
import { explainNext, step } from "../state/stepping";
import { frame, selected, steering } from "../state/store";
import { lineLock } from "../state/view";
import { pan, resetView, view, zoom } from "./camera";
import { gridStep, plus, roundStep, times } from "./geometry";

export const WAYS: Partial<Record<string, Vec>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function selectNeighbour(offset: number): void {
  const shown = frame.value;
  if (!shown?.size) return;
  const index = diskNamed(shown, selected.value)?.index ?? (offset > 0 ? -1 : 0);
  selected.value = diskAt(shown, (index + offset + shown.size) % shown.size).name;
  steering.value = true;
  document.querySelector<HTMLElement>(".stage canvas")?.focus();
}

const ANYWHERE: Partial<Record<string, () => void>> = {
  " ": togglePlay,
  ArrowRight: () => step("next"),
  ArrowLeft: () => step("previous"),
  Home: () => void seek({}),
  e: explainNext,
  n: () => addDisk(view.value.center),
  "]": () => selectNeighbour(1),
  "[": () => selectNeighbour(-1),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
  "0": resetView,
  Escape: () => {
    selected.value = notice.value = undefined;
    dropTool();
  },
};

function nudge({ guides, observer }: Frame, disk: Disk, way: Vec, velocity: boolean): void {
  if (lineLock.value && way[1] !== 0) return;
  const [vx, vy] = plus(plus(disk.velocity, observer), times(way, roundStep(guides.speed / 10)));
  const position = plus(disk.position, times(way, gridStep(view.value)));
  if (velocity) void edit({ edit: "set_disk", disk: disk.name, vx, vy });
  else void edit({ edit: "move_disk", disk: disk.name, position, on_line: lineLock.value });
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
  const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (altKey || isIn('dialog, textarea, input[type="text"]')) return undefined;
  const [letter, travelling] = [key.toLowerCase(), travelFor(event)];
  if (travelling) return () => void travel(travelling);
  if (ctrlKey || metaKey || isIn("select")) return undefined;
  const [shown, way] = [frame.value, WAYS[key]];
  if (key === " " && isIn('button, summary, input:not([type="range"])')) return undefined;
  if ((way || key === "Home") && isIn('input, [role="tab"]')) return undefined;
  const disk = shown && diskNamed(shown, selected.value);
  if (disk && (key === "Delete" || key === "Backspace")) return () => removeDisk(disk.name);
  if (disk && way && steering.value && isIn(".stage")) return () => nudge(shown, disk, way, shiftKey);
  if (way && shiftKey) return () => pan([-40 * way[0], 40 * way[1]]);
  return ANYWHERE[key] ?? ANYWHERE[letter];
}

export function startKeys(): void {
  addEventListener("pointerdown", () => (steering.value = false));
  // A control that was clicked gives the keys back, or Space would press it again.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (
      detail > 0 &&
      focused instanceof HTMLElement &&
      focused.matches(':is(button, [type="checkbox"]):not(dialog *)')
    )
      focused.blur();
  });
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
}
