#include "session.hpp"

#include <algorithm>
#include <sstream>

#include "carom/events_csv.hpp"
#include "carom/examples.hpp"
#include "carom/scene_json.hpp"
#include "frame.hpp"

namespace carom::web {
namespace {

Moment read_moment(const JsonField& json) {
  if (json && json["contact"]) return Moment::of_contact(json["contact"].whole());
  if (!json || !json["time"]) return {};
  const double time = json["time"].number();
  if (time < 0 || time > largest_time)
    json["time"].refuse({"moment_out_of_range", "must be from 0 to {}.", largest_time});
  return Moment::at(time);
}

StopAt read_stop(const JsonField& request) {
  return static_cast<StopAt>(request["stopAt"].choice({"nothing", "any_contact", "two_disks"}));
}

std::string examples_json() {
  return json_list(examples(), [](const Example& example) {
    return JsonObject()
        .add("name", json_text(example.name))
        .add("title", json_text(example.title))
        .add("description", json_text(example.description))
        .str();
  });
}

// The latest collisions up to the present, `most` at most.
std::string collisions_csv(const Timeline& timeline, std::uint64_t most) {
  const std::uint64_t last = timeline.contacts();
  const std::uint64_t skipped = last - std::min(last, most);
  Simulation replay = timeline.replay_from(skipped);
  const double until = std::nextafter(timeline.simulation().time(), never);
  replay.run({.until = until, .contacts = skipped});
  std::ostringstream out;
  EventsCsv csv(out);
  for (Outcome outcome = Outcome::paused; outcome == Outcome::paused;) {
    std::vector<Collision> log;
    outcome = replay.run({.until = until, .contacts = last, .effort = 1U << 16U}, &log);
    csv.write(log);
  }
  return out.str();
}

}  // namespace

std::string Session::open(const JsonField& request, std::string_view file) {
  const Moment moment = read_moment(request["moment"]);
  std::vector<Message> notes;
  editor_.open(open_file(request, file, notes));
  timeline().seek(moment);
  notebook_ = {};
  return json_list(notes, json_message);
}

void Session::answer(const JsonField& request, std::string_view file, Reply& reply) {
  const std::string verb = request["do"].text();
  const std::uint64_t revision = editor_.revision();
  if (verb == "frame") {
    write_frame(editor_, notebook_, trails_, request, reply);
  } else if (verb == "play") {
    const double until = timeline().simulation().time() + request["seconds"].number() * editor_.guides().rate;
    timeline().play(std::min(until, request["notBeyond"].optional_number().value_or(largest_time)),
                    read_stop(request));
  } else if (verb == "halt") {
    timeline().halt();
  } else if (verb == "seek") {
    timeline().seek(read_moment(request["moment"]));
  } else if (verb == "next") {
    timeline().next_instant(read_stop(request));
  } else if (verb == "previous") {
    timeline().previous_instant(read_stop(request));
  } else if (verb == "open") {
    reply.text = open(request, file);
  } else if (verb == "edit") {
    editor_.edit(request);
  } else if (verb == "undo") {
    editor_.undo();
  } else if (verb == "redo") {
    editor_.redo();
  } else if (verb == "examples") {
    reply.text = examples_json();
  } else if (verb == "save") {
    reply.text = JsonObject()
                     .add("scene", json_text(to_json(timeline().simulation().scene())))
                     .add("moment", moment_json(timeline().moment()))
                     .str();
  } else if (verb == "collisions") {
    reply.text = collisions_csv(timeline(), request["most"].whole());
  } else if (verb == "measure_afresh") {
    timeline().measure_afresh();
  } else if (verb == "keep_point") {
    notebook_.keep(timeline());
  } else if (verb == "clear_points") {
    notebook_ = {};
  } else if (verb == "readings") {
    reply.text = notebook_.csv(timeline());
  } else {
    request["do"].refuse({"unknown_request", "names no request."});
  }
  if (editor_.revision() != revision) trails_.forget();
}

}  // namespace carom::web
