// Undo and redo, and what a reload needs to go on with them.
#include <utility>

#include "carom/scene_json.hpp"
#include "editing/editor.hpp"
#include "editing/json.hpp"

namespace carom::editing {
namespace {

constexpr std::size_t most_undone = 100;
constexpr std::size_t most_disks_kept_for_undo = 1'000'000;
constexpr std::size_t most_bytes_across_a_reload = 500'000;  // for undo, and for redo
constexpr std::size_t bytes_per_disk = 150;

template <class Read>
void for_each_item(const JsonField& list, Read read) {
  for (std::size_t index = 0; list && index < list.size(); ++index) read(list.at(index));
}

}  // namespace

Editor::Entry Editor::present(bool with_scene) const {
  if (!with_scene) return {{}, {}, {}, {}, guides_, points_, is_edited_};
  return {timeline_.version(), {}, timeline_.moment(), timeline_.marks(), guides_, points_, is_edited_};
}

void Editor::open(Simulation simulation, const JsonField& saved) {
  const Guides guides = guides_for(simulation);
  Entry entry = read_entry(saved, guides);
  std::deque<Entry> undo;
  std::deque<Entry> redo;
  for_each_item(saved["undo"], [&](const JsonField& item) { undo.push_front(read_entry(item, guides)); });
  for_each_item(saved["redo"], [&](const JsonField& item) { redo.push_front(read_entry(item, guides)); });
  Timeline opened(std::move(simulation), entry.marks);
  opened.seek(entry.moment);

  if (saved["undo"]) {
    undo_ = std::move(undo);
    redo_ = std::move(redo);
  } else if (revision_ > 0) {
    remember(present());
  }
  timeline_ = std::move(opened);
  guides_ = guides;
  points_ = std::move(entry.points);
  is_edited_ = entry.is_edited;
  gesture_ = 0;
  ++revision_;
}

Editor::Entry Editor::read_entry(const JsonField& json, const Guides& guides) {
  Entry entry;
  entry.scene = json["scene"].text();
  entry.moment = read_moment(json["moment"]);
  for_each_item(json["edits"],
                [&](const JsonField& time) { entry.marks.edit_times.insert(read_time(time)); });
  for_each_item(json["warmups"], [&](const JsonField& count) { entry.marks.warmups.insert(count.whole()); });
  for_each_item(json["points"], [&](const JsonField& means) { entry.points.push_back(read_means(means)); });
  if (!flag(json["isAnother"])) entry.guides = guides;
  entry.is_edited = flag(json["isEdited"]);
  return entry;
}

std::string Editor::entry_json(const Entry& entry, bool with_points) const {
  JsonObject json;
  json.add("scene", json_text(entry.version ? to_json(*entry.version->scene) : entry.scene))
      .add("moment", moment_json(entry.moment))
      .add("edits", json_list(entry.marks.edit_times, json_number))
      .add("warmups",
           json_list(entry.marks.warmups, [](std::uint64_t count) { return std::to_string(count); }));
  if (!with_points) return json.str();
  return json.add("points", json_list(entry.points, means_json))
      .add("isAnother", json_truth(!entry.guides || entry.guides->serial != guides_.serial))
      .add("isEdited", json_truth(entry.is_edited))
      .str();
}

std::string Editor::save(bool with_history) const {
  // The nearest steps come first, and as many as a browser keeps at ease.
  const auto steps_json = [&](const std::deque<Entry>& steps) {
    std::vector<std::string> items;
    std::size_t bytes = 0;
    for (auto step = steps.rbegin(); with_history && step != steps.rend(); ++step) {
      const std::size_t disks = step->version ? step->version->scene->disks.size() : 0;
      if (bytes + disks * bytes_per_disk > most_bytes_across_a_reload) break;
      bytes += items.emplace_back(entry_json(*step, true)).size();
    }
    return json_list(items, [](const std::string& item) { return item; });
  };
  Entry now = present(false);
  now.scene = to_json(timeline_.simulation().scene());
  now.moment = timeline_.destination();
  now.marks = timeline_.marks();
  if (!with_history) return entry_json(now, false);
  return JsonObject()
      .add("present", entry_json(now, true))
      .add("undo", steps_json(undo_))
      .add("redo", steps_json(redo_))
      .str();
}

void Editor::set_points(std::vector<Means> points) {
  remember(present(false));
  points_ = std::move(points);
  gesture_ = 0;
  ++revision_;
}

void Editor::measure_afresh() {
  timeline_.measure_afresh();
  ++revision_;
}

void Editor::restore(const Entry& entry, double same_history_before) {
  if (entry.version) {
    Timeline restored(*entry.version);
    restored.inherit(timeline_, same_history_before);
    timeline_ = std::move(restored);
  } else if (entry.has_scene()) {
    timeline_ = Timeline(Simulation(parse_scene(entry.scene, "saved scene")), entry.marks);
    timeline_.seek(entry.moment);
  }
  guides_ = entry.guides ? *entry.guides : guides_for(timeline_.simulation());
  points_ = entry.points;
  is_edited_ = entry.is_edited;
}

void Editor::remember(Entry entry) {
  undo_.push_back(std::move(entry));
  redo_.clear();
  const auto disks_of = [](const Entry& each) { return each.version ? each.version->present->size() : 0; };
  std::size_t disks = 0;
  for (const Entry& each : undo_) disks += disks_of(each);
  while (undo_.size() > most_undone || (undo_.size() > 1 && disks > most_disks_kept_for_undo)) {
    disks -= disks_of(undo_.front());
    undo_.pop_front();
  }
}

void Editor::travel(std::deque<Entry>& from, std::deque<Entry>& to) {
  if (from.empty()) return;
  const Entry& entry = from.back();
  Entry left = present(entry.has_scene());
  restore(entry, &from == &undo_ && entry.version ? entry.version->present->time() : 0);
  to.push_back(std::move(left));
  from.pop_back();
  gesture_ = 0;
  ++revision_;
}

}  // namespace carom::editing
