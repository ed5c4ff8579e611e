#include <cmath>
#include <vector>

#include "carom/archive.hpp"
#include "dynamics/epochs.hpp"
#include "files/checkpoint/pieces.hpp"
#include "scene/geometry.hpp"

namespace carom::checkpoint {
namespace {

void transfer(Archive& archive, DiskRecord& record) {
  Body& body = record.body;
  Tag& tag = record.tag;
  archive(record.index, body.position, body.velocity, body.time, body.radius, body.mass, body.partner,
          body.events, tag.number, tag.appearance, tag.crossings, record.short_flights);
}

// Rounding lets a fast disk stray a little past a side.
bool is_in_box(const Body& body, Box box) {
  move_walls(box, body.time);
  const Bounds& bounds = *box.bounds;
  const double slack = 0x1p-20 * (largest_coordinate(bounds) + taxicab_length(body.velocity) * body.time);
  return intersect(widened(bounds, slack), {body.position, body.position});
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
  return named && moves && weighs && sized && (!scene.box || is_in_box(body, *scene.box));
}

}  // namespace

void write_disks(std::ostream& out, std::span<const DiskRecord> records) {
  Archive archive;
  for (DiskRecord record : records) transfer(archive, record);
  write_block(out, Part::disks, archive.written());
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
  for (std::uint64_t block = 0; blocks.bytes_left() > 0; ++block) {
    if (block % readers != reader) {
      blocks.skip();
      continue;
    }
    const Part part = blocks.next();
    Archive archive(blocks.contents());
    archive.require(part == Part::disks, "the order of its blocks");
    for (DiskRecord record; !archive.exhausted();) {
      transfer(archive, record);
      archive.require(is_sound(record, head), "a disk");
      take(record);
    }
  }
}

}  // namespace carom::checkpoint
