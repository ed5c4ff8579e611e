// The shot that the player is preparing.
import { computed } from "@preact/signals";
import { diskAt, diskNamed, type Frame, type Vec } from "../engine/frame";
import type { Shot } from "../engine/protocol";
import { minus, norm, sizeOf, times } from "../stage/geometry";
import { tool } from "../state/screen";
import { aim, frame } from "../state/store";

// A tip further out would slip off a real ball.
const FURTHEST_TIP = 0.7;

const hasBalls = computed(() => frame.value?.world.table?.rolling !== undefined);
export const isCueInHand = computed(() => tool.value === "cue");
// The chosen disk, or else the first.
export const cueBall = computed(() => {
  const shown = frame.value;
  return shown?.size ? (diskNamed(shown, aim.value.disk) ?? diskAt(shown, 0)).name : undefined;
});
export const tip = computed<Vec>(() => {
  const [side, height] = aim.value.tip ?? [0, 0];
  return [side, hasBalls.value ? height : 0];
});

export const shot = computed<Shot | undefined>(() => {
  const [disk, { velocity }] = [cueBall.value, aim.value];
  return isCueInHand.value && disk !== undefined && velocity ? { disk, velocity, tip: tip.value } : undefined;
});

export function placeTip(wanted: Vec): void {
  const inside = times(wanted, Math.min(1, FURTHEST_TIP / norm(wanted)));
  aim.value = { ...aim.value, tip: inside.map((part) => Math.round(part * 100) / 100) as Vec };
}

// A drag across a quarter of the table gives the scene's usual speed.
export function aimAt(shown: Frame, target: Vec): void {
  const disk = diskNamed(shown, cueBall.value);
  const scale = (4 * shown.guides.speed) / sizeOf(shown.guides);
  if (disk) aim.value = { ...aim.value, velocity: times(minus(target, disk.position), scale) };
}
