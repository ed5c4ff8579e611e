// A frame in the HOOMD schema 1.4, which has floats in a box that is centred on the origin.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "formats/gsd/gsd_rotation.hpp"
#include "formats/gsd/gsd_writer.hpp"
#include "scene/spin.hpp"

namespace carom {
namespace {

using gsd::to_float;
using gsd::Type;

template <class Value>
constexpr Type chunk_type_of = std::is_same_v<Value, double>          ? Type::f64
                               : std::is_same_v<Value, float>         ? Type::f32
                               : std::is_same_v<Value, std::uint64_t> ? Type::u64
                               : std::is_same_v<Value, std::uint32_t> ? Type::u32
                               : std::is_same_v<Value, std::int32_t>  ? Type::i32
                                                                      : Type::u8;

class ChunkList {
 public:
  explicit ChunkList(const FrameHead& head) : head_(head) {}

  void add_bytes(std::string_view name, Type type, std::size_t columns, std::string bytes) {
    const std::size_t rows = bytes.size() / columns / gsd::size_of(type);
    add(name, type, rows, columns).bytes = std::move(bytes);
  }

  template <class Value, std::size_t size>
  void add_values(std::string_view name, const std::array<Value, size>& values) {
    add_bytes(name, chunk_type_of<Value>, 1, {reinterpret_cast<const char*>(values.data()), sizeof values});
  }

  // row_of(source, index) gives an array.
  template <class RowOf>
  void add_rows(std::string_view name, RowOf row_of) {
    using Row = std::invoke_result_t<RowOf, const DiskSource&, std::size_t>;

    add(name, chunk_type_of<typename Row::value_type>, head_.disks, Row().size()).append_rows =
        [row_of](const DiskRange& range, std::string& out) {
          std::size_t at = out.size();
          out.resize(at + (range.end - range.begin) * sizeof(Row));
          for (std::size_t i = range.begin; i < range.end; ++i, at += sizeof(Row)) {
            std::memcpy(&out[at], row_of(range.source, i).data(), sizeof(Row));
          }
        };
  }

  // row_of(disk) gives an array.
  template <class RowOf>
  void add_disks(std::string_view name, RowOf row_of) {
    add_rows(name, [row_of](const DiskSource& source, std::size_t i) { return row_of(source.disk(i)); });
  }

  std::vector<GsdChunkPlan> take() { return std::move(chunks_); }

 private:
  GsdChunkPlan& add(std::string_view name, Type type, std::uint64_t rows, std::size_t columns) {
    const auto id = std::find(gsd_names().begin(), gsd_names().end(), name) - gsd_names().begin();
    chunks_.emplace_back().entry = {head_.index, rows, 0, std::uint32_t(columns), std::uint16_t(id), type};
    return chunks_.back();
  }

  const FrameHead& head_;
  std::vector<GsdChunkPlan> chunks_;
};

// A row per type, each padded with zero bytes.
void add_types(ChunkList& chunks, const FrameHead& head) {
  std::vector<std::string> names(std::max<std::size_t>(head.kinds.size(), 1), head.unnamed());
  std::size_t width = names[0].size() + 1;
  for (const auto& [kind, id] : head.kinds) {
    if (!kind.empty()) names[id] = kind;
    width = std::max(width, kind.size() + 1);
  }
  std::string bytes;
  for (const std::string& name : names) bytes += name + std::string(width - name.size(), '\0');
  chunks.add_bytes("particles/types", Type::i8, width, std::move(bytes));
  chunks.add_rows("particles/typeid", [&head](const DiskSource& source, std::size_t i) {
    return std::array{head.kinds.at(source.appearance(i).kind)};
  });
}

void add_spins(ChunkList& chunks, double inertia) {
  chunks.add_disks("particles/moment_inertia", [=](const DiskState& it) {
    return gsd::to_floats(gsd::Rotation::of(it.spin, inertia, it.mass, it.radius).moments);
  });
  chunks.add_disks("particles/angmom", [=](const DiskState& it) {
    return gsd::to_floats(gsd::Rotation::of(it.spin, inertia, it.mass, it.radius).momentum);
  });
  chunks.add_disks(gsd::exact_spin, [](const DiskState& it) {
    return std::array{it.spin.x, it.spin.y, it.spin.z};
  });
}

// The gsd package reads a log into one array, so the length must not change with the digits of a moving wall.
// Spaces make up for what each number lacks of the longest.
std::string padded(std::string json) {
  constexpr std::size_t longest_number = 24;
  std::size_t spaces = 0;
  for (std::size_t at = 0; (at = json.find_first_of("-0123456789", at)) != std::string::npos;) {
    const std::size_t end = json.find_first_not_of("-0123456789.e+", at);
    spaces += longest_number - std::min(end - at, longest_number);
    at = end;
  }
  return json.append(spaces, ' ');
}

}  // namespace

const std::vector<std::string_view>& gsd_names() {
  static const std::vector<std::string_view> names{"configuration/step", "configuration/dimensions",
                                                   "configuration/box",  "particles/N",
                                                   "particles/types",    "particles/typeid",
                                                   "particles/mass",     "particles/diameter",
                                                   "particles/position", "particles/velocity",
                                                   "particles/image",    gsd::exact_position,
                                                   gsd::exact_velocity,  gsd::exact_radius,
                                                   gsd::exact_mass,      gsd::disk_number,
                                                   gsd::frame_time,      gsd::frame_scene,
                                                   gsd::disk_color,      "particles/moment_inertia",
                                                   "particles/angmom",   gsd::exact_spin};
  return names;
}

std::vector<GsdChunkPlan> gsd_chunks(const FrameHead& head) {
  const Bounds box = head.bounds();
  const Vec2 center = (box.min + box.max) / 2;
  const std::array<float, 6> cell{to_float(box.max.x - box.min.x), to_float(box.max.y - box.min.y)};

  ChunkList chunks(head);
  chunks.add_values("configuration/step", std::array{head.step});
  chunks.add_values("configuration/dimensions", std::array{std::uint8_t{2}});
  chunks.add_values("configuration/box", cell);
  chunks.add_values("particles/N", std::array{std::uint32_t(head.disks)});
  add_types(chunks, head);
  chunks.add_disks("particles/mass", [](const DiskState& it) { return std::array{to_float(it.mass)}; });
  chunks.add_disks("particles/diameter",
                   [](const DiskState& it) { return std::array{to_float(2 * it.radius)}; });
  // HOOMD's box does not include its upper edges.
  const std::array<float, 2> top{std::nextafter(cell[0] / 2, 0.0F), std::nextafter(cell[1] / 2, 0.0F)};
  chunks.add_disks("particles/position", [center, top](const DiskState& it) {
    const Vec2 place = it.position - center;
    return std::array{std::min(to_float(place.x), top[0]), std::min(to_float(place.y), top[1]), 0.0F};
  });
  chunks.add_disks("particles/velocity", [](const DiskState& it) {
    return std::array{to_float(it.velocity.x), to_float(it.velocity.y), 0.0F};
  });
  if (head.periodic()) {
    chunks.add_disks("particles/image", [](const DiskState& it) {
      return std::array{it.crossings[0], it.crossings[1], 0};
    });
  }
  chunks.add_disks(gsd::exact_position, [](const DiskState& it) {
    return std::array{it.position.x, it.position.y};
  });
  chunks.add_disks(gsd::exact_velocity, [](const DiskState& it) {
    return std::array{it.velocity.x, it.velocity.y};
  });
  chunks.add_disks(gsd::exact_radius, [](const DiskState& it) { return std::array{it.radius}; });
  chunks.add_disks(gsd::exact_mass, [](const DiskState& it) { return std::array{it.mass}; });
  chunks.add_disks(gsd::disk_number, [](const DiskState& it) { return std::array{it.number}; });
  chunks.add_values(gsd::frame_time, std::array{head.time.value_or(std::nan(""))});
  chunks.add_bytes(gsd::frame_scene, Type::u8, 1, padded(head.annotation(true)));
  if (head.has_colors) {
    chunks.add_rows(gsd::disk_color, [](const DiskSource& source, std::size_t i) {
      return gsd::to_floats(shares_of(source.appearance(i).color));
    });
  }
  if (head.has_spins) add_spins(chunks, inertia_of(head.surroundings));
  return chunks.take();
}

}  // namespace carom
