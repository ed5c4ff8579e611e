#include "keywords.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include <cmath>

#include "module.hpp"

namespace carom::python {
namespace {

std::string complaint(const char* name, const std::string& wanted, nb::handle value) {
  return std::string(name) + " must be " + wanted + ", not " +
         nb::cast<std::string>(nb::module_::import_("reprlib").attr("repr")(value)) + ".";
}

std::uint64_t to_count(nb::handle value, const char* name, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  bool whole = false;
  if (double number = 0; PyIndex_Check(value.ptr()) != 0) {
    whole = nb::try_cast(value, count);
  } else if (nb::try_cast(value, number)) {
    whole = number >= 0 && number < 0x1p64 && number == std::floor(number);
    if (whole) count = std::uint64_t(number);
  } else {
    throw nb::type_error(complaint(name, "a whole number", value).c_str());
  }
  if (whole && count >= least && count <= most) return count;
  const std::string end = most == unlimited ? "2**64 - 1" : std::to_string(most);
  throw InputError(complaint(name, "a whole number from " + std::to_string(least) + " to " + end, value));
}

}  // namespace

nb::object Keywords::given(const char* name) const {
  return contains(name) ? nb::object((*this)[name]) : nb::none();
}

template <class Value>
std::optional<Value> Keywords::typed(const char* name, const char* wanted) const {
  const nb::object value = given(name);
  if (value.is_none()) return std::nullopt;
  if (Value cast{}; nb::try_cast(value, cast)) return cast;
  throw nb::type_error(complaint(name, wanted, value).c_str());
}

bool Keywords::flag(const char* name) const { return bool(nb::bool_(given(name))); }

std::optional<double> Keywords::number(const char* name) const { return typed<double>(name, "a number"); }

std::optional<std::uint64_t> Keywords::count(const char* name, std::uint64_t least,
                                             std::uint64_t most) const {
  const nb::object value = given(name);
  return value.is_none() ? std::nullopt : std::optional(to_count(value, name, least, most));
}

std::optional<std::vector<std::uint64_t>> Keywords::counts(const char* name, std::uint64_t most) const {
  const nb::object value = given(name);
  if (value.is_none()) return std::nullopt;
  if (!nb::hasattr(value, "__len__"))
    throw nb::type_error(complaint(name, "a list or a range", value).c_str());
  constexpr std::size_t longest = 10'000'000;  // a range can be longer than the memory
  if (nb::len(value) > longest) throw InputError(complaint(name, "at most ten million numbers", value));
  std::vector<std::uint64_t> counts;
  counts.reserve(nb::len(value));
  for (const nb::handle item : value) counts.push_back(to_count(item, name, 0, most));
  return counts;
}

std::optional<std::string> Keywords::text(const char* name) const { return typed<std::string>(name, "text"); }

std::vector<std::string> Keywords::texts(const char* name) const {
  if (nb::isinstance<nb::str>(given(name))) return {*text(name)};
  return typed<std::vector<std::string>>(name, "a list of names").value_or(std::vector<std::string>());
}

std::optional<std::string> Keywords::path(const char* name) const {
  const auto value = typed<std::filesystem::path>(name, "a path");
  return value ? std::optional(value->string()) : std::nullopt;
}

std::string Keywords::required_path(const char* name) const {
  if (const auto value = path(name)) return *value;
  throw nb::type_error(complaint(name, "a path", nb::none()).c_str());
}

std::optional<Bounds> Keywords::bounds(const char* name) const {
  const auto corners = typed<std::array<std::array<double, 2>, 2>>(name, "two corners");
  if (!corners) return std::nullopt;
  const auto& [low, high] = *corners;
  return Bounds{{low[0], low[1]}, {high[0], high[1]}};
}

bool Keywords::is_second_choice(const char* name, const std::string& first, const std::string& second) const {
  const std::string choice = text(name).value_or(first);
  if (choice == first || choice == second) return choice == second;
  throw InputError(complaint(name, "'" + first + "' or '" + second + "'", given(name)));
}

Options Keywords::options() const {
  const bool reference = is_second_choice("engine", "fast", "reference");
  return {.engine = reference ? Options::Engine::reference : Options::Engine::fast,
          .simd = text("simd").value_or("auto"),
          .threads = std::uint32_t(count("threads", 1, most_threads).value_or(0)),
          .record_changes = given("record_changes").is_none() || flag("record_changes")};
}

std::vector<Override> Keywords::overrides() const {
  std::vector<Override> overrides;
  const auto pairs = typed<std::vector<std::pair<std::string, std::string>>>("overrides", "keyed by text");
  if (!pairs) return overrides;
  for (const auto& [key, value] : *pairs) overrides.push_back({key, value});
  return overrides;
}

ReadOptions Keywords::reading() const {
  std::optional<char> mark;
  if (text("decimal")) mark = is_second_choice("decimal", "point", "comma") ? ',' : '.';
  return {.format = text("format").value_or(""),
          .frame = typed<std::int64_t>("frame", "a whole number"),
          .box = bounds("box"),
          .periodic = typed<std::array<bool, 2>>("periodic", "True or False for each axis"),
          .radius = number("radius"),
          .mass = number("mass"),
          .columns = texts("columns"),
          .decimal_mark = mark,
          .separate = flag("separate"),
          .encoding = text("encoding").value_or(""),
          .temperature = number("temperature"),
          .note = [](const Message& note) { tell(note.text); }};
}

RunPlan Keywords::plan() const {
  return {.until = number("until"),
          .collisions = count("collisions"),
          .warmup = count("warmup").value_or(0),
          .contacts = count("contacts"),
          .warmup_contacts = count("warmup_contacts").value_or(0),
          .warmup_time = number("warmup_time").value_or(0)};
}

Sampling Keywords::sampling() const {
  return {.names = texts("measure"),
          .folder = path("measure_dir"),
          .every = number("measure_every"),
          .per_decade = count("measure_log", 1),
          .bins = count("measure_bins", 1),
          .range = number("measure_range"),
          .lags = count("measure_lags", 1)};
}

EventChoice Keywords::chosen_events() const {
  const std::vector<std::uint64_t> disks =
      counts("events_disks", UINT32_MAX).value_or(std::vector<std::uint64_t>());
  return {{disks.begin(), disks.end()}, texts("events_kinds"), texts("events_surfaces")};
}

Outputs Keywords::outputs() const {
  Outputs outputs;
  outputs.final_state = path("final");
  outputs.events = path("events_file");
  outputs.trajectory = path("trajectory");
  outputs.every = number("trajectory_every").value_or(0);
  outputs.checkpoint = path("checkpoint");
  outputs.checkpoint_seconds = number("checkpoint_seconds").value_or(outputs.checkpoint_seconds);
  outputs.sampling = sampling();
  outputs.report = path("report");
  outputs.chosen_events = chosen_events();
  return outputs;
}

Look Keywords::look() const {
  return {.color = color_by_named(text("color").value_or("scene")),
          .arrows = flag("arrows"),
          .dark = flag("dark"),
          .view = bounds("view"),
          .top_speed = number("top_speed"),
          .clock = flag("clock"),
          .legend = flag("legend")};
}

std::uint32_t Keywords::side(const char* name) const {
  return std::uint32_t(count(name, 1, longest_picture_side).value_or(0));
}

RecordingPlan Keywords::recording() const {
  return {.every = number("every"),
          .events = flag("events"),
          .width = side("width"),
          .height = side("height"),
          .look = look(),
          .masks = flag("masks"),
          .chosen_events = chosen_events()};
}

}  // namespace carom::python
