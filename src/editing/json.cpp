#include "editing/json.hpp"

namespace carom::editing {

double read_time(const JsonField& json) {
  const double time = json.number();
  if (time < 0 || time > largest_time)
    json.refuse({"moment_out_of_range", "must be from 0 to {}.", largest_time});
  return time;
}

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

}  // namespace carom::editing
