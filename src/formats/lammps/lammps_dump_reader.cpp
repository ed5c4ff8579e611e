// The text dumps of LAMMPS's styles atom and custom (https://docs.lammps.org/dump.html).
#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "formats/frames/inertia.hpp"
#include "formats/lammps/lammps_atoms.hpp"

namespace carom {
namespace {

// ---- The items of a frame that come before its atoms ----

struct DumpHeader {
  std::optional<double> time;
  std::optional<std::uint64_t> step;
  std::optional<std::uint64_t> atoms;
  std::optional<Bounds> bounds;
  // For x and y, a letter for each face: p is periodic, f fixed, and s or m follows the atoms. Old dumps have
  // none.
  std::array<std::string, 2> boundaries;
  std::vector<std::string_view> columns;
  bool has_caroms_depth = false;  // LAMMPS writes the same bounds of z with 17 digits

  // Whether it has the box and the columns that carom writes, and so holds disks and not LAMMPS's balls.
  [[nodiscard]] bool is_by_carom() const {
    constexpr std::array<std::string_view, 4> first{"id", "type", "radius", "mass"};
    const bool has_spin = contains(columns, "omegaz");
    return has_caroms_depth && columns.size() >= 10 &&
           std::equal(first.begin(), first.end(), columns.begin()) &&
           columns[4] == (has_spin ? "omegax" : "x");
  }
};

using Words = std::vector<std::string_view>;

// No line of a header is a file's last, so one without an end was cut.
bool next_words(Lines& lines, Words& words) {
  if (!lines.next_filled() || !lines.ended()) return false;
  lines.split(words);
  return true;
}

bool is_boundary(std::string_view word) {
  return word.size() == 2 && word.find_first_not_of("pfsm") == std::string_view::npos;
}

// A line per axis: "low high"; "low high tilt" under "xy xz yz"; or an edge and the origin under
// "abc origin".
bool read_box(Lines& lines, Words words, DumpHeader& header) {
  const std::string_view style = words.size() > 3 ? words[3] : "";
  const std::size_t width = style == "abc" ? 4 : style == "xy" ? 3 : 2;
  const auto flags = std::find_if(words.begin(), words.end(), is_boundary);
  if (words.end() - flags >= 2) header.boundaries = {std::string(flags[0]), std::string(flags[1])};
  Bounds& bounds = header.bounds.emplace();
  for (int axis = 0; axis < 3; ++axis) {
    if (!next_words(lines, words)) return false;
    if (words.size() != width) {
      lines.refuse(
          {"lammps_bounds_width", "the box's line has {} values, but needs {}.", words.size(), width});
    }
    std::array<double, 4> row{};
    for (std::size_t i = 0; i < width; ++i) row[i] = lines.number_in(words[i], "a bound of the box");
    if (width == 4) {
      require_upright(lines, row[axis], std::abs(row[(axis + 1) % 3]) + std::abs(row[(axis + 2) % 3]));
      row = {row[3], row[3] + row[axis]};
    }
    require_upright(lines, std::abs(row[1] - row[0]), row[2]);
    if (axis == 2) {
      header.has_caroms_depth = lines.text() == "-0.5 0.5";
      break;
    }
    bounds.min[axis] = row[0];
    bounds.max[axis] = row[1];
  }
  return true;
}

// From a frame's first line to its ITEM: ATOMS. Nothing if the file ends before that.
std::optional<DumpHeader> read_dump_header(Lines& lines) {
  DumpHeader header;
  Words words;
  if (!lines.ended()) return std::nullopt;
  lines.split(words);
  if (words[0] != "ITEM:") {
    lines.refuse({"lammps_no_item",
                  "a frame starts with ITEM:, not {}. Is the NUMBER OF ATOMS before it right?",
                  excerpt(lines.text())});
  }
  while (true) {
    const std::string_view item = words.size() > 1 && words[0] == "ITEM:" ? words[1] : "";
    if (item == "ATOMS") break;
    if (item == "NUMBER" && words.back() != "ATOMS") {
      lines.refuse({"lammps_not_atoms", "this dump does not list atoms. Write one with dump custom."});
    }
    if (item == "BOX" && !read_box(lines, words, header)) return std::nullopt;
    if (!next_words(lines, words)) return std::nullopt;
    if (item == "TIME") header.time = lines.number_in(words[0], "the time");
    if (item == "TIMESTEP") header.step = to_count(words[0]);
    if (item == "NUMBER") header.atoms = to_count(trimmed(lines.text()));
  }
  if (!header.atoms || !header.bounds) {
    lines.refuse(
        {"lammps_missing_item", "the frame needs a NUMBER OF ATOMS and BOX BOUNDS before its atoms."});
  }
  header.columns.assign(words.begin() + 2, words.end());
  return header;
}

// ---- The atoms ----

using Column = std::optional<std::size_t>;

struct DumpColumns {
  struct Axis {
    Column position, velocity, image;
    bool scaled = false;  // from 0 to 1 across the box
    Column spin, angular_momentum;
  };

  std::array<Axis, 3> axes;
  Column id, kind, radius, diameter, mass, moment;
  std::string ignored;
};

DumpColumns columns_of(const Lines& line, const std::vector<std::string_view>& names) {
  std::vector<bool> known(names.size());
  // The first of the choices that the dump has.
  const auto find = [&](std::initializer_list<std::string> choices) {
    Column found;
    for (const std::string& choice : choices) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (lower_case(names[i]) != choice) continue;
        known[i] = true;
        if (!found) found = i;
      }
    }
    return found;
  };
  DumpColumns columns{{},
                      find({"id"}),
                      find({"typelabel", "type", "element"}),
                      find({"radius"}),
                      find({"diameter"}),
                      find({"mass"}),
                      find({"moment_inertia"}),
                      {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string x(1, "xyz"[axis]);
    const Column position = find({x, x + "s", x + "u", x + "su"});
    if (!position && axis < 2) {
      line.refuse({"lammps_no_positions", "the dump has no positions. It needs x and y, or xs, xu or xsu."});
    }
    const std::string name = position ? lower_case(names[*position]) : "";
    const Column image = find({"i" + x});
    columns.axes[axis] = {position,
                          find({"v" + x}),
                          name.ends_with('u') ? Column() : image,
                          name.find('s') != std::string::npos,
                          find({"omega" + x}),
                          find({"angmom" + x})};
  }
  if (columns.axes[0].velocity.has_value() != columns.axes[1].velocity.has_value()) {
    line.refuse({"lammps_half_a_velocity", "the dump has only one of vx and vy."});
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!known[i]) columns.ignored += (columns.ignored.empty() ? "" : ", ") + excerpt(names[i]);
  }
  return columns;
}

class DumpReader : public FrameReader {
 public:
  explicit DumpReader(const Input& input) : FrameReader(input), scan_(input) {}

  bool find_frame(std::size_t index) override {
    if (!scan_.next_filled()) return false;
    const Lines start = scan_;
    if (const auto header = read_dump_header(scan_); header && pass_atoms(*header)) {
      starts_.push_back(start);
      return true;
    }
    if (index == 0) scan_.refuse({"lammps_cut_short", "the file is cut short within its first frame."});
    note_last_frame_cut(input_, start.number());
    return false;
  }

  FileFrame read(std::size_t index, bool with_notes) override {
    Lines lines = starts_[index];
    const DumpHeader header = read_dump_header(lines).value_or(DumpHeader());
    const DumpColumns columns = columns_of(lines, header.columns);
    if (with_notes && !columns.ignored.empty()) {
      input_.note(lines.number(),
                  {"unused_properties", "these properties are not used: {}.", columns.ignored});
    }
    FileFrame frame;
    frame.time = header.time;
    frame.step = header.step;
    frame.has_radii = columns.radius || columns.diameter;
    frame.has_velocities = columns.axes[0].velocity.has_value();
    frame.has_spins = columns.axes[2].spin || columns.axes[2].angular_momentum;
    Flatness flatness;
    std::vector<std::uint64_t> ids;
    while (frame.lines.size() < header.atoms && lines.next_filled()) {
      lines.split(words_);
      if (words_.size() != header.columns.size()) lines.refuse_width(words_.size(), header.columns.size());
      if (columns.id) ids.push_back(atom_id(lines, words_[*columns.id]));
      read_atom(lines, header, columns, flatness, frame);
    }
    flatness.check(input_, frame);
    sort_atoms(input_, ids, frame);
    enclose(header, with_notes, frame);
    return frame;
  }

 private:
  // False if the file ends among them.
  bool pass_atoms(const DumpHeader& header) {
    const std::uint64_t count = header.atoms.value_or(0);
    check_count(input_, scan_.number(), count);
    for (std::uint64_t found = 0; found < count; ++found) {
      if (!scan_.next_filled()) return false;
      if (scan_.text().starts_with("ITEM:")) {
        scan_.refuse({"lammps_too_few_atoms", "the frame ends after {} of its {} atoms.", found, count});
      }
    }
    if (scan_.ended()) return true;
    scan_.split(words_);
    return words_.size() >= header.columns.size();
  }

  void read_atom(const Lines& line, const DumpHeader& header, const DumpColumns& columns, Flatness& flatness,
                 FileFrame& frame) const {
    const auto number = [&](Column column) {
      return column ? line.number_in(words_[*column], header.columns[*column]) : 0;
    };
    const Bounds bounds = header.bounds.value_or(Bounds());
    const auto& [x, y, z] = columns.axes;
    Disk& disk = frame.scene.disks.emplace_back();
    for (int axis = 0; axis < 2; ++axis) {
      const DumpColumns::Axis& along = columns.axes[axis];
      const double place = number(along.position);
      disk.position[axis] =
          along.scaled ? bounds.min[axis] + place * (bounds.max[axis] - bounds.min[axis]) : place;
      disk.velocity[axis] = number(along.velocity);
    }
    if (frame.has_radii) disk.radius = columns.radius ? number(columns.radius) : number(columns.diameter) / 2;
    if (columns.mass) disk.mass = number(columns.mass);
    if (columns.kind) disk.appearance.kind = kind_of(input_, line.number(), words_[*columns.kind]);
    if (x.image || y.image) frame.crossings.push_back(crossings_of({number(x.image), number(y.image)}));
    flatness.add(line.number(), number(z.position), number(z.velocity));
    frame.lines.push_back(line.number());

    if (!frame.has_spins && !frame.has_radii) return;
    const double mass = disk.mass.value_or(input_.options.mass.value_or(1));
    const double radius = frame.has_radii ? disk.radius : input_.options.radius.value_or(0);
    const double inertia = columns.moment         ? inertia_share(number(columns.moment), mass, radius)
                           : header.is_by_carom() ? 0
                                                  : ball_inertia;
    const auto spin_about = [&](const DumpColumns::Axis& axis) {
      if (axis.spin) return number(axis.spin);
      const double moment = moment_of_inertia(inertia, mass, radius);
      return axis.angular_momentum && moment > 0 ? number(axis.angular_momentum) / moment : 0;
    };
    disk.spin = {spin_about(columns.axes[0]), spin_about(columns.axes[1]), spin_about(columns.axes[2])};
    frame.inertias.push_back(inertia);
  }

  // A face that follows the atoms is no wall. With four of them the plane is open; carom has no box with
  // fewer than four sides, so beside other faces such a one becomes a wall that is clear of the disks.
  void enclose(const DumpHeader& header, bool with_notes, FileFrame& frame) const {
    const std::string faces = header.boundaries[0] + header.boundaries[1];
    if (faces.empty() && with_notes) note_periodic(input_, 0);
    frame.tells_surroundings = faces.empty() || faces.find_first_of("pf") != std::string::npos;
    if (!frame.tells_surroundings) return;
    Box& box = frame.scene.box.emplace();
    box.periodic = {faces.empty() || faces[0] == 'p', faces.empty() || faces[2] == 'p'};
    Bounds& bounds = box.bounds.emplace(header.bounds.value_or(Bounds()));
    if (faces.find_first_of("sm") == std::string::npos) return;
    for (const Disk& disk : frame.scene.disks) {
      const double clearance = 2 * input_.options.radius.value_or(disk.radius);
      for (int face = 0; face < 4; ++face) {
        if (faces[face] != 's' && faces[face] != 'm') continue;
        const int axis = face / 2;
        if (face % 2 == 0) bounds.min[axis] = std::min(bounds.min[axis], disk.position[axis] - clearance);
        if (face % 2 == 1) bounds.max[axis] = std::max(bounds.max[axis], disk.position[axis] + clearance);
      }
    }
    if (with_notes && !input_.options.box) {
      input_.note({"lammps_shrink_wrapped",
                   "a shrink-wrapped side of the box becomes a wall, clear of the disks. To place it, pass "
                   "{@box X0,Y0,X1,Y1}."});
    }
  }

  Lines scan_;
  std::vector<Lines> starts_;
  std::vector<std::string_view> words_;
};

}  // namespace

std::unique_ptr<FrameReader> lammps_dump_reader(const Input& input) {
  return std::make_unique<DumpReader>(input);
}

}  // namespace carom
