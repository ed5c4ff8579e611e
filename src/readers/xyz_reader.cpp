// Extended XYZ: each frame is the number of particles, a line of keys, and a line per particle.
#include <cmath>

#include "readers/xyz_header.hpp"

namespace carom {
namespace {

// Whether another program that rewrote the file, with eight decimals as ASE does, left a value alone.
bool agree(double a, double b, double scale = 1) {
  return a == b || std::abs(a - b) <= 1e-8 * (scale + std::abs(a) + std::abs(b));
}

// The annotation has the box's exact corners, but the Lattice is what other programs change.
Scene surroundings_of(const XyzHeader& header) {
  Scene scene = header.annotation ? header.annotation->surroundings : Scene();
  if (!header.box || !header.box->bounds) return scene;
  Box& box = scene.box ? *scene.box : scene.box.emplace();
  const Vec2 size = header.box->bounds->max - header.box->bounds->min;
  const Vec2 stored = box.bounds ? box.bounds->max - box.bounds->min : Vec2{};
  if (!box.bounds || !agree(size.x, stored.x, 0) || !agree(size.y, stored.y, 0))
    box.bounds = header.box->bounds;
  box.periodic = header.box->periodic;
  return scene;
}

class XyzReader : public FrameReader {
 public:
  explicit XyzReader(const Input& input) : input_(input), scan_(input) {}

  bool find_next() override {
    if (!scan_.next_filled()) return false;
    const Lines start = scan_;
    const std::optional<std::uint64_t> count = to_count(trimmed(scan_.text()));
    if (!count) {
      scan_.refuse(
          {"xyz_no_count", "a frame starts with the number of particles, not {}.", excerpt(scan_.text())});
    }
    check_count(input_, scan_.number(), *count);
    const bool has_header = scan_.next();
    const bool ours = has_header && scan_.text().find(", 'disks': ") != std::string_view::npos;
    std::uint64_t found = 0;
    while (found < *count && scan_.next_filled()) ++found;
    if (has_header && found == *count && (scan_.ended() || !(ours || ours_))) {
      ours_ = ours;
      starts_.push_back({start, *count});
      return true;
    }
    if (starts_.empty()) {
      scan_.refuse(
          {"xyz_cut_short", "the file is cut short: line {} promises {} particles.", start.number(), *count});
    }
    input_.note(start.number(), {"last_frame_cut", "the last frame is cut short, and is left out."});
    return false;
  }

  FileFrame read(std::size_t index) override {
    Lines lines = starts_[index].line;
    lines.next();
    const XyzHeader header = read_xyz_header(input_, lines);
    if (!std::exchange(noted_, true)) note_assumptions(header, lines.number());

    FileFrame frame;
    frame.scene = surroundings_of(header);
    frame.time = header.time;
    frame.has_radii = header.radius || header.diameter;
    frame.has_velocities = header.velocity || header.momentum;
    frame.tells_surroundings = header.annotation || header.box;
    Flatness flatness;
    while (frame.lines.size() < starts_[index].count && lines.next_filled()) {
      lines.split(words_);
      if (words_.size() < header.columns || (words_.size() > header.columns && !header.plain)) {
        lines.refuse(
            {"xyz_line_width", "the line has {} columns, but needs {}.", words_.size(), header.columns});
      }
      read_row(header, lines, flatness, frame);
    }
    if (frame.numbers.size() != frame.lines.size()) frame.numbers = {};
    return frame;
  }

 private:
  void note_assumptions(const XyzHeader& header, std::size_t line) const {
    if (!header.ignored.empty())
      input_.note(line, {"unused_properties", "these properties are not used: {}.", header.ignored});
    if (header.periodic_by_default && !input_.options.periodic) {
      input_.note(line, {"xyz_periodic",
                         "there is no pbc, so the box is periodic. For walls, pass {@periodic none}."});
    }
  }

  void read_row(const XyzHeader& header, const Lines& lines, Flatness& flatness, FileFrame& frame) {
    const auto number = [&](std::size_t column, std::string_view what) {
      return lines.number_in(words_[column], what);
    };
    const auto vector = [&](std::size_t column, std::string_view what) {
      return Vec2{number(column, what), number(column + 1, what)};
    };
    const std::string_view species = header.species ? words_[*header.species] : "X";
    Disk disk;
    disk.position = vector(header.position.value_or(0), "a coordinate");
    if (header.diameter) disk.radius = number(*header.diameter, "the diameter") / 2;
    if (header.radius) disk.radius = number(*header.radius, "the radius");
    if (const auto column = header.masses ? header.masses : header.mass)
      disk.mass = number(*column, "the mass");

    double vz = header.velocity ? number(*header.velocity + 2, "a velocity") : 0;
    if (header.velocity) disk.velocity = vector(*header.velocity, "a velocity");
    if (header.momentum && disk.mass != infinite_mass) {
      if (!disk.mass && !input_.options.mass && species != "X") {
        lines.refuse({"xyz_momenta_without_masses",
                      "the file has momenta but no masses, so the velocities are unknown. Pass {@mass M}."});
      }
      // ASE changes the momenta and carries the velocities along as they were.
      const double mass = disk.mass.value_or(input_.options.mass.value_or(1));
      const Vec2 momentum = vector(*header.momentum, "a momentum");
      const double scale = 1 + mass + length(disk.velocity);
      if (!header.velocity || !agree(momentum.x, mass * disk.velocity.x, scale) ||
          !agree(momentum.y, mass * disk.velocity.y, scale)) {
        disk.velocity = momentum / mass;
      }
      if (vz == 0) vz = number(*header.momentum + 2, "a momentum") / mass;
    }
    flatness.check(input_, lines.number(), frame.lines.size(),
                   number(header.position.value_or(0) + 2, "a coordinate"), vz);

    std::string& kind = disk.appearance.kind;
    if (!header.kind && species != "X") kind = species;
    if (header.kind) kind = header.annotation ? percent_decoded(words_[*header.kind]) : words_[*header.kind];
    if (header.annotation && kind == header.annotation->unnamed) kind.clear();
    if (!is_utf8(kind))
      lines.refuse({"xyz_name_not_utf8", "the name is not UTF-8 text. Save the file as UTF-8."});
    if (const auto at = header.color) {
      disk.appearance.color =
          color_of_shares(number(*at, "red"), number(*at + 1, "green"), number(*at + 2, "blue"));
    }
    if (const auto id = header.number ? to_count(words_[*header.number]) : std::nullopt;
        id && *id <= UINT32_MAX) {
      frame.numbers.push_back(std::uint32_t(*id));
    }
    if (header.image) frame.crossings.push_back(crossings_of(vector(*header.image, "a periodic image")));
    frame.scene.disks.push_back(std::move(disk));
    frame.lines.push_back(lines.number());
  }

  struct FrameStart {
    Lines line;
    std::uint64_t count;
  };

  const Input& input_;
  Lines scan_;
  std::vector<FrameStart> starts_;
  std::vector<std::string_view> words_;
  bool ours_ = false;  // a trajectory of carom's, in which a line without an end was cut
  bool noted_ = false;
};

}  // namespace

std::unique_ptr<FrameReader> xyz_reader(const Input& input) { return std::make_unique<XyzReader>(input); }

}  // namespace carom
