// The members of the structs, enums and variants, by name and by position.
#include <carom/batch.hpp>
#include <carom/examples.hpp>
#include <carom/experiment.hpp>
#include <carom/growing_file.hpp>
#include <carom/render.hpp>
#include <carom/separate.hpp>
#include <carom/sweep.hpp>
#include <carom/theory.hpp>
#include <type_traits>

#include "check.hpp"

using namespace carom;

namespace {

// Whether these members come first and in this order, so that a braced list of values means what it meant.
template <class Struct, class... Members>
bool starts_with(Members Struct::*... members) {
  static_assert(std::is_aggregate_v<Struct>);
  const Struct value{Members{}...};
  const auto place = [&](auto member) {
    return reinterpret_cast<const char*>(&(value.*member)) - reinterpret_cast<const char*>(&value);
  };
  std::size_t end = 0;
  bool adjoin = true;
  const auto follow = [&](std::size_t start, std::size_t size, std::size_t alignment) {
    adjoin = adjoin && start == (end + alignment - 1) / alignment * alignment;
    end = start + size;
  };
  (follow(place(members), sizeof(Members), alignof(Members)), ...);
  return adjoin;
}

void check_structs() {
  CHECK(starts_with(&Vec2::x, &Vec2::y));
  CHECK(starts_with(&Weights::first, &Weights::second));
  CHECK(starts_with(&Velocities::first, &Velocities::second));
  CHECK(starts_with(&Bounds::min, &Bounds::max));
  CHECK(starts_with(&Box::bounds, &Box::periodic, &Box::wall_velocity, &Box::wall_temperature));
  CHECK(starts_with(&Appearance::kind, &Appearance::color));
  CHECK(starts_with(&Disk::position, &Disk::velocity, &Disk::radius, &Disk::mass, &Disk::appearance));
  {
    using S = Gas;
    CHECK(starts_with(&S::disks, &S::packing, &S::aspect, &S::radius, &S::max_radius, &S::mass,
                      &S::temperature, &S::start, &S::velocities, &S::seed, &S::region, &S::appearance));
  }
  CHECK(starts_with(&Segment::from, &Segment::to));
  CHECK(starts_with(&Circle::center, &Circle::radius));
  CHECK(starts_with(&Ring::center, &Ring::radius));
  {
    using S = Change::SetWallVelocity;
    CHECK(starts_with(&S::wall, &S::velocity));
  }
  {
    using S = Change::SetWallTemperature;
    CHECK(starts_with(&S::wall, &S::temperature));
  }
  CHECK(starts_with(&Change::AddObstacle::obstacle));
  CHECK(starts_with(&Change::RemoveObstacle::number));
  CHECK(starts_with(&Change::ScaleVelocities::factor));
  CHECK(starts_with(&Change::AddDisk::disk));
  CHECK(starts_with(&Change::RemoveDisk::number));
  {
    using S = Change::SetVelocity;
    CHECK(starts_with(&S::number, &S::velocity));
  }
  CHECK(starts_with(&Change::SetGravity::gravity));
  CHECK(starts_with(&Change::SetRestitution::restitution));
  CHECK(starts_with(&Change::SetWallRestitution::restitution));
  {
    using S = Scene;
    CHECK(starts_with(&S::title, &S::description, &S::box, &S::disks, &S::gases, &S::density, &S::obstacles,
                      &S::gravity, &S::restitution, &S::wall_restitution, &S::rest_speed, &S::seed,
                      &S::changes, &S::until));
  }
  CHECK(starts_with(&Override::key, &Override::value));
  CHECK(starts_with(&Separation::moved, &Separation::largest_move, &Separation::disk));
  {
    using S = DiskState;
    CHECK(starts_with(&S::number, &S::position, &S::velocity, &S::radius, &S::mass, &S::crossings));
  }
  {
    using S = Party;
    CHECK(
        starts_with(&S::number, &S::position, &S::velocity_before, &S::velocity_after, &S::radius, &S::mass));
  }
  {
    using S = Collision;
    CHECK(starts_with(&S::time, &S::with, &S::rule, &S::first, &S::second, &S::offset, &S::restitution));
  }
  {
    using S = Ledger;
    CHECK(starts_with(&S::initial, &S::work, &S::heat, &S::lost, &S::added_by_rules, &S::added_by_changes));
  }
  {
    using S = Totals;
    CHECK(starts_with(&S::collisions, &S::wall_collisions, &S::crossings, &S::slow_contacts,
                      &S::pressed_contacts, &S::deep_pile_contacts, &S::virial, &S::wall_impulse,
                      &S::ledger));
  }
  CHECK(starts_with(&Options::engine, &Options::simd, &Options::threads, &Options::halo, &Options::ranks));
  {
    using S = Teamwork;
    CHECK(starts_with(&S::tiles, &S::windows, &S::windows_redone, &S::own_events, &S::halo_events,
                      &S::why_serial));
  }
  {
    using S = Stop;
    CHECK(starts_with(&S::until, &S::collisions, &S::contacts, &S::events, &S::pause_at, &S::effort));
  }
  CHECK(starts_with(&Baseline::time, &Baseline::totals));
  CHECK(starts_with(&RunPlan::until, &RunPlan::collisions, &RunPlan::warmup, &RunPlan::baseline));
  CHECK(starts_with(&Progress::warming_up, &Progress::fraction, &Progress::seconds, &Progress::time,
                    &Progress::collisions));
  {
    using S = RunResult;
    CHECK(starts_with(&S::ending, &S::trouble, &S::ended_in_warmup, &S::baseline, &S::seconds,
                      &S::timed_collisions));
  }
  CHECK(starts_with(&FoundCollision::collision, &FoundCollision::run));
  CHECK(starts_with(&Estimate::value, &Estimate::error, &Estimate::status));
  CHECK(starts_with(&Measurements::values));
  {
    using S = Reading;
    CHECK(starts_with(&S::time, &S::totals, &S::sums, &S::size, &S::periodic, &S::has_obstacles,
                      &S::has_thermal_walls, &S::has_gravity));
  }
  {
    using S = Reading::Sums;
    CHECK(starts_with(&S::disks, &S::speed, &S::squared_radius, &S::finite_disks, &S::mass,
                      &S::kinetic_energy, &S::momentum));
  }
  {
    using S = Meter::Block;
    CHECK(starts_with(&S::duration, &S::numerators, &S::denominators));
  }
  {
    using S = FluidTheory;
    CHECK(starts_with(&S::compressibility, &S::pressure, &S::collision_rate, &S::mean_free_path));
  }
  {
    using S = Sampling;
    CHECK(starts_with(&S::names, &S::folder, &S::every, &S::per_decade, &S::bins, &S::range, &S::lags));
  }
  {
    using S = Outputs;
    CHECK(starts_with(&S::final_state, &S::events, &S::trajectory, &S::every, &S::checkpoint,
                      &S::checkpoint_seconds, &S::sampling, &S::report));
  }
  {
    using S = Summary;
    CHECK(starts_with(&S::title, &S::disks, &S::time, &S::collisions, &S::wall_collisions, &S::crossings,
                      &S::slow_contacts, &S::pressed_contacts, &S::deep_pile_contacts, &S::kinetic_energy,
                      &S::potential_energy, &S::momentum, &S::ledger, &S::fingerprint, &S::instruction_set,
                      &S::teamwork, &S::run, &S::measurements, &S::tables));
  }
  CHECK(starts_with(&Table::name, &Table::columns, &Table::rows));
  CHECK(starts_with(&Example::name, &Example::title, &Example::description, &Example::json));
  {
    using S = Explanation;
    CHECK(starts_with(&S::collision, &S::p, &S::p_squared, &S::v_tmp, &S::factor, &S::bodies, &S::line,
                      &S::on_a_line, &S::across_edge, &S::before, &S::after, &S::notes));
  }
  {
    using S = Explanation::Moment;
    CHECK(starts_with(&S::velocity, &S::along, &S::along_part, &S::across_part, &S::momentum, &S::energy));
  }
  {
    using S = Explanation::Body;
    CHECK(starts_with(&S::mass, &S::projected, &S::change, &S::change_by_rule, &S::before, &S::after));
  }
  {
    using S = Explanation::Sums;
    CHECK(starts_with(&S::momentum, &S::energy));
  }
  {
    using S = Explanation::Line;
    CHECK(starts_with(&S::direction, &S::before, &S::v_tmp, &S::change, &S::after));
  }
  {
    using S = ReadOptions;
    CHECK(starts_with(&S::format, &S::frame, &S::box, &S::periodic, &S::radius, &S::mass, &S::columns,
                      &S::decimal_mark, &S::separate, &S::note));
  }
  CHECK(starts_with(&Look::color, &Look::arrows, &Look::dark, &Look::view, &Look::top_speed));
  CHECK(starts_with(&Image::width, &Image::height, &Image::rgb));
  {
    using S = RenderPlan;
    CHECK(starts_with(&S::until, &S::collisions, &S::from, &S::seconds, &S::fps, &S::width, &S::height,
                      &S::look, &S::trails, &S::traced));
  }
  {
    using S = Rendered;
    CHECK(starts_with(&S::run, &S::width, &S::height, &S::frames, &S::first_time, &S::last_time,
                      &S::top_speed));
  }
  {
    using S = EventRow;
    CHECK(starts_with(&S::time, &S::first, &S::second, &S::wall, &S::obstacle, &S::position1, &S::position2,
                      &S::before1, &S::before2, &S::after1, &S::after2));
  }
  {
    using S = RecordingPlan;
    CHECK(starts_with(&S::every, &S::events, &S::width, &S::height, &S::look));
  }
  {
    using S = Recording;
    CHECK(starts_with(&S::columns, &S::times, &S::positions, &S::velocities, &S::radii, &S::masses,
                      &S::images, &S::events));
  }
  {
    using S = BatchPlan;
    CHECK(starts_with(&S::seeds, &S::until, &S::collisions, &S::start, &S::recording, &S::options));
  }
  CHECK(starts_with(&BatchEvent::scene, &BatchEvent::event));
  {
    using S = Batch;
    CHECK(starts_with(&S::size, &S::frames, &S::recording, &S::events, &S::collisions, &S::fingerprints));
  }
  CHECK(starts_with(&Variation::key, &Variation::values));
  {
    using S = Sweep;
    CHECK(starts_with(&S::scene, &S::variations, &S::zip, &S::seeds, &S::plan, &S::options));
  }
  {
    using S = SweepOutputs;
    CHECK(starts_with(&S::runs, &S::means, &S::report, &S::checkpoint, &S::checkpoint_seconds));
  }
  {
    using S = SweepProgress;
    CHECK(starts_with(&S::runs, &S::finished, &S::reused, &S::fraction, &S::seconds));
  }
  {
    using S = SweepResult;
    CHECK(starts_with(&S::runs, &S::means, &S::unfinished, &S::refused, &S::failed, &S::note));
  }
}

// A binding needs the exact number of members, so these structs cannot gain one.
void check_bindings() {
  auto [x, y] = Vec2{1, 2};
  auto [min, max] = Bounds{{x, x}, {y, y}};
  auto [from, to] = Segment{min, max};
  auto [center, radius] = Circle{to, 3};
  auto [middle, reach] = Ring{center, radius};
  CHECK(from == Vec2{1, 1} && middle == Vec2{2, 2} && reach == 3);
  auto [light, heavy] = weights(1, infinite_mass);
  auto [first, second] = collide({1, 0}, {1, 0}, {}, 1, 1);
  CHECK(light == 0 && heavy == 1 && first == Vec2{} && second == Vec2{1, 0});
  auto [kind, color] = Appearance{"big", "#ff0000"};
  auto [key, value] = Override{"disks.kind", kind};
  auto [varied, values] = Variation{key, {value, color}};
  CHECK(varied == "disks.kind" && values == std::vector<std::string>{"big", "#ff0000"});
  auto [time, action] = Change{4, Change::RemoveDisk{1}};
  auto [mean, error, status] = Estimate{time, 0.5, Estimate::Status::steady};
  CHECK(action.index() == 6 && mean == 4 && error == 0.5 && status == Estimate::Status::steady);
  auto [width, height, rgb] = Image{1, 2, {0, 0, 0, 9, 9, 9}};
  CHECK(rgb.size() == 3 * width * height);
}

int place_of(Gas::Start value) {
  using enum Gas::Start;
  switch (value) {
    case automatic:
      return 0;
    case lattice:
      return 1;
    case random:
      return 2;
  }
  return -1;
}

int place_of(Gas::Velocities value) {
  using enum Gas::Velocities;
  switch (value) {
    case maxwell:
      return 0;
    case equal_speed:
      return 1;
  }
  return -1;
}

int place_of(Collision::With value) {
  using enum Collision::With;
  switch (value) {
    case disk:
      return 0;
    case wall:
      return 1;
    case obstacle:
      return 2;
  }
  return -1;
}

int place_of(Collision::Rule value) {
  using enum Collision::Rule;
  switch (value) {
    case none:
      return 0;
    case slow_contact:
      return 1;
    case pressed_contact:
      return 2;
    case deep_pile:
      return 3;
    case thermal_wall:
      return 4;
  }
  return -1;
}

int place_of(Options::Engine value) {
  using enum Options::Engine;
  switch (value) {
    case fast:
      return 0;
    case reference:
      return 1;
  }
  return -1;
}

int place_of(Outcome value) {
  using enum Outcome;
  switch (value) {
    case reached_time:
      return 0;
    case reached_count:
      return 1;
    case paused:
      return 2;
    case no_more_events:
      return 3;
    case no_collision:
      return 4;
    case stuck:
      return 5;
  }
  return -1;
}

int place_of(Ending value) {
  using enum Ending;
  switch (value) {
    case until:
      return 0;
    case collisions:
      return 1;
    case default_stop:
      return 2;
    case no_more_events:
      return 3;
    case no_collision:
      return 4;
    case stuck:
      return 5;
    case cancelled:
      return 6;
  }
  return -1;
}

int place_of(Estimate::Status value) {
  using enum Estimate::Status;
  switch (value) {
    case steady:
      return 0;
    case too_short:
      return 1;
    case correlated:
      return 2;
    case drifting:
      return 3;
  }
  return -1;
}

int place_of(Quantity value) {
  using enum Quantity;
  switch (value) {
    case temperature:
      return 0;
    case pressure:
      return 1;
    case compressibility:
      return 2;
    case collision_rate:
      return 3;
    case mean_free_path:
      return 4;
    case pressure_left:
      return 5;
    case pressure_right:
      return 6;
    case pressure_bottom:
      return 7;
    case pressure_top:
      return 8;
    case area:
      return 9;
  }
  return -1;
}

int place_of(ColorBy value) {
  using enum ColorBy;
  switch (value) {
    case scene:
      return 0;
    case kind:
      return 1;
    case speed:
      return 2;
    case psi6:
      return 3;
    case psi6_angle:
      return 4;
  }
  return -1;
}

int place_of(GrowingFile::Appear value) {
  using enum GrowingFile::Appear;
  switch (value) {
    case at_once:
      return 0;
    case when_closed:
      return 1;
  }
  return -1;
}

template <class Enum>
bool keeps_its_numbers(int count) {
  for (int number = 0; number < count; ++number) {
    if (place_of(static_cast<Enum>(number)) != number) return false;
  }
  return true;
}

void check_enums() {
  CHECK(keeps_its_numbers<Gas::Start>(3));
  CHECK(keeps_its_numbers<Gas::Velocities>(2));
  CHECK(keeps_its_numbers<Collision::With>(3));
  CHECK(keeps_its_numbers<Collision::Rule>(5));
  CHECK(keeps_its_numbers<Options::Engine>(2));
  CHECK(keeps_its_numbers<Outcome>(6));
  CHECK(keeps_its_numbers<Ending>(7));
  CHECK(keeps_its_numbers<Estimate::Status>(4));
  CHECK(keeps_its_numbers<Quantity>(10));
  CHECK(keeps_its_numbers<ColorBy>(5));
  CHECK(keeps_its_numbers<GrowingFile::Appear>(2));
}

// It has no catch-all, so another alternative would not compile.
struct Place {
  std::size_t operator()(const Segment&) const { return 0; }
  std::size_t operator()(const Circle&) const { return 1; }
  std::size_t operator()(const Ring&) const { return 2; }
  std::size_t operator()(const Change::SetWallVelocity&) const { return 0; }
  std::size_t operator()(const Change::SetWallTemperature&) const { return 1; }
  std::size_t operator()(const Change::AddObstacle&) const { return 2; }
  std::size_t operator()(const Change::RemoveObstacle&) const { return 3; }
  std::size_t operator()(const Change::ScaleVelocities&) const { return 4; }
  std::size_t operator()(const Change::AddDisk&) const { return 5; }
  std::size_t operator()(const Change::RemoveDisk&) const { return 6; }
  std::size_t operator()(const Change::SetVelocity&) const { return 7; }
  std::size_t operator()(const Change::SetGravity&) const { return 8; }
  std::size_t operator()(const Change::SetRestitution&) const { return 9; }
  std::size_t operator()(const Change::SetWallRestitution&) const { return 10; }
};

template <class... Alternatives>
bool keeps_its_places(const std::variant<Alternatives...>& /*kind*/) {
  using Variant = std::variant<Alternatives...>;
  return ((std::visit(Place{}, Variant(Alternatives{})) == Variant(Alternatives{}).index()) && ...);
}

}  // namespace

void check_layouts() {
  check_structs();
  check_bindings();
  check_enums();
  CHECK(keeps_its_places(Obstacle{}) && keeps_its_places(Change::Action{Change::RemoveDisk{}}));
  CHECK(largest_quantity == 1e60 && smallest_quantity == 1e-60 && largest_time == 1e100);
  CHECK(most_disks >= 250'000'000 && most_threads >= 1024 && most_sweep_runs >= 100'000);
  CHECK(most_film_frames >= 1'000'000 && longest_picture_side >= 8192 && default_events_per_disk == 100);
  CHECK(wall_count == 4 && wall_names[1] == "right" && unlimited + 1 == 0 && std::isinf(never));
  CHECK(quantity_names.size() == quantity_count && quantity_names[9] == "area" &&
        sampled_names[8] == "psi6_disks");
}
