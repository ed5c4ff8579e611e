#include "editing/document.hpp"

#include "editing/json.hpp"

namespace carom::editing {
namespace {

constexpr std::array<std::string_view, 2> answered_disks{"first", "second"};

MeasuredPoint read_point(const JsonField& json) {
  MeasuredPoint point{json["from"].number(), json["to"].number(), {}};
  for (const std::string_view name : json.keys()) {
    if (name == "from" || name == "to") continue;
    const JsonField one = json[name];
    const int status = one["status"].choice({"steady", "too_short", "correlated", "drifting"});
    point.means.push_back(
        {std::string(name),
         {one["value"].number(), one["error"].optional_number(), Estimate::Status(status)}});
  }
  return point;
}

}  // namespace

std::optional<Estimate> MeasuredPoint::find(std::string_view name) const {
  for (const NamedEstimate& mean : means) {
    if (mean.name == name) return mean.estimate;
  }
  return std::nullopt;
}

std::string point_json(const MeasuredPoint& point) {
  JsonObject json;
  for (const auto& [name, estimate] : point.means) {
    JsonObject one;
    one.add("value", json_number(estimate.value + 0.0)).add("status", json_text(name_of(estimate.status)));
    if (estimate.error) one.add("error", json_number(*estimate.error));
    json.add_any(name, one.str());
  }
  return json.add("from", json_number(point.from)).add("to", json_number(point.to)).str();
}

void Texts::amend(const JsonField& changes) {
  if (!changes) return;
  for (const std::string_view name : changes.keys()) {
    if (changes[name].is(JsonValue::Type::null)) {
      texts_.erase(std::string(name));
    } else {
      texts_[std::string(name)] = std::make_shared<const std::string>(changes[name].text());
    }
  }
}

void Texts::suggest(const std::string& name, const std::string& text) {
  texts_.try_emplace(name, std::make_shared<const std::string>(text));
}

std::string Texts::json() const {
  JsonObject json;
  for (const auto& [name, text] : texts_) json.add_any(name, json_text(*text));
  return json.str();
}

Answer read_answer(const JsonField& json) {
  Answer answer{.energy = json["energy"].optional_number()};
  for (const int index : {0, 1}) {
    if (const JsonField velocity = json[answered_disks[index]]) answer.velocities[index] = velocity.vector();
    if (const JsonField dragged = json["dragged"])
      answer.is_dragged[index] = flag(dragged[answered_disks[index]]);
  }
  return answer;
}

std::string answer_json(const Answer& answer) {
  JsonObject json;
  JsonObject dragged;
  for (const int index : {0, 1}) {
    if (answer.velocities[index]) json.add(answered_disks[index], encode(answer.velocities[index]));
    dragged.add(answered_disks[index], encode(answer.is_dragged[index]));
  }
  if (answer.energy) json.add("energy", encode(answer.energy));
  return json.add("dragged", dragged.str()).str();
}

std::string question_json(const Question& question) {
  JsonObject json;
  if (question.answer) json.add("answer", answer_json(*question.answer));
  return json.add("collision", std::to_string(question.collision)).str();
}

void Document::read(const JsonField& json) {
  if (json["opening"]) opening = json["opening"].whole(UINT32_MAX);
  is_edited = flag(json["isEdited"]);
  for_each_item(json["points"], [&](const JsonField& point) { points.push_back(read_point(point)); });
  if (const JsonField asked = json["question"]) {
    question = {asked["collision"].whole(), std::nullopt};
    if (asked["answer"]) question.answer = read_answer(asked["answer"]);
  }
  attachments.amend(json["attachments"]);
  view.amend(json["view"]);
}

void Document::write(JsonObject& json) const {
  json.add("opening", std::to_string(opening))
      .add("isEdited", encode(is_edited))
      .add("points", json_list(points, point_json))
      .add("question", question_json(question))
      .add("attachments", attachments.json())
      .add("view", view.json());
}

}  // namespace carom::editing
