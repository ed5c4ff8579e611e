// The lesson that Share hands out with the scene, and a teacher's changes to it.
import { computed } from "@preact/signals";
import type { Frame, Moment } from "../engine/frame";
import type { Attachments, Draft, Lesson } from "../state/contents";
import { amend, attachment } from "../state/document";
import { home, isBlank, lessonAtHand, NO_DRAFT, role } from "../state/lesson";
import { frame } from "../state/store";

const ownDraft = attachment("draft");
const ownChoice = attachment("asked");

// Someone else's lesson is passed on as it is, until the user changes it.
const othersLesson = computed(() => (home.value && !home.value.isOwn ? home.value.lesson : undefined));
export const draft = computed<Draft>(() => othersLesson.value ?? ownDraft.value ?? NO_DRAFT);

// The one on show, or else the next.
const collisionAt = (shown?: Frame): number =>
  (shown?.collisions ?? 0) + (shown?.explanation?.with === "disk" ? 0 : 1);

// Once the teacher has chosen what to ask, it stays the same collision wherever the clock goes. While a lesson is
// open, the engine keeps its number in step with the edits.
export const askedCollision = computed(
  () => frame.value?.question.collision || (ownChoice.value ?? collisionAt(frame.value)),
);

// A lesson that is open changes at once. One that was only tried goes when its draft is removed.
export function revise(changes: Partial<Lesson>, gesture: number): void {
  const lesson = { ...draft.value, collision: askedCollision.value, ...changes };
  const { collision, ...revised } = lesson;
  const asked = revised.hides.length ? collision : undefined;
  const open = home.value;
  const attachments: Partial<Attachments> = { draft: revised, asked };
  if (open) attachments.lesson = { ...open, lesson, isOwn: true };
  if (open && (asked ?? 0) !== frame.value?.question.collision) attachments.attempt = undefined;
  if (isBlank(revised) && (open ?? lessonAtHand.value?.isOwn))
    attachments.lesson = attachments.role = undefined;
  amend({ attachments }, { gesture, asks: open && (asked ?? 0) });
}

// A lesson that asks about a collision opens before it.
export function lessonToShare(shown: Frame, present: Moment): { lesson?: Lesson; moment: Moment } {
  if (role.value === "problem" || isBlank(draft.value)) return { moment: present };
  const lesson = { ...draft.value, collision: shown.question.collision || askedCollision.value };
  const hasPassed = lesson.hides.length > 0 && shown.collisions >= lesson.collision;
  return { lesson, moment: hasPassed ? (home.value?.moment ?? {}) : present };
}
