// The document's question: which collision it is about, and how far the clock may go before it is answered.
#include "base/tolerances.hpp"
#include "editing/editor.hpp"

namespace carom::editing {
namespace {

// The time of the last change up to that time, or 0.
double last_change_by(const Scene& scene, double time) {
  double last = 0;
  for (const Change& change : scene.changes) {
    if (change.time <= time) last = change.time;
  }
  return last;
}

}  // namespace

// An edit that is made where the clock stops brings the collision nearer than the usual margin. The clock
// must then stay at the edit, or the page would show a state from before it.
void Editor::limit_to_question() {
  if (!asked_ || document_.question.answer) return timeline_.limit_to(never);
  timeline_.limit_to(std::max(asked_->time * (1 - tolerance::short_of_hidden_collision),
                              last_change_by(simulation().scene(), std::nextafter(asked_->time, 0.0))));
}

void Editor::pose_question() {
  const std::uint64_t number = document_.question.collision;
  asked_ = number > 0 ? collision_numbered(timeline_, number) : std::nullopt;
  limit_to_question();
}

void Editor::pose_question_after_edit(const std::optional<Collision>& before) {
  Question& question = document_.question;
  if (question.collision == 0) return;
  const std::optional<Collision> after = collision_numbered(timeline_, question.collision);
  const auto described = [](const std::optional<Collision>& it) { return it ? to_json(explain(*it)) : ""; };
  if (described(before) != described(after)) {
    if (after && after->time > 0 && after->time == simulation().time() &&
        effects_.kind == Effects::Kind::timed)
      refuse({"collides_at_once", "the disks would collide at once, and show the answer. Leave a gap."});
    effects_.asks_anew = question.answer.has_value();
    question.answer.reset();
  }
  asked_ = after;
  limit_to_question();
}

void Editor::answer(const Answer& answer) {
  document_.question.answer = answer;
  limit_to_question();
}

}  // namespace carom::editing
