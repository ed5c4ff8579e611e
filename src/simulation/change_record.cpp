#include "simulation/change_record.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"

namespace carom {
namespace {

// Only these actions can be long.
std::size_t bytes_beside(const Change::Action& action) {
  std::size_t bytes = 0;
  if (const auto* set = std::get_if<Change::SetVelocities>(&action)) bytes = set->velocities.size();
  if (const auto* push = std::get_if<Change::ApplyImpulses>(&action)) bytes = push->impulses.size();
  return bytes * (sizeof(Vec2) + sizeof(std::uint32_t));
}

bool is_too_much_to_record(std::uint64_t bytes) {
  constexpr std::uint64_t surely_little = 1U << 24U;  // asking the system takes a while
  if (bytes < surely_little) return false;
  static const double most = process_memory() / 8;
  return double(bytes) > most;
}

}  // namespace

struct ChangeRecord::Entry {
  Entry(std::shared_ptr<Entry> before, std::uint64_t listed, Change made)
      : earlier(std::move(before)), listed_before(listed), change(std::move(made)) {}
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  // In a loop, since a million destructors within each other would overflow the stack.
  ~Entry() {
    while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  std::shared_ptr<Entry> earlier;
  std::uint64_t listed_before;  // how many of the given scene's changes had been made
  Change change;
};

void ChangeRecord::add(const GlobalState& globals, double time, const Change::Action& action) {
  bytes_ += sizeof(Entry) + bytes_beside(action);
  if (!is_given_up_ && !is_too_much_to_record(bytes_)) {
    last_ = std::make_shared<Entry>(last_, globals.changes_made, Change{time, action});
    ++size_;
  } else {
    last_.reset();
    size_ = 0;
    is_given_up_ = true;
  }
}

void ChangeRecord::note_in_digest(const GlobalState& globals, const Change::Action& action) {
  const ActionEffects effects = effects_of(action);
  if (effects.may_spin) digest_.features = digest_.features | Features{Feature::spin};
  if (effects.sets_only_motion) return;
  digest_.features = digest_.features | features_of(globals);
  digest_.added_disks += effects.added_disk != nullptr ? 1 : 0;
  digest_.switched_rules = digest_.switched_rules || effects.switches_rules;
}

std::shared_ptr<const Scene> ChangeRecord::merged() const {
  if (size_ == 0) return given_;
  auto scene = std::make_shared<Scene>(*given_);
  std::vector<Change>& changes = scene->changes;
  sort_changes(changes);
  // From the end, so that each of the scene's own moves once.
  auto listed_end = std::ssize(changes);
  changes.resize(changes.size() + size_);
  auto place = changes.end();
  for (const Entry* entry = last_.get(); entry != nullptr; entry = entry->earlier.get()) {
    const auto first = static_cast<std::ptrdiff_t>(entry->listed_before);
    place = std::move_backward(changes.begin() + first, changes.begin() + listed_end, place);
    *--place = entry->change;
    listed_end = first;
  }
  return scene;
}

void ChangeRecord::renumber_for_merged(GlobalState& globals) const {
  for (Repeat& repeat : globals.repeats) {
    const std::uint64_t listed = repeat.change;
    for (const Entry* entry = last_.get(); entry != nullptr; entry = entry->earlier.get())
      repeat.change += entry->listed_before <= listed ? 1 : 0;
  }
  globals.changes_made += size_;
  globals.changes_by_hand -= size_;
}

}  // namespace carom
