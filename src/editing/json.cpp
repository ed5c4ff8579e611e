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

}  // namespace carom::editing
