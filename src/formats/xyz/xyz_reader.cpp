// Extended XYZ: each frame is the number of particles, a line of keys, and a line per particle.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/escaping.hpp"
#include "base/tolerances.hpp"
#include "formats/frames/counted_frames.hpp"
#include "formats/xyz/xyz_header.hpp"

namespace carom {
namespace {

// Whether another program that rewrote the file, with eight decimals as ASE does, left a value alone.
bool agree(double a, double b, double scale = 1) {
  return a == b || (std::isfinite(a - b) &&
                    std::abs(a - b) <= tolerance::eight_decimals * (scale + std::abs(a) + std::abs(b)));
}

// A particle's line, in words.
struct XyzRow {
  const Lines& line;
  const std::vector<std::string_view>& words;

  // 0 for a component that the property lacks.
  [[nodiscard]] double number(XyzHeader::Place place, std::string_view what,
                              std::size_t component = 0) const {
    return component < place.width ? line.number_in(words[place.first + component], what) : 0;
  }
  [[nodiscard]] Vec2 vector(XyzHeader::Place place, std::string_view what) const {
    return {number(place, what, 0), number(place, what, 1)};
  }
};

// A disk's mass and velocity, which carom writes twice: as mass and velo for OVITO, and as masses and momenta
// for ASE. Either program changes its own pair and carries the other along, stale.
struct XyzMotion {
  std::optional<double> mass;
  Vec2 velocity;
  double vz = 0;
  bool by_ase = false;    // which wrote the line
  bool disputed = false;  // the pairs differ
};

// ASE alone gives every real number eight decimals, a z of 0 too.
bool written_by_ase(const XyzHeader& header, const XyzRow& row) {
  const XyzHeader::Place place = header.position.value_or(XyzHeader::Place());
  const auto first = row.words.begin() + std::ptrdiff_t(place.first);
  return place.width == 3 && std::all_of(first, first + 3, [](std::string_view word) {
           return word.size() > 9 && word[word.size() - 9] == '.';
         });
}

std::optional<double> read_mass(const XyzHeader& header, const XyzRow& row, XyzHeader::Column column,
                                bool by_ase) {
  if (!column) return std::nullopt;
  const double mass = row.number(*column, "the mass");
  if (!by_ase || !header.exact_mass) return mass;
  const double exact = row.number(*header.exact_mass, "the mass");
  return agree(mass, exact) ? exact : mass;
}

XyzMotion read_xyz_motion(const XyzHeader& header, const XyzRow& row, const ReadOptions& options) {
  XyzMotion motion;
  motion.by_ase = written_by_ase(header, row);
  const std::optional<double> mass = read_mass(header, row, header.mass, motion.by_ase);
  const std::optional<double> masses = read_mass(header, row, header.masses, motion.by_ase);
  motion.disputed = mass && masses && !agree(*mass, *masses, motion.by_ase ? 1 : 0);
  motion.mass = masses && (motion.by_ase || !mass) ? masses : mass;
  if (motion.mass == 0.0 && motion.by_ase && !options.mass) {
    row.line.refuse(
        {"xyz_mass_rounded_away", "the mass is 0 to the eight decimals that ASE writes. Pass {@mass M}."});
  }
  if (header.velocity) {
    motion.velocity = row.vector(*header.velocity, "a velocity");
    motion.vz = row.number(*header.velocity, "a velocity", 2);
  }

  std::optional<double> moved = masses ? masses : mass;  // the mass that goes with the momentum
  if (!header.momentum || moved == infinite_mass) return motion;
  if (moved == 0.0) moved.reset();
  const bool momenta_win = motion.by_ase || !header.velocity;
  if (!moved && header.velocity && (motion.mass || !momenta_win)) return motion;
  if (!moved && !options.mass && header.species && row.words[header.species->first] != "X") {
    row.line.refuse({"xyz_momenta_without_masses",
                     "the file has momenta but no masses, so the velocities are unknown. Pass {@mass M}."});
  }
  const double m = moved.value_or(options.mass.value_or(1));
  const Vec2 momentum = row.vector(*header.momentum, "a momentum");
  const double scale = motion.by_ase ? 1 + m + length(motion.velocity) : 0;
  const bool same = header.velocity && agree(momentum.x, m * motion.velocity.x, scale) &&
                    agree(momentum.y, m * motion.velocity.y, scale);
  motion.disputed = motion.disputed || (header.velocity && !same);
  if (momenta_win && !same) motion.velocity = momentum / m;
  if (momenta_win && motion.vz == 0) motion.vz = row.number(*header.momentum, "a momentum", 2) / m;
  return motion;
}

// The annotation has the box's exact corners, but the Lattice is what other programs change.
Scene surroundings_of(const XyzHeader& header) {
  Scene scene = header.annotation ? header.annotation->surroundings : Scene();
  if (!header.box || !header.box->bounds) return scene;
  Box& box = scene.box ? *scene.box : scene.box.emplace();
  const Vec2 size = header.box->bounds->max - header.box->bounds->min;
  const Vec2 stored = box.bounds ? box.bounds->max - box.bounds->min : Vec2{};
  const Vec2 shift = box.bounds && header.has_origin ? header.box->bounds->min - box.bounds->min : Vec2{};
  if (!box.bounds || !agree(size.x, stored.x, 0) || !agree(size.y, stored.y, 0) ||
      !agree(box.bounds->min.x + shift.x, box.bounds->min.x, size.x) ||
      !agree(box.bounds->min.y + shift.y, box.bounds->min.y, size.y)) {
    box.bounds = header.box->bounds;
  }
  box.periodic = header.box->periodic;
  return scene;
}

class XyzReader : public CountedFrames {
 public:
  using CountedFrames::CountedFrames;

  FileFrame read(std::size_t index, bool with_notes) override {
    Lines lines = starts_[index].header;
    XyzHeader header = read_xyz_header(input_, lines);
    if (with_notes) note_assumptions(header, lines.number());

    FileFrame frame;
    frame.scene = surroundings_of(header);
    if (header.annotation) frame.ages = header.annotation->ages;
    frame.time = header.time;
    frame.has_spins = header.spin.has_value();
    frame.has_radii = header.radius || header.diameter;
    frame.has_velocities = header.velocity || header.momentum;
    frame.tells_surroundings = header.annotation || header.box;
    Flatness flatness;
    while (frame.lines.size() < starts_[index].count && lines.next_filled()) {
      lines.split(words_);
      if (header.plain && frame.lines.empty() && words_.size() == 3) {  // a name, x and y
        header.position = XyzHeader::Place{1, 2};
        header.columns = 3;
      }
      if (words_.size() < header.columns || (words_.size() > header.columns && !header.plain))
        lines.refuse_width(words_.size(), header.columns);
      read_row(header, {lines, words_}, flatness, frame);
    }
    flatness.check(input_, frame);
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

  void read_row(const XyzHeader& header, const XyzRow& row, Flatness& flatness, FileFrame& frame) {
    const std::size_t line = row.line.number();
    const XyzHeader::Place position = header.position.value_or(XyzHeader::Place());
    Disk disk;
    disk.position = row.vector(position, "a coordinate");
    if (header.diameter) disk.radius = row.number(*header.diameter, "the diameter") / 2;
    if (header.radius) disk.radius = row.number(*header.radius, "the radius");
    const XyzMotion motion = read_xyz_motion(header, row, input_.options);
    disk.mass = motion.mass;
    disk.velocity = motion.velocity;
    if (const auto at = header.spin)
      disk.spin = {row.number(*at, "a spin", 0), row.number(*at, "a spin", 1), row.number(*at, "a spin", 2)};
    if (motion.disputed && !std::exchange(noted_dispute_, true)) {
      input_.note(
          line,
          motion.by_ase
              ? Message{"xyz_edited_in_ase",
                        "ASE wrote this, so its momenta and masses overrule velo and mass, which differ."}
              : Message{"xyz_edited_elsewhere",
                        "velo and mass overrule ASE's momenta and masses, which differ."});
    }
    flatness.add(line, row.number(position, "a coordinate", 2), motion.vz);

    std::string kind;
    if (header.species && words_[header.species->first] != "X") kind = words_[header.species->first];
    if (header.kind) kind = words_[header.kind->first];
    if (header.kind && header.annotation) kind = percent_decoded(kind);
    if (header.annotation && kind == header.annotation->unnamed) kind.clear();
    disk.appearance.kind = kind_of(input_, line, kind);
    if (const auto at = header.color) {
      disk.appearance.color =
          color_of_shares(row.number(*at, "red", 0), row.number(*at, "green", 1), row.number(*at, "blue", 2));
    }
    if (const auto id = header.number ? to_count(words_[header.number->first]) : std::nullopt;
        id && *id <= UINT32_MAX) {
      frame.numbers.push_back(std::uint32_t(*id));
    }
    if (header.image) frame.crossings.push_back(crossings_of(row.vector(*header.image, "a periodic image")));
    frame.scene.disks.push_back(std::move(disk));
    frame.lines.push_back(line);
  }

  std::vector<std::string_view> words_;
  bool noted_dispute_ = false;
};

}  // namespace

std::unique_ptr<FrameReader> xyz_reader(const Input& input) { return std::make_unique<XyzReader>(input); }

}  // namespace carom
