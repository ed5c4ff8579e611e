// Steps and changes in a user's own loop: of one simulation, and of an ensemble.
#include <nanobind/stl/pair.h>

#include "carom/ensemble.hpp"
#include "carom/parts/jam_watch.hpp"
#include "measure/means/meter.hpp"
#include "module.hpp"
#include "scene/json/compose.hpp"
#include "scene/ranges.hpp"

namespace carom::python {
namespace {

template <class Item>
using Items = nb::ndarray<const Item, nb::c_contig, nb::device::cpu>;
template <class Item>
using MaybeItems = std::optional<Items<Item>>;

template <class Item>
std::vector<Item> to_vector(const Items<Item>& items) {
  return {items.data(), items.data() + items.size()};
}
std::span<const Vec2> as_vectors(const Items<double>& rows) {
  return {reinterpret_cast<const Vec2*>(rows.data()), rows.size() / 2};
}
std::optional<std::vector<std::uint32_t>> to_list(const MaybeItems<std::uint32_t>& disks) {
  return disks ? std::optional(to_vector(*disks)) : std::nullopt;
}
std::vector<Change::Action> parse_actions(const std::vector<std::string>& entries) {
  std::vector<Change::Action> actions;
  actions.reserve(entries.size());
  for (const std::string& entry : entries) actions.push_back(parse_action(entry));
  return actions;
}

// All of them or none.
void change(Session& session, const std::vector<std::string>& entries) {
  const Session::Claim claim(session);
  claim.experiment.simulation.change_all(parse_actions(entries));
  if (!entries.empty()) session.note_change();
}

template <class Action>
void change_many(Session& session, const Items<double>& rows, const MaybeItems<std::uint32_t>& disks) {
  const Session::Claim claim(session);
  const std::span<const Vec2> values = as_vectors(rows);
  claim.experiment.simulation.change(Action{to_list(disks), {values.begin(), values.end()}});
  session.note_change();
}

// Returns the events if they are wanted. If it cannot go on, it returns those and the reason.
//
// Giving up the GIL costs more than a short step, and beside a busy thread far more. So a small scene keeps
// it at first.
nb::object advance(Session& session, double duration, bool with_events) {
  constexpr std::size_t most_disks_with_gil = 2000;
  constexpr std::uint64_t effort_with_gil = 1U << 11U;
  constexpr std::uint64_t effort_between_signals = 1U << 15U;
  const Session::Claim claim(session);
  Experiment& experiment = claim.experiment;
  Simulation& simulation = experiment.simulation;
  check_duration(duration);
  if (!experiment.is_warm()) refuse({"step_in_warmup", "the warm-up is not over. Finish it with run()."});
  if (!experiment.saved.empty()) leave_behind(experiment);
  const bool measures = session.begin_step();

  const double until = simulation.time() + duration;
  std::vector<Collision> log;
  std::vector<EventRow> rows;
  JamWatch watch;
  const auto run_slice = [&](std::uint64_t effort) {
    const Stop stop{.until = until, .effort = effort};
    std::vector<Collision>* const wanted = with_events ? &log : nullptr;
    const Outcome outcome =
        measures ? experiment.meter->step(simulation, stop, wanted) : simulation.run(stop, wanted);
    if (!log.empty() && !watch.keeps_events(simulation, stop)) log.clear();
    for (const Collision& event : log) rows.push_back(row_of(event));
    log.clear();
    return outcome;
  };
  Outcome outcome = simulation.size() <= most_disks_with_gil ? run_slice(effort_with_gil) : Outcome::paused;
  if (outcome == Outcome::paused) {
    outcome = Watch().without_gil([&] {
      for (;; Interruption::allow()) {
        if (const Outcome ended = run_slice(effort_between_signals); ended != Outcome::paused) return ended;
        check_recording_fits({.events = with_events}, 0, 0, double(rows.size()));
      }
    });
  }
  nb::object events = with_events ? to_byte_array(std::move(rows)) : nb::none();
  if (outcome != Outcome::stuck) return events;
  return nb::make_tuple(events, to_str(simulation.trouble()));
}

// An ensemble that Python's threads can share. The GIL guards the flag.
class SharedEnsemble {
 public:
  explicit SharedEnsemble(Ensemble ensemble) : ensemble_(std::move(ensemble)) {}

  // Valid while the GIL is held.
  Ensemble& idle() {
    if (is_busy_) throw std::runtime_error("this ensemble is running. Wait for that call to end.");
    return ensemble_;
  }

  void without_gil(auto work) {
    Ensemble& ensemble = idle();
    is_busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> done(&is_busy_, [](bool* is_busy) { *is_busy = false; });
    Watch().without_gil([&] { return work(ensemble), true; });
  }

 private:
  Ensemble ensemble_;
  bool is_busy_ = false;
};

SharedEnsemble start_ensemble(const nb::tuple& given, const Keywords& keywords) {
  std::vector<Scene> scenes;
  for (const nb::handle scene : given) scenes.push_back(nb::cast<const Scene&>(scene));
  const std::optional<std::uint64_t> count = keywords.count("count", 1);
  const std::uint64_t seed = keywords.count("seed").value_or(0);
  const Options options = keywords.options();
  return SharedEnsemble(Watch().without_gil([&] {
    return count ? Ensemble(std::move(scenes.at(0)), *count, seed, options)
                 : Ensemble(std::move(scenes), options);
  }));
}

Ensemble::Targets targets_of(const MaybeItems<std::uint32_t>& disks, const MaybeItems<std::uint8_t>& mask) {
  return {to_list(disks), mask ? to_vector(*mask) : std::vector<std::uint8_t>()};
}

template <auto act>
void act_on_all(SharedEnsemble& self, const Items<double>& values, const MaybeItems<std::uint32_t>& disks,
                const MaybeItems<std::uint8_t>& mask) {
  (self.idle().*act)(as_vectors(values), targets_of(disks, mask));
}

void strike_all(SharedEnsemble& self, const Items<double>& velocities, const Items<double>& tips,
                const MaybeItems<std::uint32_t>& disks, const MaybeItems<std::uint8_t>& mask) {
  self.idle().strike(as_vectors(velocities), as_vectors(tips), targets_of(disks, mask));
}

// The events, and why some copy is stuck if one is. The others have taken their step even then.
std::pair<nb::object, nb::str> advance_all(SharedEnsemble& self, double duration, bool with_events) {
  std::vector<BatchEvent> events;
  std::string trouble;
  try {
    self.without_gil(
        [&](Ensemble& ensemble) { ensemble.advance(duration, with_events ? &events : nullptr); });
  } catch (const CannotGoOn& error) {
    trouble = error.what();
  }
  return {to_byte_array(std::move(events)), to_str(trouble)};
}

void reset_all(SharedEnsemble& self, const Items<std::uint8_t>& mask, const Keywords& keywords) {
  const std::vector<std::uint64_t> seeds = keywords.counts("seeds").value_or(std::vector<std::uint64_t>());
  self.without_gil([&](Ensemble& ensemble) { ensemble.reset({mask.data(), mask.size()}, seeds); });
}

nb::object table_of(std::span<const Vec2> vectors, const Ensemble& ensemble) {
  return to_array<double, Vec2>({vectors.begin(), vectors.end()}, {ensemble.size(), ensemble.columns(), 2});
}

nb::object spins_of(SharedEnsemble& self) {
  constexpr double not_there = std::numeric_limits<double>::quiet_NaN();
  Ensemble& ensemble = self.idle();
  std::vector<Spin> spins(ensemble.size() * ensemble.columns(), {not_there, not_there, not_there});
  for (std::size_t copy = 0; copy < ensemble.size(); ++copy) {
    const Simulation& simulation = ensemble[copy];
    for (std::size_t index = 0; index < simulation.size(); ++index) {
      const DiskState disk = simulation.disk(index);
      spins[copy * ensemble.columns() + disk.number] = disk.spin;
    }
  }
  return to_array<double>(std::move(spins), {ensemble.size(), ensemble.columns(), 3});
}

template <class Read>
auto of_each_copy(Read read) {
  return [read](SharedEnsemble& self) {
    std::vector<decltype(read(self.idle(), 0))> values;
    for (std::size_t copy = 0; copy < self.idle().size(); ++copy) values.push_back(read(self.idle(), copy));
    return values;
  };
}

nb::object stuck_of(SharedEnsemble& self) {
  const auto read = [](Ensemble& all, std::size_t copy) { return std::uint8_t(all.is_stuck(copy)); };
  return to_array<bool>(of_each_copy(read)(self), {self.idle().size()});
}

}  // namespace

void bind_stepping(nb::module_& module, nb::class_<Session>& session) {
  const auto given = nb::arg();
  const auto or_none = nb::arg().none();
  session.def("advance", advance)
      .def("change", change)
      .def("set_velocities", change_many<Change::SetVelocities>, given, or_none)
      .def("apply_impulses", change_many<Change::ApplyImpulses>, given, or_none);

  using Self = SharedEnsemble&;
  nb::class_<SharedEnsemble>(module, "Ensemble")
      .def_static("start", start_ensemble)
      .def("copy", [](Self self) { return SharedEnsemble(self.idle()); })
      .def("set_velocities", act_on_all<&Ensemble::set_velocities>, given, or_none, or_none)
      .def("apply_impulses", act_on_all<&Ensemble::apply_impulses>, given, or_none, or_none)
      .def("strike", strike_all, given, given, or_none, or_none)
      .def("change",
           [](Self self, std::size_t copy, const std::vector<std::string>& entries) {
             self.idle().change(copy, parse_actions(entries));
           })
      .def("advance", advance_all)
      .def("reset", reset_all)
      .def("size", [](Self self) { return self.idle().size(); })
      .def("columns", [](Self self) { return self.idle().columns(); })
      .def("positions", [](Self self) { return table_of(self.idle().positions(), self.idle()); })
      .def("velocities", [](Self self) { return table_of(self.idle().velocities(), self.idle()); })
      .def("spins", spins_of)
      .def("stuck", stuck_of)
      .def("times", of_each_copy([](Ensemble& all, std::size_t copy) { return all[copy].time(); }))
      .def("fingerprints",
           of_each_copy([](Ensemble& all, std::size_t copy) { return all[copy].fingerprint(); }))
      .def("seeds", of_each_copy([](Ensemble& all, std::size_t copy) { return all.seed(copy); }))
      .def("session", [](Self self, std::size_t copy) { return Session(Experiment(self.idle()[copy])); });
}

}  // namespace carom::python
