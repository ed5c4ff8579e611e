// All of a user's work but the scene. Undo, reloads and links take the two together.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "carom/means.hpp"
#include "editing/questions/question.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

// The means over a span of time, named as by list_means(). The user keeps some, as points in a graph.
struct MeasuredPoint {
  double from = 0;
  double to = 0;
  std::vector<NamedEstimate> means;

  [[nodiscard]] std::optional<Estimate> find(std::string_view name) const;
};

// Texts by name, whose meaning is the front end's. The steps of undo share them, so a long one costs once.
class Texts {
 public:
  // `changes` is an object with a text for each name that is to change, or null to remove it.
  void amend(const JsonField& changes);
  // Does nothing if the name has a text already.
  void suggest(const std::string& name, const std::string& text);
  [[nodiscard]] std::string json() const;

 private:
  std::map<std::string, std::shared_ptr<const std::string>, std::less<>> texts_;
};

struct Document {
  std::uint64_t opening = 0;  // differs for each scene that has been opened, and stays through its edits
  bool is_edited = false;     // since the scene was opened, or its description written
  std::vector<MeasuredPoint> points = {};
  Question question = {};
  Texts attachments =
      {};           // such as a lesson. They stay when another scene is opened, unless that replaces them
  Texts view = {};  // such as the units. Undo changes these only when it leads to another opening

  // Takes whatever the object has of what write() gives.
  void read(const JsonField& json);
  void write(JsonObject& json) const;
};

Answer read_answer(const JsonField& json);
std::string answer_json(const Answer& answer);
std::string question_json(const Question& question);
std::string point_json(const MeasuredPoint& point);

}  // namespace carom::editing
