#include <cmath>
#include <vector>

#include "base/archive.hpp"
#include "base/tolerances.hpp"
#include "dynamics/state/observe.hpp"
#include "formats/checkpoint/pieces.hpp"
#include "scene/walls.hpp"

namespace carom {

// Every disk has these. What only some scenes need is a column.
template <>
constexpr auto fields_of<Body> = std::tuple{&Body::position, &Body::velocity, &Body::time,  &Body::radius,
                                            &Body::mass,     &Body::partner,  &Body::events};
template <>
constexpr auto fields_of<Tag> = std::tuple{&Tag::number, &Tag::appearance, &Tag::crossings};

}  // namespace carom

namespace carom::checkpoint {
namespace {

void transfer_value(Archive& archive, auto& value) { archive(value); }
void transfer_value(Archive& archive, Spin& spin) { archive(spin.x, spin.y, spin.z); }
void transfer_value(Archive& archive, Gait& gait) {
  auto number = std::uint8_t(gait);
  archive(number);
  gait = Gait(number);
}

void transfer(Archive& archive, DiskRecord& record, ColumnSet columns) {
  archive(record.index);
  for_each_field<Body>([&](auto member) { archive(record.body.*member); });
  for_each_field<Tag>([&](auto member) { archive(record.tag.*member); });
  columns.for_each(
      [&]<class Column>(Column) { transfer_value(archive, static_cast<Column&>(record.columns).value); });
}

// Rounding lets a fast disk stray a little past a side.
bool is_in_box(const Body& body, const State& state) {
  if (has_free_walls(state.surroundings)) return true;  // whose earlier places are not kept
  const Bounds bounds = *box_at(state, body.time).bounds;
  const double slack = tolerance::stray_in_checkpoint *
                       (largest_coordinate(bounds) + taxicab_length(body.velocity) * body.time);
  return intersect(widened(bounds, slack), {body.position, body.position});
}

bool has_sound_columns(const Columns::Values& values, const State& state) {
  const Scene& scene = state.surroundings;
  const KindIndex kind = values.DiskKind::value;
  if (kind > scene.kinds.size() || !(values.KindAge::value <= largest_time)) return false;
  const auto [x, y, z] = values.DiskSpin::value;
  const double pull = taxicab_length(values.Acceleration::value);
  if (!(std::abs(x) + std::abs(y) + std::abs(z) + pull < 1e200) ||
      !(values.FlightTimer::value >= state.clock.now) || values.DiskGait::value > Gait::rolling ||
      (pull > 0 && values.FlightTimer::value == never))
    return false;
  if (!(values.LastBlow::value <= state.clock.now && values.LastSupport::value <= state.clock.now &&
        taxicab_length(values.LastNormal::value) <= 2))
    return false;
  if (scene.thermostat && !(values.ThermostatTimer::value >= state.clock.now)) return false;
  if (!state.columns.has<ReactionTimer>() || values.ReactionTimer::value == never) return true;
  const std::size_t due = values.DueReaction::value;
  return values.ReactionTimer::value >= state.clock.now && due < scene.reactions.size() && kind > 0 &&
         scene.reactions[due].from == std::vector{scene.kinds[kind - 1].kind};
}

bool is_sound(const DiskRecord& record, const Head& head) {
  const State& state = head.state;
  const Scene& scene = state.surroundings;
  const Body& body = record.body;
  const bool named = record.index < head.disks && record.tag.number < state.next_disk_number &&
                     record.tag.appearance < state.appearances.size() &&
                     (body.partner == no_link || index_of(body.partner) < head.disks);
  const bool moves = std::isfinite(taxicab_length(body.position)) && taxicab_length(body.velocity) < 1e200 &&
                     body.time >= 0 && body.time <= state.clock.now;
  const bool weighs = body.mass == infinite_mass
                          ? scene.gravity == Vec2{}
                          : body.mass >= smallest_quantity && body.mass <= largest_quantity;
  const bool sized = body.radius >= 0 && body.radius <= largest_quantity;
  return named && moves && weighs && sized && has_sound_columns(record.columns, state) &&
         (!scene.box || is_in_box(body, state));
}

}  // namespace

std::size_t record_size(ColumnSet columns) {
  Archive archive;
  DiskRecord record;
  transfer(archive, record, columns);
  return archive.written().size();
}

void write_disks(std::ostream& out, std::span<const DiskRecord> records, ColumnSet columns) {
  Archive archive;
  for (DiskRecord record : records) transfer(archive, record, columns);
  write_block(out, disks_part, archive.written());
}

void read_disks(BlockReader& blocks, const Head& head, const std::function<void(const DiskRecord&)>& take) {
  std::vector<bool> seen(head.disks);
  std::uint32_t missing = head.disks;
  read_share_of_disks(blocks, head, 0, 1, [&](const DiskRecord& record) {
    Archive("").require(!seen[record.index], "a disk");
    seen[record.index] = true;
    --missing;
    take(record);
  });
  if (missing > 0) refuse_as_cut_short();
}

void read_share_of_disks(BlockReader& blocks, const Head& head, std::uint32_t reader, std::uint32_t readers,
                         const std::function<void(const DiskRecord&)>& take) {
  for (std::uint64_t block = 0;; ++block) {
    const bool is_anothers = block % readers != reader;
    const Name part = blocks.next(is_anothers);
    if (part.empty()) return;
    if (is_anothers) continue;
    Archive archive(blocks.contents());
    archive.require(part == disks_part, "the order of its blocks");
    for (DiskRecord record; !archive.exhausted();) {
      transfer(archive, record, head.stored_columns);
      // Release 0.1 kept something else in the place of this column.
      if (blocks.is_of_earlier_release()) static_cast<LastBlow&>(record.columns) = {};
      archive.require(is_sound(record, head), "a disk");
      take(record);
    }
  }
}

}  // namespace carom::checkpoint
