#include "session.hpp"

#include <algorithm>
#include <sstream>

#include "base/files/output_file.hpp"
#include "base/tolerances.hpp"
#include "carom/events_csv.hpp"
#include "carom/examples.hpp"
#include "editing/questions/question.hpp"
#include "formats/scene_file.hpp"
#include "frame.hpp"
#include "scene/validate/validate.hpp"

namespace carom::web {
namespace {

StopAt read_stop(const JsonField& request) {
  return static_cast<StopAt>(request["stopAt"].choice({"nothing", "any_contact", "two_disks"}));
}

std::string example_json(const Example& example) {
  return JsonObject()
      .add("name", json_text(example.name))
      .add("subject", json_text(example.subject))
      .add("title", json_text(example.title))
      .add("description", json_text(example.description))
      .str();
}

// The latest collisions up to the present, `most` at most.
std::string collisions_csv(const Timeline& timeline, std::uint64_t most) {
  const std::uint64_t last = timeline.contacts();
  const std::uint64_t skipped = last - std::min(last, most);
  Simulation replay = timeline.replay_from(skipped);
  const double until = std::nextafter(timeline.simulation().time(), never);
  replay.run({.until = until, .contacts = skipped});
  std::ostringstream out;
  EventsCsv csv(out, true, EventsCsv::columns_for(replay.scene()));
  for (Outcome outcome = Outcome::paused; outcome == Outcome::paused;) {
    std::vector<Collision> log;
    outcome = replay.run({.until = until, .contacts = last, .effort = 1U << 16U}, &log);
    csv.write(log);
  }
  return out.str();
}

ReadOptions read_options(const JsonField& json) {
  ReadOptions options;
  if (!json) return options;
  options.radius = json["radius"].optional_number();
  options.mass = json["mass"].optional_number();
  options.temperature = json["temperature"].optional_number();
  options.separate = flag(json["separate"]);
  if (json["frame"]) options.frame = json["frame"].whole(INT32_MAX);
  if (const JsonField box = json["box"]) options.box = Bounds{box["min"].vector(), box["max"].vector()};
  if (const JsonField axes = json["periodic"]) options.periodic = {{axes.at(0).truth(), axes.at(1).truth()}};
  if (json["decimal"]) options.decimal_mark = json["decimal"].choice({"point", "comma"}) == 0 ? '.' : ',';
  const JsonField columns = json["columns"];
  for (std::size_t i = 0; columns && i < columns.size(); ++i) options.columns.push_back(columns.at(i).text());
  return options;
}

Simulation open_file(const JsonField& request, std::string_view file, std::vector<Message>& notes) {
  const std::string name = request["name"].text();
  if (request["example"]) {
    const Example* example = find_example(name);
    if (example == nullptr) refuse({"no_such_example", "{}: there is no such example.", name});
    file = example->json;
  }
  if (extension_of(name) == ".carom") {
    refuse({"checkpoint_in_page", "{}: a page opens no checkpoints. Make a scene of it with carom convert.",
            name});
  }
  ReadOptions options = read_options(request["reading"]);
  options.format = request["reading"] ? "" : "json";  // a link holds nothing else
  options.note = [&](const Message& note) { notes.push_back(note); };
  const std::vector<Override> no_overrides;
  SceneFile source({name, file, options}, no_overrides);
  FileFrame frame = source.read(source.chosen_frame());
  check_fits_in_a_page(frame.scene);
  try {
    return Simulation(std::move(frame.scene));
  } catch (const InputError& error) {
    source.refuse_start(error, frame);
  }
}

Simulation problem_of(const JsonField& json, std::uint64_t further = 0) {
  const int grade = std::max(int(json["grade"].whole(practice_grades)), 1);
  return Simulation(
      practice_problem(json["set"].whole(UINT32_MAX), grade, json["number"].whole(UINT32_MAX) + further));
}

std::string worksheet_json(const JsonField& request) {
  std::vector<Collision> collisions;
  for (std::uint64_t further = 0; further < request["count"].whole(100); ++further)
    problem_of(request["problem"], further).run({.collisions = 1}, &collisions);
  return json_list(collisions, [](const Collision& collision) { return to_json(explain(collision)); });
}

Answer read_answer(const JsonField& request) {
  Answer answer{.energy = request["energy"].optional_number(), .is_rough = flag(request["isRough"])};
  if (request["first"]) answer.velocities[0] = request["first"].vector();
  if (request["second"]) answer.velocities[1] = request["second"].vector();
  return answer;
}

std::string verdict_json(const Verdict& verdict) {
  JsonObject right;
  if (verdict.velocity_is_right[0]) right.add("first", encode(verdict.velocity_is_right[0]));
  if (verdict.velocity_is_right[1]) right.add("second", encode(verdict.velocity_is_right[1]));
  if (verdict.energy_is_right) right.add("energy", encode(verdict.energy_is_right));
  JsonObject json;
  if (verdict.mistake)
    json.add("step", std::to_string(verdict.mistake->step)).add("slip", json_text(verdict.mistake->name));
  if (verdict.keeps_momentum) json.add("keepsMomentum", encode(verdict.keeps_momentum));
  return json.add("right", right.str()).str();
}

std::string effects_json(const Editor::Effects& effects, double time) {
  JsonObject json;
  if (effects.is_timed) json.add("time", json_number(time));
  return json.add("hasRestarted", encode(effects.has_restarted))
      .add("dropped", std::to_string(effects.dropped))
      .str();
}

}  // namespace

void Session::answer(const JsonField& request, std::string_view file, Reply& reply) {
  const std::string verb = request["do"].text();
  timeline().limit_to(limit());  // a refused edit may have put back a timeline without one
  if (alter(verb, request, file, reply)) {
    trails_.forget();
    find_question();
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
  } else if (verb == "measure_afresh") {
    editor_.measure_afresh();
  } else if (verb == "frame") {
    write_frame(editor_, trails_, question_.collision, request, reply);
  } else if (verb == "examples") {
    reply.text = json_list(examples(), example_json);
  } else if (verb == "save") {
    reply.text = editor_.save(flag(request["withHistory"]));
  } else if (verb == "collisions") {
    reply.text = collisions_csv(timeline(), request["most"].whole());
  } else if (verb == "readings") {
    reply.text = readings_csv(editor_);
  } else if (verb == "worksheet") {
    reply.text = worksheet_json(request);
  } else if (verb == "judge" && question_.collision) {
    reply.text = verdict_json(judge(explain(*question_.collision), read_answer(request)));
  } else {
    request["do"].refuse({"unknown_request", "names no request."});
  }
}

bool Session::alter(const std::string& verb, const JsonField& request, std::string_view file, Reply& reply) {
  std::vector<MeasuredPoint> points = editor_.points();
  if (verb == "open") {
    std::vector<Message> notes;
    editor_.open(request["problem"] ? problem_of(request["problem"]) : open_file(request, file, notes),
                 request);
    if (const JsonField asked = request["question"])
      question_ = {editor_.guides().serial, asked["collision"].whole(), flag(asked["isHidden"])};
    reply.text = json_list(notes, json_message);
  } else if (verb == "edit") {
    const Editor::Effects effects = make_edit(editor_, request);
    reply.text = effects_json(effects, timeline().simulation().time());
  } else if (verb == "undo") {
    editor_.undo();
  } else if (verb == "redo") {
    editor_.redo();
  } else if (verb == "hide") {
    question_.is_hidden = flag(request["isHidden"]);
  } else if (verb == "keep_point") {
    points.push_back(editor_.present_point());
    editor_.set_points(std::move(points));
  } else if (verb == "delete_point") {
    const std::uint64_t index = request["index"].whole();
    if (index < points.size()) points.erase(points.begin() + std::ptrdiff_t(index));
    editor_.set_points(std::move(points));
  } else if (verb == "clear_points") {
    editor_.set_points({});
  } else {
    return false;
  }
  return true;
}

void Session::find_question() {
  const bool applies = question_.number > 0 && question_.serial == editor_.guides().serial;
  question_.collision = applies ? collision_numbered(timeline(), question_.number) : std::nullopt;
  timeline().limit_to(limit());
}

double Session::limit() const {
  return question_.collision && question_.is_hidden
             ? question_.collision->time * (1 - tolerance::short_of_hidden_collision)
             : never;
}

}  // namespace carom::web
