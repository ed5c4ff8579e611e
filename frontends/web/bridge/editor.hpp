// The user's edits to a timeline, with undo and redo.
//
// At the start an edit rewrites the scene. Later it is recorded as timed changes, so that a link replays it.
// What no change can express (another box, a new gas) starts a new scene from the present state.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "guides.hpp"
#include "scene/json_field.hpp"
#include "timeline.hpp"

namespace carom::web {

class Editor {
 public:
  Editor() : timeline_(Simulation(Scene{})) {}

  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  [[nodiscard]] const Guides& guides() const { return guides_; }

  // These throw InputError, and then change nothing.
  void open(Simulation simulation);
  // Edits with the same "gesture", such as those of one drag, are undone as one.
  void edit(const JsonField& request);

  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  // Goes up whenever the scene is another one.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // For the edits themselves.
  void change(const std::vector<Change::Action>& actions) { change(actions, later_changes()); }
  void change(const std::vector<Change::Action>& actions, std::vector<Change> later);
  void replace_disk(std::size_t index, const Disk& disk);
  void restart(Scene scene);
  void retitle(const std::string& title, const std::string& description);
  // What is still to come after an edit now: the scene's own changes, and the stop of a moving piston.
  [[nodiscard]] std::vector<Change> later_changes() const;
  void mark_as_edit(double time) { edit_times_.insert(time); }

 private:
  struct Entry {
    Timeline::Version version;
    std::set<double> edit_times;
    Guides guides;
  };

  [[nodiscard]] bool rewrites_scene() const;
  [[nodiscard]] Entry present() const { return {timeline_.version(), edit_times_, guides_}; }
  void restore(const Entry& entry, double same_history_before);
  void remember(Entry entry);
  void travel(std::deque<Entry>& from, std::deque<Entry>& to);

  Timeline timeline_;
  Guides guides_;
  std::set<double> edit_times_;  // of the changes that the user made
  std::deque<Entry> undo_;
  std::deque<Entry> redo_;
  std::uint64_t revision_ = 0;
  std::uint64_t gesture_ = 0;
  double gesture_time_ = 0;
};

}  // namespace carom::web
