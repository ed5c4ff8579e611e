// Shooting, and taking a shot back.
import { batch, computed, signal } from "@preact/signals";
import type { Shot } from "../engine/protocol";
import { play } from "../state/clock";
import { edit, travel } from "../state/editing";
import { forgive } from "../state/notice";
import { aim, frame, hasTable } from "../state/store";
import { shot } from "./aim";

const last = signal<{ shot: Shot; revision: number } | undefined>(undefined);
export const canRewind = computed(
  () => last.value !== undefined && last.value.revision === frame.value?.revision,
);

export async function shoot(): Promise<void> {
  const [made, before] = [shot.value, frame.value];
  if (!made || !before) return;
  aim.value = { ...made, velocity: undefined };
  if (!(await edit({ edit: "strike", ...made }))) return;
  batch(() => {
    forgive();
    last.value = { shot: made, revision: before.revision + 1 };
    play();
  });
}

export async function rewind(): Promise<void> {
  const taken = last.value?.shot;
  last.value = undefined;
  if (!taken) return;
  await travel("undo");
  aim.value = taken;
}

// An aim belongs to one table.
export function startCue(): void {
  computed(() => hasTable.value && frame.value?.guides.serial).subscribe(() => (aim.value = {}));
}
