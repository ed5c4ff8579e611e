// A timeline with the user's edits to it, which can be undone, saved and reopened.
//
// An edit takes effect in one of three ways. At the start of the timeline it rewrites the scene. Later it is
// recorded in the scene as timed changes, so that a link replays it. What no change can express, such as
// another box or a new gas, starts a new scene from the present state.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editing/guides.hpp"
#include "editing/timeline/timeline.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

// The means over a span of time. The user keeps some, as points in a graph of pressure against area.
struct MeasuredPoint {
  double from = 0;
  double to = 0;
  Measurements values;
};

class Editor {
 public:
  // What an edit did besides what was asked.
  struct Effects {
    bool is_timed = false;
    bool has_restarted = false;
    std::size_t dropped = 0;  // changes that were still to come
  };

  explicit Editor(Timeline timeline = Timeline(Simulation(Scene{}))) : timeline_(std::move(timeline)) {}

  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Simulation& simulation() const { return timeline_.simulation(); }
  [[nodiscard]] const Guides& guides() const { return guides_; }
  [[nodiscard]] MeasuredPoint present_point() const;
  [[nodiscard]] const std::vector<MeasuredPoint>& points() const { return points_; }
  // Since the scene was opened, or its description written.
  [[nodiscard]] bool is_edited() const { return is_edited_; }
  // Goes up whenever save() would give something else, the moment aside.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // Each of these three is a step of undo. If it throws InputError, it has changed nothing.
  // `saved` is an object with any of what save() gives, but for the scene, which `simulation` has.
  void open(Simulation simulation, const JsonField& saved);
  // `make` calls one of the functions of edits/edits.hpp. Edits in a row with the same `gesture` above 0,
  // such as those of one drag, are one step.
  Effects edit(const std::function<void()>& make, std::uint64_t gesture = 0);
  void set_points(std::vector<MeasuredPoint> points);

  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  void measure_afresh();
  // As JSON: the scene, its moment and its marks, which is what a link holds. The history, for a reload, adds
  // the kept points and the steps of undo and redo.
  [[nodiscard]] std::string save(bool with_history) const;

  // What the edits are made of.
  void change(const std::vector<Change::Action>& actions) { change(actions, later_changes(actions)); }
  void change(const std::vector<Change::Action>& actions, std::vector<Change> later);
  void restart(Scene scene);
  void retitle(const std::string& title, const std::string& description);
  // The changes still to come that survive making these actions now: the scene's own, the stop of a moving
  // piston, and those of the user's that make sense wherever the disks then are.
  [[nodiscard]] std::vector<Change> later_changes(const std::vector<Change::Action>& actions = {}) const;
  // A scene that starts from the present, with those changes.
  [[nodiscard]] Scene scene_from_here() const;

 private:
  // What a step of undo or redo puts back. A step that changed only the points has no version and no scene.
  struct Step {
    std::optional<Timeline::Version> version;
    std::string scene;  // as JSON, in place of the version after a reload
    Moment moment;
    Marks marks;
    std::optional<Guides> guides;  // absent after a reload if they were another scene's, and then made anew
    std::vector<MeasuredPoint> points;
    bool is_edited = false;

    [[nodiscard]] bool has_scene() const { return version || !scene.empty(); }
  };

  [[nodiscard]] Step present(bool with_scene = true) const;
  [[nodiscard]] std::string step_json(const Step& step, bool with_history) const;
  [[nodiscard]] static Step read_step(const JsonField& json, const Guides& guides);
  void restore(const Step& step, double same_history_before);
  void remember(Step step);
  void travel(std::deque<Step>& from, std::deque<Step>& to);
  void count_revision(std::uint64_t gesture = 0);

  Timeline timeline_;
  Guides guides_;
  std::vector<MeasuredPoint> points_;
  bool is_edited_ = false;
  std::deque<Step> undo_;
  std::deque<Step> redo_;
  std::uint64_t revision_ = 0;
  std::uint64_t gesture_ = 0;  // of the last edit
  double gesture_time_ = 0;    // on the clock, when that gesture began
};

}  // namespace carom::editing
