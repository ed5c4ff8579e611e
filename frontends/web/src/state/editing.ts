// Sends edits. The engine decides whether each can be made.
import type { Vec } from "../engine/frame";
import type { Action, Edit } from "../engine/protocol";
import { forgive } from "./notice";
import { pause } from "./playback";
import { send } from "./session";
import { frame, lineLock, selected } from "./store";

export async function edit(change: Edit, gesture?: number): Promise<boolean> {
  const made = (await send({ do: "edit", gesture, ...change })) !== undefined;
  if (made) forgive();
  return made;
}

export function changes(...actions: Action[]): Edit {
  return { edit: "changes", scene: { changes: actions.map((action) => ({ time: 0, ...action })) } };
}

let gestures = 0;

// The edits of one drag are undone as one. While the engine works on one, only the latest of the rest waits.
export function beginGesture(): (change: Edit) => void {
  const gesture = ++gestures;
  let waiting: Edit | undefined;
  let sending = false;
  const flush = async (): Promise<void> => {
    sending = true;
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      await edit(next, gesture);
    }
    sending = false;
  };
  return (change) => {
    waiting = change;
    if (!sending) void flush();
  };
}

export const nextColor = (): string => frame.value?.nextColor ?? "";

export function addDisk(position: Vec): void {
  void edit({ edit: "add_disk", position, color: nextColor(), on_line: lineLock.value });
}

export function removeDisk(disk: number): void {
  selected.value = undefined;
  void edit({ edit: "remove_disk", disk });
}

export async function toggleLineLock(): Promise<void> {
  lineLock.value = !lineLock.value && (await edit({ edit: "line_up" }));
}

export async function travel(way: "undo" | "redo"): Promise<void> {
  await pause();
  if ((await send({ do: way })) !== undefined) forgive();
}
