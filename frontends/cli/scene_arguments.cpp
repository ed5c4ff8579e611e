#include "scene_arguments.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "progress_bar.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

Override parse_override(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError("\"" + text + "\" is not KEY=VALUE, such as gas.packing=0.7.");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::array<bool, 2> parse_axes(const std::string& text) {
  const std::string axes = parse_choice(text, {"xy", "x", "y", "none"});
  return {axes.starts_with('x'), axes.ends_with('y')};
}

std::int64_t parse_frame(const std::string& text) {
  if (text == "first" || text == "last") return text == "first" ? 0 : -1;
  return text.starts_with('-') ? -std::int64_t(parse_count(text.substr(1))) : std::int64_t(parse_count(text));
}

}  // namespace

std::vector<Option> SceneArguments::reading_options() {
  const std::vector<std::string> formats{"json", "csv", "algs4", "xyz", "gsd", "lammps", "sph"};
  reading.note = [](const Message& note) { tell(note.text); };
  return {
      {"--set", "KEY=VALUE", "Override a field of the scene, as in gas.packing=0.7; repeatable",
       [this](const std::string& text) { overrides.push_back(parse_override(text)); }, Option::Use::repeated},
      {"--separate", "", "Mend overlaps with small moves, and report the largest",
       set_flag(reading.separate)},
      {"--frame", "K", "Which frame of a trajectory to read: from 0, or -1 for the last",
       store(reading.frame, parse_frame)},
      {"--box", "W,H", "The box, from the origin; or its corners, X0,Y0,X1,Y1",
       store(reading.box, parse_bounds)},
      {"--periodic", "AXES", "Which axes of the box are periodic: xy, x, y or none",
       store(reading.periodic, parse_axes)},
      {"--radius", "R", "The radius of every listed disk", store(reading.radius, parse_number)},
      {"--mass", "M", "The mass of every listed disk", store(reading.mass, parse_number)},
      {"--temperature", "KT", "Set the listed disks moving, as a gas of this kT",
       store(reading.temperature, parse_number)},
      {"--encoding", "NAME", "A text file's encoding, if not UTF-8: utf-16, shift_jis, windows-1252, ...",
       store(reading.encoding)},
      {"--columns", "NAMES", "A table's columns, in place of its header, as in x,y,,radius",
       store(reading.columns, parse_list)},
      {"--decimal", "MARK", "A table's decimal mark, where that is in doubt: point or comma",
       [this](const std::string& text) {
         reading.decimal_mark = parse_choice(text, {"point", "comma"}) == "point" ? '.' : ',';
       }},
      {"--format", "NAME",
       "The input's format, where its name misleads: json, csv, algs4, xyz, gsd, lammps or sph",
       store(reading.format, parse_choice, formats)},
  };
}

std::vector<Option> SceneArguments::after(std::vector<Option> own) {
  std::vector<std::string> simd_choices = instruction_sets();
  std::string simd_help = "Vector instructions: auto (default)";
  for (const std::string& choice : simd_choices) simd_help += ", " + choice;
  simd_choices.insert(simd_choices.begin(), "auto");

  own.insert(own.begin(), {"SCENE", "", "A scene file, or the name of a built-in example", store(scene),
                           Option::Use::required});
  for (Option& option : reading_options()) own.push_back(std::move(option));
  own.push_back({"--engine", "NAME", "fast (default), or reference, which tests all pairs; same result",
                 [this](const std::string& text) {
                   const bool fast = parse_choice(text, {"fast", "reference"}) == "fast";
                   engine.engine = fast ? Options::Engine::fast : Options::Engine::reference;
                 }});
  own.push_back(
      {"--simd", "NAME", simd_help + "; same result", store(engine.simd, parse_choice, simd_choices)});
  own.push_back({"--threads", "N",
                 "Threads to use; by default all allowed cores, if the scene is large; same result",
                 [this](const std::string& text) {
                   engine.threads = std::min<std::uint64_t>(parse_count(text, 1), most_threads + 1);
                 }});
  own.push_back({"--halo", "WIDTH", "For tests: split any scene, starting with halos of this many diameters",
                 store(engine.halo, parse_number)});
  return own;
}

Simulation SceneArguments::open() const { return open_simulation(scene, overrides, engine, reading); }

std::optional<Explanation> SceneArguments::explained(std::uint64_t number, bool of_any_sort) const {
  Simulation simulation = open();
  const FoundCollision found =
      (of_any_sort ? find_contact : find_collision)(simulation, number, ProgressBar().follow("searching"));
  if (found.collision) return explain(*found.collision);
  const std::string why =
      found.run.failed() ? found.run.trouble.text
                         : "no further event will ever happen. To see the motion, use carom run --until T.";
  tell(fmt::format("collision {} is not reached (the scene has had {} by time {:.10g}): {}", grouped(number),
                   grouped(of_any_sort ? simulation.totals().contacts() : simulation.totals().collisions),
                   simulation.time(), why));
  return std::nullopt;
}

std::vector<Option> with_run_options(RunPlan& plan, const std::vector<Option>& own, Sampling& sampling) {
  std::vector<Option> options{
      {"--until", "T", "Stop at simulated time T, after the events at T", store(plan.until, parse_time)},
      {"--collisions", "K", "Stop after K disk-disk collisions, not counting the warm-up",
       store(plan.collisions, parse_count, 0)},
      {"--warmup", "K", "Run K collisions first, left out of counts, measurements and timing",
       store(plan.warmup, parse_count, 0)},
      {"--contacts", "K", "Stop after K contacts of any sort, those with walls and obstacles too",
       store(plan.contacts, parse_count, 0)},
      {"--warmup-contacts", "K", "Warm up for K such contacts", store(plan.warmup_contacts, parse_count, 0)},
      {"--warmup-time", "T", "Warm up until simulated time T", store(plan.warmup_time, parse_time)}};
  const std::vector<Option> measuring{
      {"--measure", "NAMES", "Sample these into CSV files (see carom run --help), as in gr,psi6; repeatable",
       [&sampling](const std::string& text) {
         for (const std::string& name : parse_list(text)) sampling.names.push_back(name);
       },
       Option::Use::repeated},
      {"--measure-dir", "FOLDER", "Where those files go (default measurements)", store(sampling.folder)},
      {"--measure-every", "DT", "The time between frames (default: from the collision rate)",
       store(sampling.every, parse_time)},
      {"--measure-log", "N", "Take N frames per decade of time instead, from DT on",
       store(sampling.per_decade, parse_count, 1)},
      {"--measure-bins", "N", "Bins of a distribution (default 100; profiles 40; maps 20)",
       store(sampling.bins, parse_count, 1)},
      {"--measure-range", "R", "The longest distance in gr and psi6_correlation (default 5 diameters)",
       store(sampling.range, parse_number)},
      {"--measure-lags", "N", "The longest lag in msd and vacf, in frames (default 100)",
       store(sampling.lags, parse_count, 1)},
  };
  options.insert(options.end(), own.begin(), own.end());
  options.insert(options.end(), measuring.begin(), measuring.end());
  return options;
}

}  // namespace carom::cli
