// The lesson that Share hands out with the scene, and a teacher's changes to it.
import { computed } from "@preact/signals";
import type { Frame, Moment } from "../engine/frame";
import type { Draft, Lesson } from "../state/contents";
import { amend, attachment } from "../state/document";
import { home, isBlank, NO_DRAFT, role } from "../state/lesson";
import { frame } from "../state/store";

const ownDraft = attachment("draft");
const ownChoice = attachment("asked");

// Someone else's lesson is passed on as it is, until the user changes it.
const othersLesson = computed(() => (home.value && !home.value.isOwn ? home.value.lesson : undefined));
export const draft = computed<Draft>(() => othersLesson.value ?? ownDraft.value ?? NO_DRAFT);

// The one on show, or else the next.
const collisionAt = (shown?: Frame): number =>
  (shown?.collisions ?? 0) + (shown?.explanation?.with === "disk" ? 0 : 1);

// Once the teacher has chosen what to ask, it stays the same collision wherever the clock goes.
export const askedCollision = computed(
  () => othersLesson.value?.collision ?? ownChoice.value ?? collisionAt(frame.value),
);

export function revise(changes: Partial<Lesson>, gesture: number): void {
  const { collision, ...revised } = { ...draft.value, collision: askedCollision.value, ...changes };
  const adopted = othersLesson.value && home.value && { lesson: { ...home.value, isOwn: true } };
  amend(
    { attachments: { draft: revised, asked: revised.hides.length ? collision : undefined, ...adopted } },
    gesture,
  );
}

// A lesson that asks about a collision opens before it.
export function lessonToShare(shown: Frame, present: Moment): { lesson?: Lesson; moment: Moment } {
  if (role.value === "problem" || isBlank(draft.value)) return { moment: present };
  const lesson = { ...draft.value, collision: askedCollision.value };
  const hasPassed = lesson.hides.length > 0 && shown.collisions >= lesson.collision;
  return { lesson, moment: hasPassed ? (home.value?.moment ?? {}) : present };
}
