// Undo and redo, and what a reload needs to go on with them.
#include <utility>

#include "carom/scene_json.hpp"
#include "editing/editor.hpp"
#include "editing/json.hpp"

namespace carom::editing {
namespace {

constexpr std::size_t most_undone = 100;
constexpr std::size_t most_disks_kept_for_undo = 1'000'000;
constexpr std::size_t most_bytes_across_a_reload = 500'000;  // for undo, and as many for redo
constexpr std::size_t bytes_per_disk = 150;                  // in JSON, roughly

template <class Read>
void for_each_item(const JsonField& list, Read read) {
  for (std::size_t index = 0; list && index < list.size(); ++index) read(list.at(index));
}

double read_time(const JsonField& json) {
  const double time = json.number();
  if (time < 0 || time > largest_time)
    json.refuse({"moment_out_of_range", "must be from 0 to {}.", largest_time});
  return time;
}

MeasuredPoint read_point(const JsonField& json) {
  MeasuredPoint point{json["from"].number(), json["to"].number(), {}};
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const JsonField one = json[quantity_names[index]];
    if (!one) continue;
    const int status = one["status"].choice({"steady", "too_short", "correlated", "drifting"});
    point.values.values[index] = {one["value"].number(), one["error"].optional_number(),
                                  Estimate::Status(status)};
  }
  return point;
}

}  // namespace

Moment read_moment(const JsonField& json) {
  if (json && json["contact"]) return Moment::of_contact(json["contact"].whole());
  return json && json["time"] ? Moment::at(read_time(json["time"])) : Moment();
}

std::string moment_json(const Moment& moment) {
  JsonObject json;
  if (moment.kind == Moment::Kind::time) json.add("time", json_number(moment.time));
  if (moment.kind == Moment::Kind::contact) json.add("contact", std::to_string(moment.contact));
  return json.str();
}

std::string point_json(const MeasuredPoint& point) {
  JsonObject json;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const std::optional<Estimate>& estimate = point.values.values[index];
    if (!estimate) continue;
    JsonObject one;
    one.add("value", json_number(estimate->value)).add("status", json_text(name_of(estimate->status)));
    if (estimate->error) one.add("error", json_number(*estimate->error));
    json.add(quantity_names[index], one.str());
  }
  return json.add("from", json_number(point.from)).add("to", json_number(point.to)).str();
}

Editor::Step Editor::present(bool with_scene) const {
  if (!with_scene) return {{}, {}, {}, {}, guides_, points_, is_edited_};
  return {timeline_.version(), {}, timeline_.moment(), timeline_.marks(), guides_, points_, is_edited_};
}

void Editor::open(Simulation simulation, const JsonField& saved) {
  const Guides guides = guides_for(simulation);
  Step step = read_step(saved, guides);
  std::deque<Step> undo;
  std::deque<Step> redo;
  for_each_item(saved["undo"], [&](const JsonField& item) { undo.push_front(read_step(item, guides)); });
  for_each_item(saved["redo"], [&](const JsonField& item) { redo.push_front(read_step(item, guides)); });
  Timeline opened(std::move(simulation), step.marks);
  opened.seek(step.moment);

  // A reload brings its own history. Any other scene is one more step, unless it is the first.
  if (saved["undo"]) {
    undo_ = std::move(undo);
    redo_ = std::move(redo);
  } else if (revision_ > 0) {
    remember(present());
  }
  timeline_ = std::move(opened);
  guides_ = guides;
  points_ = std::move(step.points);
  is_edited_ = step.is_edited;
  count_revision();
}

Editor::Step Editor::read_step(const JsonField& json, const Guides& guides) {
  Step step;
  step.scene = json["scene"].text();
  step.moment = read_moment(json["moment"]);
  for_each_item(json["edits"], [&](const JsonField& time) { step.marks.edit_times.insert(read_time(time)); });
  for_each_item(json["warmups"], [&](const JsonField& count) { step.marks.warmups.insert(count.whole()); });
  for_each_item(json["points"], [&](const JsonField& point) { step.points.push_back(read_point(point)); });
  if (!flag(json["isAnother"])) step.guides = guides;
  step.is_edited = flag(json["isEdited"]);
  return step;
}

std::string Editor::step_json(const Step& step, bool with_history) const {
  JsonObject json;
  json.add("scene", json_text(step.version ? to_json(*step.version->scene) : step.scene))
      .add("moment", moment_json(step.moment))
      .add("edits", encode(step.marks.edit_times))
      .add("warmups", encode(step.marks.warmups));
  if (!with_history) return json.str();
  return json.add("points", json_list(step.points, point_json))
      .add("isAnother", encode(!step.guides || step.guides->serial != guides_.serial))
      .add("isEdited", encode(step.is_edited))
      .str();
}

std::string Editor::save(bool with_history) const {
  // The nearest steps come first. A browser limits what a page may store, so the far ones are left out.
  const auto steps_json = [&](const std::deque<Step>& steps) {
    std::vector<std::string> items;
    std::size_t bytes = 0;
    for (auto step = steps.rbegin(); with_history && step != steps.rend(); ++step) {
      const std::size_t disks = step->version ? step->version->scene->disks.size() : 0;
      if (bytes + disks * bytes_per_disk > most_bytes_across_a_reload) break;
      bytes += items.emplace_back(step_json(*step, true)).size();
    }
    return json_list(items);
  };
  Step now = present(false);
  now.scene = to_json(simulation().scene());
  now.moment = timeline_.destination();
  now.marks = timeline_.marks();
  if (!with_history) return step_json(now, false);
  return JsonObject()
      .add("present", step_json(now, true))
      .add("undo", steps_json(undo_))
      .add("redo", steps_json(redo_))
      .str();
}

void Editor::set_points(std::vector<MeasuredPoint> points) {
  remember(present(false));
  points_ = std::move(points);
  count_revision();
}

void Editor::count_revision(std::uint64_t gesture) {
  gesture_ = gesture;
  ++revision_;
}

void Editor::measure_afresh() {
  timeline_.measure_afresh();
  ++revision_;
}

// Up to `same_history_before` the step and the present have one past, so its keyframes can be kept.
void Editor::restore(const Step& step, double same_history_before) {
  if (step.version) {
    Timeline restored(*step.version);
    restored.inherit(timeline_, same_history_before);
    timeline_ = std::move(restored);
  } else if (step.has_scene()) {
    timeline_ = Timeline(Simulation(parse_scene(step.scene, "saved scene")), step.marks);
    timeline_.seek(step.moment);
  }
  guides_ = step.guides ? *step.guides : guides_for(simulation());
  points_ = step.points;
  is_edited_ = step.is_edited;
}

void Editor::remember(Step step) {
  undo_.push_back(std::move(step));
  redo_.clear();
  const auto disks_of = [](const Step& each) { return each.version ? each.version->present->size() : 0; };
  std::size_t disks = 0;
  for (const Step& each : undo_) disks += disks_of(each);
  while (undo_.size() > most_undone || (undo_.size() > 1 && disks > most_disks_kept_for_undo)) {
    disks -= disks_of(undo_.front());
    undo_.pop_front();
  }
}

void Editor::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  const Step& step = from.back();
  Step left = present(step.has_scene());
  restore(step, &from == &undo_ && step.version ? step.version->present->time() : 0);
  to.push_back(std::move(left));
  from.pop_back();
  count_revision();
}

}  // namespace carom::editing
