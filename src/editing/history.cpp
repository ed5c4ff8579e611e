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

double read_time(const JsonField& json) {
  const double time = json.number();
  if (time < 0 || time > largest_time)
    json.refuse({"moment_out_of_range", "must be from 0 to {}.", largest_time});
  return time;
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

Editor::Step Editor::present(bool with_scene) const {
  if (!with_scene) return {{}, {}, {}, {}, guides_, document_};
  return {timeline_.version(), {}, timeline_.moment(), timeline_.marks(), guides_, document_};
}

void Editor::open(Simulation simulation, const JsonField& saved) {
  // A reload brings its own history. Any other scene is one more step, unless it is the first.
  const bool is_reload = bool(saved["undo"]);
  Document kept;
  if (!is_reload)
    kept = flag(saved["keepsDocument"]) ? document_ : Document{.attachments = document_.attachments};
  kept.opening = is_reload ? 0 : openings_ + 1;
  Step step = read_step(saved, std::move(kept));
  std::deque<Step> undo;
  std::deque<Step> redo;
  for_each_item(saved["undo"], [&](const JsonField& item) { undo.push_front(read_step(item)); });
  for_each_item(saved["redo"], [&](const JsonField& item) { redo.push_front(read_step(item)); });
  const Guides guides = guides_for(simulation);
  Timeline opened(std::move(simulation), step.marks);
  opened.seek(step.moment);

  if (is_reload) {
    undo_ = std::move(undo);
    redo_ = std::move(redo);
  } else if (revision_ > 0) {
    remember(present());
  }
  timeline_ = std::move(opened);
  guides_ = guides;
  document_ = std::move(step.document);
  openings_ = std::max(openings_, document_.opening);
  for (const std::deque<Step>* steps : {&undo_, &redo_}) {
    for (const Step& each : *steps) openings_ = std::max(openings_, each.document.opening);
  }
  pose_question();
  count_revision();
}

Editor::Step Editor::read_step(const JsonField& json, Document document) {
  Step step{{}, json["scene"].text(), read_moment(json["moment"]), {}, {}, std::move(document)};
  for_each_item(json["edits"], [&](const JsonField& time) { step.marks.edit_times.insert(read_time(time)); });
  for_each_item(json["warmups"], [&](const JsonField& count) { step.marks.warmups.insert(count.whole()); });
  step.document.read(json);
  return step;
}

JsonObject Editor::step_json(const Step& step) {
  JsonObject json;
  json.add("scene", json_text(step.version ? to_json(*step.version->scene) : step.scene))
      .add("moment", moment_json(step.moment))
      .add("edits", encode(step.marks.edit_times))
      .add("warmups", encode(step.marks.warmups));
  step.document.write(json);
  return json;
}

std::string Editor::save(bool with_history) const {
  // The nearest steps come first. A browser limits what a page may store, so the far ones are left out.
  const auto steps_json = [&](const std::deque<Step>& steps) {
    std::vector<std::string> items;
    std::size_t bytes = 0;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const std::size_t disks = step->version ? step->version->scene->disks.size() : 0;
      if (bytes + disks * bytes_per_disk > most_bytes_across_a_reload) break;
      bytes += items.emplace_back(step_json(*step).str()).size();
    }
    return json_list(items);
  };
  JsonObject json = step_json(
      {{}, to_json(simulation().scene()), timeline_.destination(), timeline_.marks(), {}, document_});
  if (with_history) json.add("undo", steps_json(undo_)).add("redo", steps_json(redo_));
  return json.str();
}

void Editor::revise(const std::function<void(Document&)>& make, std::uint64_t gesture) {
  Document revised = document_;
  make(revised);
  if (!continues(gesture)) remember(present(false));
  const bool asks_another = revised.question.collision != document_.question.collision;
  document_ = std::move(revised);
  if (asks_another) pose_question();
  count_revision(gesture);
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
void Editor::restore_timeline(const Step& step, double same_history_before) {
  if (step.version) {
    Timeline restored(*step.version);
    restored.inherit(timeline_, same_history_before);
    timeline_ = std::move(restored);
  } else if (step.has_scene()) {
    timeline_ = Timeline(Simulation(parse_scene(step.scene, "saved scene")), step.marks);
    timeline_.seek(step.moment);
  }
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
  restore_timeline(step, &from == &undo_ && step.version ? step.version->present->time() : 0);
  document_ = step.document;
  if (document_.opening == left.document.opening) {
    document_.view = left.document.view;
  } else {
    guides_ = step.guides ? *step.guides : guides_for(simulation());
  }
  pose_question();
  to.push_back(std::move(left));
  from.pop_back();
  count_revision();
}

}  // namespace carom::editing
