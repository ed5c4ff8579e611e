// GSD files with the HOOMD schema. A chunk that a frame lacks is that of frame 0, or else has its default.
#include <cmath>

#include "base/json_value.hpp"
#include "base/tolerances.hpp"
#include "base/words.hpp"
#include "formats/frames/inertia.hpp"
#include "formats/frames/writing.hpp"
#include "formats/gsd/gsd_file.hpp"
#include "formats/gsd/gsd_rotation.hpp"
#include "scene/spin.hpp"

namespace carom {
namespace {

using Chunk = std::optional<GsdChunk>;
constexpr std::size_t longest_type_name = 1024;  // every disk gets a copy

// The double that carom logged, unless another program has changed the schema's float since.
double refined(double stored, const Chunk& exact, std::size_t row, std::size_t column, double offset = 0,
               double scale = 1, double period = 0) {
  if (!exact) return stored * scale + offset;
  const double value = exact->at(row, column);
  const double expected = (value - offset) / scale;
  const bool same = gsd::to_float(expected) == stored ||
                    std::abs(expected - stored) <= tolerance::single_precision_place * period ||
                    expected == stored;
  return same ? value : stored * scale + offset;
}

class GsdFrame {
 public:
  GsdFrame(const Input& input, const GsdFile& file, std::size_t index)
      : input_(input), file_(file), index_(index), count_(count_in(index)) {}

  FileFrame read(bool with_notes) {
    if (const Chunk text = find(gsd::frame_scene)) {
      annotation_ = read_annotation(input_, 0, text->bytes.substr(0, text->bytes.find('\0')));
      frame_.scene = annotation_->surroundings;
      frame_.ages = annotation_->ages;
    }
    read_box(with_notes);
    if (const Chunk time = find(gsd::frame_time); time && time->rows == 1) frame_.time = time->at(0);
    if (const Chunk step = find("configuration/step");
        step && step->rows == 1 && step->type == gsd::Type::u64) {
      frame_.step = std::uint64_t(std::min(step->at(0), 0x1p63));
    }
    read_motion();
    read_types(with_notes);
    read_rotation();
    if (with_notes) note_topology();
    return std::move(frame_);
  }

 private:
  [[noreturn]] void refuse(const Message& message) const {
    input_.refuse({"in_frame", "frame {}: {cause}", index_, message});
  }

  [[nodiscard]] Chunk find(std::string_view name) const {
    const Chunk own = file_.find(index_, name);
    return own ? own : file_.find(0, name);
  }

  [[nodiscard]] std::size_t count_in(std::size_t index) const {
    Chunk chunk = file_.find(index, "particles/N");
    if (!chunk) chunk = file_.find(0, "particles/N");
    const double count = chunk && chunk->rows > 0 ? chunk->at(0) : 0;
    if (!(count >= 0 && count < 0x1p63)) refuse({"gsd_bad_count", "particles/N is not a count."});
    check_count(input_, 0, std::uint64_t(count));
    return std::size_t(count);
  }

  [[nodiscard]] Chunk per_disk(std::string_view name, std::size_t columns) const {
    const Chunk chunk = count_ == count_in(0) ? find(name) : file_.find(index_, name);
    if (!chunk || (chunk->rows == count_ && chunk->columns == columns)) return chunk;
    if (name.starts_with("log/")) return std::nullopt;  // left behind by a program that dropped particles
    refuse({"gsd_chunk_shape", "{} is {} by {}, but should be {} by {}.", name, chunk->rows, chunk->columns,
            count_, columns});
  }

  // Whether the box is still the one that carom made up for the disks that it logged.
  [[nodiscard]] bool stands_for_open_plane() const {
    const Chunk position = find(gsd::exact_position);
    const Chunk radius = find(gsd::exact_radius);
    if (!position || !radius || position->columns != 2 || position->rows != radius->rows) return false;
    for (int axis = 0; axis < 2; ++axis) {
      double reach = 0;
      for (std::size_t i = 0; i < radius->rows; ++i) {
        reach = std::max(reach, std::abs(position->at(i, axis)) + radius->at(i));
      }
      if (gsd::to_float(2 * open_half_width(reach)) != size_[axis]) return false;
    }
    return true;
  }

  void read_box(bool with_notes) {
    std::array<double, 6> cell{1, 1, 1, 0, 0, 0};  // three lengths, then the tilts xy, xz and yz
    if (const Chunk chunk = find("configuration/box")) {
      if (chunk->rows * chunk->columns != cell.size())
        refuse({"gsd_bad_box", "configuration/box must have 6 numbers."});
      for (std::size_t i = 0; i < cell.size(); ++i) cell[i] = chunk->at(0, i);
    }
    if (cell[3] != 0)
      refuse({"gsd_tilted_box", "the box is tilted by {}, but carom's is a rectangle.", cell[3]});
    size_ = {cell[0], cell[1]};
    std::optional<Box>& box = frame_.scene.box;
    if (annotation_ && !box && stands_for_open_plane()) return;
    if (box && box->bounds) {
      center_ = (box->bounds->min + box->bounds->max) / 2;
      const Vec2 exact = box->bounds->max - box->bounds->min;
      if (gsd::to_float(exact.x) == size_.x && gsd::to_float(exact.y) == size_.y) return;
    }
    if (!box) {
      box.emplace().periodic = {true, true};
      if (with_notes && !input_.options.periodic) {
        input_.note({"gsd_periodic", "the box is periodic, as in HOOMD. For walls, pass {@periodic none}."});
      }
    }
    box->bounds = Bounds{center_ - size_ / 2, center_ + size_ / 2};
  }

  void read_motion() {
    const Chunk position = per_disk("particles/position", 3);
    if (!position && count_ > 1)
      refuse({"gsd_no_positions", "it has {} particles, but no positions.", count_});
    const Chunk velocity = per_disk("particles/velocity", 3);
    const Chunk mass = per_disk("particles/mass", 1);
    const Chunk image = per_disk("particles/image", 3);
    const Chunk exact_position = per_disk(gsd::exact_position, 2);
    const Chunk exact_velocity = per_disk(gsd::exact_velocity, 2);
    const Chunk exact_mass = per_disk(gsd::exact_mass, 1);
    const Chunk number = per_disk(gsd::disk_number, 1);
    frame_.has_velocities = velocity || exact_velocity;
    frame_.scene.disks.resize(count_);
    Flatness flatness;
    for (std::size_t i = 0; i < count_; ++i) {
      Disk& disk = frame_.scene.disks[i];
      flatness.add(0, position ? position->at(i, 2) : 0, velocity ? velocity->at(i, 2) : 0);
      for (int axis = 0; axis < 2; ++axis) {
        disk.position[axis] = refined(position ? position->at(i, axis) : 0, exact_position, i, axis,
                                      center_[axis], 1, size_[axis]);
        disk.velocity[axis] = refined(velocity ? velocity->at(i, axis) : 0, exact_velocity, i, axis);
      }
      if (mass || exact_mass) disk.mass = refined(mass ? mass->at(i) : 1, exact_mass, i, 0);
      if (image) frame_.crossings.push_back(crossings_of({image->at(i, 0), image->at(i, 1)}));
      if (number && number->type == gsd::Type::u32) frame_.numbers.push_back(std::uint32_t(number->at(i)));
    }
    flatness.check(input_, frame_);
  }

  // After the masses and the radii.
  void read_rotation() {
    const Chunk moments = per_disk("particles/moment_inertia", 3);
    const Chunk momentum = per_disk("particles/angmom", 4);
    const Chunk orientation = per_disk("particles/orientation", 4);
    const Chunk exact_spin = per_disk(gsd::exact_spin, 3);
    const Chunk exact_mass = per_disk(gsd::exact_mass, 1);
    const Chunk exact_radius = per_disk(gsd::exact_radius, 1);
    frame_.has_spins = momentum || exact_spin;
    if (!moments && !frame_.has_spins) return;
    const double stored_inertia = inertia_of(frame_.scene);
    for (std::size_t i = 0; i < count_; ++i) {
      Disk& disk = frame_.scene.disks[i];
      gsd::Rotation rotation;
      const auto read_row = [i](const Chunk& chunk, auto& row) {
        for (std::size_t column = 0; chunk && column < row.size(); ++column)
          row[column] = chunk->at(i, column);
      };
      read_row(moments, rotation.moments);
      read_row(momentum, rotation.momentum);
      read_row(orientation, rotation.orientation);
      disk.spin = rotation.spin();
      // A size or a mass that the file does not have is the user's.
      double inertia =
          inertia_share(rotation.moment_about_z(), disk.mass.value_or(input_.options.mass.value_or(1)),
                        frame_has_sizes_ ? disk.radius : input_.options.radius.value_or(disk.radius));
      if (exact_spin && exact_mass && exact_radius) {
        const Spin spin{exact_spin->at(i, 0), exact_spin->at(i, 1), exact_spin->at(i, 2)};
        const auto written = gsd::Rotation::of(spin, stored_inertia, exact_mass->at(i), exact_radius->at(i));
        if (gsd::to_floats(rotation.moments) == gsd::to_floats(written.moments)) {
          inertia = exact_mass->at(i) == infinite_mass || disk.radius == 0 ? 0 : stored_inertia;
          if (gsd::to_floats(rotation.momentum) == gsd::to_floats(written.momentum) &&
              rotation.orientation == written.orientation)
            disk.spin = spin;
        }
      }
      frame_.inertias.push_back(inertia);
    }
  }

  // HOOMD keeps the forces of these in its script, so the file does not say what they do.
  void note_topology() const {
    std::string names;
    for (const std::string group : {"bonds", "constraints", "angles", "dihedrals", "impropers", "pairs"}) {
      const Chunk count = find(group + "/N");
      if (count && count->rows > 0 && count->at(0) > 0) names += ", " + group;
    }
    const Chunk body = per_disk("particles/body", 1);
    for (std::size_t i = 0; body && i < count_; ++i) {
      if (body->at(i) < 0 || body->at(i) == UINT32_MAX) continue;
      names += ", particles/body";
      break;
    }
    if (!names.empty()) input_.note(bonds_left_out(names.substr(2)));
  }

  // HOOMD's Monte Carlo keeps the sizes here, as {"type": "Sphere", "diameter": 1} for each type.
  [[nodiscard]] std::optional<double> shape_diameter(std::string_view json) const {
    JsonValue shape;
    try {
      shape = parse_json(json);
    } catch (const JsonSyntaxError&) {
      refuse({"gsd_bad_shapes", "particles/type_shapes is not JSON."});
    }
    const JsonValue* type = shape.find("type");
    if (type != nullptr && type->text != "Sphere") {
      refuse(
          {"gsd_not_disks", "its particles have the shape {}, but carom's are disks.", excerpt(type->text)});
    }
    const JsonValue* diameter = shape.find("diameter");
    if (diameter == nullptr || diameter->type != JsonValue::Type::number) return std::nullopt;
    return diameter->number;
  }

  void read_types(bool with_notes) {
    const Chunk types = find("particles/types");
    const Chunk shapes = find("particles/type_shapes");
    const Chunk type_id = per_disk("particles/typeid", 1);
    const Chunk diameter = per_disk("particles/diameter", 1);
    const Chunk exact_radius = per_disk(gsd::exact_radius, 1);
    const Chunk color = per_disk(gsd::disk_color, 3);
    if (types && types->columns > longest_type_name)
      refuse({"gsd_long_type_name", "a type's name is too long."});
    std::vector<std::optional<double>> diameters;
    for (std::size_t type = 0; shapes && !input_.options.radius && type < shapes->rows; ++type) {
      diameters.push_back(shape_diameter(shapes->text(type)));
    }
    bool by_default = false;
    for (std::size_t i = 0; i < count_; ++i) {
      Disk& disk = frame_.scene.disks[i];
      const double id = type_id ? type_id->at(i) : 0;
      if (!(id >= 0 && id < (types ? double(types->rows) : 0x1p32))) {
        refuse(
            {"gsd_unnamed_type", "particle {} has the type {}, which particles/types does not name.", i, id});
      }
      const auto type = std::size_t(id);
      std::string& kind = disk.appearance.kind;
      kind = types ? std::string(types->text(type)) : type > 0 ? std::to_string(type) : "";
      if (annotation_ && kind == annotation_->unnamed) kind.clear();
      if (!is_utf8(kind)) refuse({"gsd_type_not_utf8", "a type's name is not UTF-8 text."});
      const bool has_shape = type < diameters.size() && diameters[type];
      const double across = diameter ? diameter->at(i) : has_shape ? diameters[type].value_or(1) : 1;
      by_default = by_default || (!diameter && !has_shape);
      disk.radius = refined(across, exact_radius, i, 0, 0, 0.5);
      if (color) disk.appearance.color = color_of_shares(color->at(i, 0), color->at(i, 1), color->at(i, 2));
    }
    frame_has_sizes_ = !by_default;
    if (by_default && with_notes && !exact_radius && !input_.options.radius) {
      input_.note({"gsd_no_diameter",
                   "no diameter is stored, which in GSD means 1. For another size, pass {@radius R}."});
    }
  }

  const Input& input_;
  const GsdFile& file_;
  std::size_t index_;
  std::size_t count_;
  std::optional<Annotation> annotation_;
  Vec2 size_;
  Vec2 center_;
  bool frame_has_sizes_ = false;
  FileFrame frame_;
};

class GsdReader : public FrameReader {
 public:
  explicit GsdReader(const Input& input) : FrameReader(input), file_(input) {}

  bool find_frame(std::size_t index) override { return index < file_.frames(); }
  FileFrame read(std::size_t index, bool with_notes) override {
    return GsdFrame(input_, file_, index).read(with_notes);
  }

 private:
  GsdFile file_;
};

}  // namespace

std::unique_ptr<FrameReader> gsd_reader(const Input& input) { return std::make_unique<GsdReader>(input); }

}  // namespace carom
