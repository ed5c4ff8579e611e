// The user's edits to a timeline, with undo and redo (history.cpp).
//
// At the start an edit rewrites the scene. Later it is recorded as timed changes, so that a link replays it.
// What no change can express (another box, a new gas) starts a new scene from the present state.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "editing/guides.hpp"
#include "editing/notebook.hpp"
#include "editing/timeline.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

class Editor {
 public:
  // What an edit did besides what was asked.
  struct Effects {
    bool is_timed = false;
    bool has_restarted = false;
    std::size_t dropped = 0;  // changes that were still to come
  };

  Editor() : timeline_(Simulation(Scene{})) {}

  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Guides& guides() const { return guides_; }
  [[nodiscard]] const std::vector<Means>& points() const { return points_; }
  // Since the scene was opened, or its description written.
  [[nodiscard]] bool is_edited() const { return is_edited_; }

  // These throw InputError, and then change nothing. `saved` may hold any of what save() gives.
  void open(Simulation simulation, const JsonField& saved);
  // Edits with the same "gesture", such as those of one drag, are undone as one.
  Effects edit(const JsonField& request);
  void set_points(std::vector<Means> points);

  // The scene, its moment and its marks; for a reload, the kept points and the steps to undo too.
  [[nodiscard]] std::string save(bool with_history) const;
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  // Goes up whenever what save() gives is another, its moment aside.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  void measure_afresh();
  // The present alone, to try an edit on.
  [[nodiscard]] Editor without_history() const {
    Editor copy;
    copy.timeline_ = Timeline(timeline_.version());
    return copy;
  }

  // For the edits themselves.
  void change(const std::vector<Change::Action>& actions) { change(actions, later_changes(actions)); }
  void change(const std::vector<Change::Action>& actions, std::vector<Change> later);
  void restart(Scene scene);
  // What is still to come after these actions now: the scene's own changes, the stop of a moving piston, and
  // those of the user's that make sense wherever the disks then are.
  [[nodiscard]] std::vector<Change> later_changes(const std::vector<Change::Action>& actions = {}) const;

 private:
  struct Entry {
    std::optional<Timeline::Version> version;  // absent if only the points differ, or since a reload
    std::string scene;                         // since a reload, these three stand for it
    Moment moment;
    Marks marks;
    std::optional<Guides> guides;
    std::vector<Means> points;
    bool is_edited = false;

    [[nodiscard]] bool has_scene() const { return version || !scene.empty(); }
  };

  [[nodiscard]] bool rewrites_scene() const;
  [[nodiscard]] Entry present(bool with_scene = true) const;
  [[nodiscard]] std::string entry_json(const Entry& entry, bool with_points) const;
  [[nodiscard]] static Entry read_entry(const JsonField& json, const Guides& guides);
  void restore(const Entry& entry, double same_history_before);
  void remember(Entry entry);
  void travel(std::deque<Entry>& from, std::deque<Entry>& to);

  Timeline timeline_;
  Guides guides_;
  std::vector<Means> points_;
  bool is_edited_ = false;
  std::deque<Entry> undo_;
  std::deque<Entry> redo_;
  std::uint64_t revision_ = 0;
  std::uint64_t gesture_ = 0;
  double gesture_time_ = 0;
};

}  // namespace carom::editing
