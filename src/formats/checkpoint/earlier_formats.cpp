#include "formats/checkpoint/earlier_formats.hpp"

#include <cmath>
#include <utility>

#include "base/any_of.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/state_fields.hpp"
#include "measure/reading/format_mark.hpp"
#include "measure/sampled/sampler.hpp"

namespace carom {
namespace {

// ---- The state ----

// The next field, which stays unread.
template <class Field>
Field peek(const Archive& archive) {
  Field field{};
  Archive{archive}(field);
  return field;
}

// Format 1 has the totals by position, and of the walls only the impulses.
void read_totals(Archive& archive, Totals& totals) {
  if (peek<std::uint64_t>(archive) == Archive::totals_mark) return archive(totals);
  Ledger& ledger = totals.ledger;
  std::array<double, wall_count> wall_impulses{};
  archive(totals.collisions, totals.wall_collisions, totals.crossings, totals.slow_contacts,
          totals.pressed_contacts, totals.deep_pile_contacts, totals.virial, wall_impulses, ledger.initial,
          ledger.work, ledger.heat, ledger.lost, ledger.added_by_rules, ledger.added_by_changes);
  take_wall_impulses(wall_impulses, totals);
  const std::string bytes = stored_form(totals);
  Archive{bytes}(totals);  // refuses what could not be saved again, such as a NaN
}

// Format 1 has the state by position, and of the surroundings only what a run can change.
void read_format_1_setting(Archive& archive, State& state) {
  Scene& scene = state.surroundings;
  archive(scene.gravity, scene.restitution, scene.wall_restitution);
  if (auto& box = scene.box)
    archive(box->bounds->min, box->bounds->max, box->wall_velocity, box->wall_temperature);
  archive(state.obstacle_numbers, state.changes_made, state.next_disk_number, state.next_obstacle_number);
  Clock& clock = state.clock;
  archive(clock.epoch_start, clock.epoch_length, clock.events_before_epoch, clock.now, clock.stopped);
  Scales& scales = state.scales;
  archive(scales.length, scales.extent, scales.speed, scales.rest_speed, scales.has_piston);
  read_totals(archive, state.totals);
  archive(state.jam_score, state.jam_suspect, state.quiet_events);
  state.columns = {1};  // every disk has the first, ShortFlights

  // The obstacles that are left, out of the scene's own and those that changes add.
  std::vector<Obstacle> all = std::exchange(scene.obstacles, {});
  for (const Change& change : scene.changes) {
    if (const auto* add = std::get_if<Change::AddObstacle>(&change.action)) all.push_back(add->obstacle);
  }
  for (const std::uint32_t number : state.obstacle_numbers) {
    archive.require(number < all.size(), "the obstacles");
    scene.obstacles.push_back(all[number]);
  }
  parse_globals(globals_json(state));  // refuses what could not be saved again, such as a NaN
}

// Release 0.1 had a column where LastBlow now is. The columns are listed after all names that users choose.
void rename_earlier_column(std::string& globals) {
  constexpr std::string_view earlier = "earlier_flight";
  const std::size_t place = globals.find(earlier, globals.rfind("\"columns\""));
  if (place != std::string::npos) globals.replace(place, earlier.size(), LastBlow::key);
}

// ---- The means ----

// A reading, a block, a meter and a channel each begin with a number, and in format 2 with a NaN before that.
// Reads the number, and returns the format.
int read_first_field(Archive& archive, double& first) {
  archive(first);
  if (std::isfinite(first)) return 1;
  archive.require(std::isnan(first), "the measurements");
  archive(first);
  return 2;
}

std::optional<Reading> read_last_reading(Archive& archive) {
  using namespace feature_sets;
  bool is_there = false;
  archive(is_there);
  if (!is_there) return std::nullopt;
  Reading reading;
  Reading::Sums& sums = reading.sums;
  Room& room = reading.room;
  const int format = read_first_field(archive, reading.time);
  read_totals(archive, reading.totals);
  archive(sums.disks, sums.speed, sums.squared_radius, sums.finite_disks, sums.mass, sums.kinetic_energy,
          sums.momentum, reading.size, reading.periodic);
  transfer_flags(archive, reading.features, {{obstacles}, heat_baths, {gravity}});
  if (format == 2) {
    std::array<double, 2> sums_of_spins{};
    archive(sums.moment_of_inertia, sums.angular_momentum, sums.moving_infinite_masses, room.is_known,
            room.area, room.span, room.chambers, room.surfaces, reading.box_velocity,
            reading.keeps_angular_momentum, reading.changes_made, reading.next_change, reading.kinds);
    transfer_flags(archive, reading.features, {{wells}, outside_forces, changing_population});
    archive(sums_of_spins);
    transfer_flags(archive, reading.features, {{sliding_walls}, {vibrating_walls}});
  }
  if (!has_infinite_masses(reading) && reading.features.are_within({gravity, wells, vibrating_walls}))
    reading.keeps_momentum = reading.periodic;
  return reading;
}

Block read_block(Archive& archive) {
  Block block;
  const int format = read_first_field(archive, block.duration);
  for (Ratio& quantity : block.quantities) archive(quantity.numerator);
  for (Ratio& quantity : block.quantities) archive(quantity.denominator);
  if (format == 2) archive(block.flow_and_surfaces, block.kinds, block.reactions, block.others);
  return block;
}

// ---- The sampled measurements, and the file of events ----

// A Tally of any size, as it is stored.
struct StoredTally {
  std::vector<std::vector<Ratio>> blocks;
  std::vector<Ratio> open;
  std::array<std::uint64_t, 2> counts{};

  void clear(std::size_t first_cell = 0, std::size_t stride = 1) {
    for (std::size_t cell = first_cell; cell < open.size(); cell += stride) {
      open[cell] = {};
      for (std::vector<Ratio>& block : blocks) block[cell] = {};
    }
  }
  void transfer(Archive& archive) { archive(blocks, open, counts); }
};

// Has `change` alter the first fields that a part of a probe stores. It must keep their sizes.
template <class... Fields, class Alter>
void amend(Probe& probe, void (Probe::*part)(Archive&), Alter change) {
  Archive saved;
  (probe.*part)(saved);
  std::string bytes = saved.written();
  std::tuple<Fields...> fields;
  std::apply(Archive(bytes), fields);
  std::apply(change, fields);
  const std::string changed = std::apply(stored_form<Fields&...>, fields);
  Archive amended(bytes.replace(0, changed.size(), changed));
  (probe.*part)(amended);
}

// Release 0.1 counted a local flow as heat, and normalised g(r) wrongly for unequal disks beside a surface.
void forget_what_was_wrong(std::string_view name, Probe& probe, const Frame& frame) {
  const auto is_unlike_the_first = [&](const DiskState& disk) {
    return disk.radius != frame.disks[0].radius;
  };
  const bool has_surfaces =
      frame.reading.has(Feature::obstacles) || frame.period.x == 0 || frame.period.y == 0;
  if (name == "gr" && has_surfaces && any_of(frame.disks, is_unlike_the_first))
    amend<StoredTally>(probe, &Probe::transfer, [](StoredTally& pairs) { pairs.clear(); });
  if (name == "maps" && frame.has_local_flow())  // every fourth cell is a temperature
    amend<StoredTally>(probe, &Probe::transfer, [](StoredTally& means) { means.clear(3, 4); });
  if (name == "stress" && frame.has_local_flow()) {
    amend<double, std::array<double, 8>, StoredTally>(
        probe, &Probe::transfer, [](double& last_time, auto& /*tensors*/, StoredTally& means) {
          last_time = never;
          means.clear();
        });
  }
  if (name == "profiles" && frame.has_local_flow()) {
    amend<StoredTally, StoredTally>(probe, &Probe::transfer,
                                    [](auto& /*densities*/, StoredTally& heats) { heats.clear(); });
    amend<StoredTally, std::array<StoredTally, 2>, std::vector<std::array<double, 3>>>(
        probe, &Probe::transfer_second_part, [](StoredTally& local_heats, auto& /*flows*/, auto& own_flows) {
          local_heats.clear();
          own_flows.assign(own_flows.size(), {});
        });
  }
}

// A file of format 1 lacks the columns for P and the masses, and has the events of all disks. One of either
// format lacks the column `group`.
std::string with_all_fields_of_events(const std::string& bytes) {
  Archive archive(bytes);
  std::uint64_t size = 0;
  std::string tail;
  archive(size, tail);  // those of its GrowingFile
  bool has_all_columns = false;
  std::string choice = ";;";
  if (archive.exhausted()) return bytes + stored_form(has_all_columns, choice, false);
  archive(has_all_columns, choice);
  return archive.exhausted() ? bytes + stored_form(false) : bytes;
}

}  // namespace

void EarlierFormats::read_state(Archive& archive, checkpoint::Head& head) {
  if (head.format == 1) {
    read_format_1_setting(archive, head.state);
  } else {
    std::string json;
    archive(json);
    rename_earlier_column(json);
    checkpoint::parse_state(json, head.state);
  }
  // The release took tied contacts in turn unless told otherwise, and left that default out of its files.
  for (Scene* scene : {&head.scene, &head.state.surroundings}) {
    if (scene->simultaneous != Simultaneous::together) scene->simultaneous = Simultaneous::in_turn;
  }
}

// The release kept when each disk would react, but not how long it had had its kind.
// A reaction `after` a wait w that is due at the time t has begun at t − w. Where a reaction at a rate is due
// first, nothing tells the age, and none is given. The run itself goes on by the timers, which are whole.
void EarlierFormats::recover_ages(State& state) {
  if (!KindAge::is_needed(state.surroundings)) return;
  gather_disks(state);
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const double due = state.clock.epoch_start + state.column<ReactionTimer>()[disk].value;
    const std::optional<double> wait =
        due == never ? std::nullopt
                     : state.surroundings.reactions[state.column<DueReaction>()[disk].value].after;
    state.column<KindAge>()[disk].value = wait ? *wait - due : KindAge::not_counted;
  }
}

void EarlierFormats::read_observations(Archive& archive, Observations& observations) {
  bool is_warm = false;
  Baseline baseline;
  archive(observations.warmup, is_warm, baseline.time);
  read_totals(archive, baseline.totals);
  if (is_warm) observations.baseline = baseline;
  read_meter(archive, *observations.meter);
  checkpoint::transfer_observers(archive, observations.saved);
  if (!archive.exhausted()) archive(observations.warmup_contacts, observations.warmup_time);
  observations.began_in_earlier_release = true;
}

void EarlierFormats::read_meter(Archive& archive, Meter& meter) {
  meter.last_ = read_last_reading(archive);
  const int format = read_first_field(archive, meter.start_time_);
  std::uint64_t blocks = 0;
  archive(meter.interval_, blocks);
  while (meter.blocks_.size() < blocks) meter.blocks_.push_back(read_block(archive));
  meter.open_ = read_block(archive);
  archive(meter.events_before_open_, meter.mergers_);
  if (format == 2) archive(meter.due_, meter.events_at_due_);
  meter.check_stored(archive);
}

void EarlierFormats::read_channel(Archive& archive, Channel& channel, const Simulation& simulation) {
  const Descriptor& measurement = channel.descriptor_;
  const bool is_series = measurement.name == "series";
  Probe& probe = *channel.probe_;
  const int format = read_first_field(archive, channel.plan_.range);
  archive(channel.plan_.every, channel.origin_, channel.frames_, channel.most_frames_,
          channel.events_at_check_, channel.stride_, channel.kept_);
  if (is_series) {
    const std::string last = stored_form(read_last_reading(archive));
    Archive{last}(probe);
  } else {
    archive(probe);
  }
  if (format == 2) {
    archive(channel.columns_, channel.has_sampled_, channel.events_per_frame_, channel.shortest_interval_,
            channel.counted_from_, channel.events_before_count_, channel.next_count_);
    probe.transfer_second_part(archive);
  } else {
    if (is_series) channel.columns_ -= 2;  // it had no flow
    channel.has_sampled_ = channel.frames_ > 0;
    for (std::vector<Row>& rows : channel.kept_) {
      for (Row& row : rows) row.resize(measurement.columns.size());
    }
  }
  channel.check_stored(archive);
  if (channel.file_) archive(*channel.file_);
  forget_what_was_wrong(measurement.name, probe, Frame(simulation, channel.plan_.groups));
}

void EarlierFormats::restore(SavedObserver& observer, std::string bytes, const Simulation& simulation) {
  if (observer.saved_name().starts_with("events ")) bytes = with_all_fields_of_events(bytes);
  Archive archive(bytes);
  auto* sampler = dynamic_cast<Sampler*>(&observer);
  if (sampler == nullptr) return observer.transfer(archive);
  sampler->transfer_settings(archive);
  for (Channel& channel : sampler->channels_) {
    if (peek<double>(archive) == format_mark) {
      archive(channel);
    } else {
      read_channel(archive, channel, simulation);
    }
  }
}

}  // namespace carom
