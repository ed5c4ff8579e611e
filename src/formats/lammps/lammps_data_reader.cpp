// LAMMPS's data files (https://docs.lammps.org/read_data.html): a title, a header, and sections in any order.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/any_of.hpp"
#include "formats/frames/inertia.hpp"
#include "formats/lammps/lammps_atoms.hpp"
#include "formats/lammps/lammps_styles.hpp"

namespace carom {
namespace {

class DataReader : public FrameReader {
 public:
  using FrameReader::FrameReader;

  FileFrame read(std::size_t /*index*/, bool /*with_notes*/) override {
    FileFrame frame;
    Lines lines(input_);
    lines.next();  // the title
    read_header(lines, frame);
    find_sections(lines);
    std::map<std::string_view, std::string_view> labels;
    for_rows("Atom Type Labels", [&](const Lines&) { labels[words_[0]] = words_.back(); });
    const auto label_of = [&](std::string_view type) { return labels.contains(type) ? labels[type] : type; };
    std::map<std::string_view, double> masses;
    for_rows("Masses", [&](const Lines& line) {
      if (words_.size() != 2) line.refuse_width(words_.size(), 2);
      masses[label_of(words_[0])] = line.number_in(words_[1], "the mass");
    });

    std::vector<std::uint64_t> ids;
    Flatness flatness;
    std::optional<AtomStyle> style;
    const StyleClues clues = gather_clues(masses);
    for_rows("Atoms", [&](const Lines& line) {
      if (!style) style = atom_style(input_, sections_.at("Atoms"), clues);
      Disk& disk = read_atom(line, *style, frame);
      const std::string_view type = label_of(words_[style->type]);
      disk.appearance.kind = kind_of(input_, line.number(), type);
      if (!disk.mass && !masses.empty()) {
        if (!masses.contains(type))
          line.refuse({"lammps_no_mass", "Masses lacks the type {}.", excerpt(type)});
        disk.mass = masses[type];
      }
      ids.push_back(atom_id(line, words_[0]));
      flatness.add(line.number(), line.number_in(words_[style->position + 2], "z"), 0);
    });
    require_count("Atoms", ids.size());
    flatness.check(input_, frame);
    sort_atoms(input_, ids, frame);
    if (style && style->diameter != 0) frame.inertias.assign(ids.size(), ball_inertia);
    read_velocities(ids, frame);
    note_periodic(input_, 0);
    return frame;
  }

 private:
  // Splits the next line that has more than a comment.
  bool next_row(Lines& lines) {
    while (lines.next()) {
      lines.split(words_);
      const auto comment = std::find_if(words_.begin(), words_.end(),
                                        [](std::string_view word) { return word.find('#') != word.npos; });
      if (comment != words_.end()) *comment = comment->substr(0, comment->find('#'));
      words_.erase(comment == words_.end() || comment->empty() ? comment : comment + 1, words_.end());
      if (!words_.empty()) return true;
    }
    words_.clear();
    return false;
  }

  [[nodiscard]] bool at_heading() const {
    return !any_of(words_, [](std::string_view word) { return to_number(word).has_value(); });
  }

  // The box has its bounds along each axis, or in the general form its edges and its origin.
  void read_header(Lines& lines, FileFrame& frame) {
    std::array<std::optional<std::pair<double, double>>, 2> sides;
    std::optional<Vec2> origin;
    while (next_row(lines) && !at_heading()) {
      const std::string_view key = words_.back();
      const std::size_t width = words_.size();
      const auto number = [&](std::size_t i) { return lines.number_in(words_[i], "a bound of the box"); };
      const std::size_t axis = key == "yhi" || key == "bvec" ? 1 : 0;
      if (key == "atoms" && width == 2) count_ = to_count(words_[0]);
      if (key == "types" && width == 3 && words_[1] == "bond") has_bond_types_ = words_[0] != "0";
      if ((key == "xhi" || key == "yhi") && width == 4) sides[axis] = {number(0), number(1)};
      if ((key == "avec" || key == "bvec") && width == 4) {
        require_upright(lines, number(axis), std::abs(number(1 - axis)) + std::abs(number(2)));
        sides[axis] = {0, number(axis)};
      }
      if (key == "origin" && width == 5) origin = {number(0), number(1)};
      if (key == "yz" && width == 6) {
        require_upright(lines, sides[0] ? std::abs(sides[0]->second - sides[0]->first) : 0,
                        std::abs(number(0)) + std::abs(number(1)) + std::abs(number(2)));
      }
    }
    if (!count_ || !sides[0] || !sides[1]) {
      lines.refuse(
          {"lammps_bad_header",
           "a LAMMPS data file has a line of title, and then lines that end in \"atoms\", \"xlo xhi\" and "
           "\"ylo yhi\"."});
    }
    check_count(input_, 0, *count_);
    Bounds bounds{{sides[0]->first, sides[1]->first}, {sides[0]->second, sides[1]->second}};
    if (origin) bounds = {bounds.min + *origin, bounds.max + *origin};
    frame.scene.box = Box{bounds, {true, true}};
  }

  // From the first heading.
  void find_sections(Lines& lines) {
    sections_.clear();
    for (bool more = !words_.empty(); more; more = next_row(lines)) {
      if (!at_heading()) continue;
      std::string name;
      for (const std::string_view word : words_) name.append(name.empty() ? "" : " ").append(word);
      if (name == "Bonds") {
        input_.note(lines.number(), bonds_left_out(name));
      } else if (name != "Atoms" && name != "Velocities" && name != "Masses" && name != "Atom Type Labels") {
        input_.note(lines.number(), {"lammps_unused_section", "the section {} is not used.", excerpt(name)});
      } else if (!sections_.try_emplace(name, lines).second) {
        lines.refuse({"lammps_section_twice", "this is the second section {}.", excerpt(name)});
      }
    }
  }

  template <class Use>
  void for_rows(const std::string& section, Use use, std::size_t most = SIZE_MAX) {
    if (!sections_.contains(section)) return;
    for (Lines lines = sections_.at(section); most-- > 0 && next_row(lines) && !at_heading();) use(lines);
  }

  void require_count(const std::string& section, std::size_t rows) const {
    if (rows == count_) return;
    input_.refuse(sections_.contains(section) ? sections_.at(section).number() : 0,
                  {"lammps_section_length", "the section {} has {} lines, but the header says {} atoms.",
                   section, rows, count_.value_or(0)});
  }

  StyleClues gather_clues(const std::map<std::string_view, double>& masses) {
    constexpr std::size_t most_sampled = 256;
    StyleClues clues{.masses = masses, .has_bonds = has_bond_types_};
    const auto keep_atom = [&](const Lines& /*line*/) { clues.atoms.push_back(words_); };
    const auto keep_width = [&](const Lines& /*line*/) { clues.velocity_width = words_.size(); };
    for_rows("Atoms", keep_atom, most_sampled);
    for_rows("Velocities", keep_width, 1);
    return clues;
  }

  Disk& read_atom(const Lines& line, const AtomStyle& style, FileFrame& frame) const {
    if (words_.size() != style.width && words_.size() != style.width + 3)
      line.refuse_width(words_.size(), style.width);
    const auto vector = [&](std::size_t column, std::string_view what) {
      return Vec2{line.number_in(words_[column], what), line.number_in(words_[column + 1], what)};
    };
    Disk& disk = frame.scene.disks.emplace_back();
    disk.position = vector(style.position, "a coordinate");
    frame.has_radii = style.diameter != 0;
    if (frame.has_radii) {
      disk.radius = line.number_in(words_[style.diameter], "the diameter") / 2;
      disk.mass = sphere_mass(disk.radius, line.number_in(words_[style.diameter + 1], "the density"));
    }
    frame.crossings.push_back(
        crossings_of(words_.size() > style.width ? vector(style.width, "a periodic image") : Vec2{}));
    frame.lines.push_back(line.number());
    return disk;
  }

  void read_velocities(const std::vector<std::uint64_t>& ids, FileFrame& frame) {
    frame.has_velocities = sections_.contains("Velocities");
    if (!frame.has_velocities) return;
    std::vector<std::pair<std::size_t, double>> along_z(ids.size());  // a line, and vz
    std::size_t rows = 0;
    for_rows("Velocities", [&](const Lines& line) {
      if (words_.size() < 4) line.refuse_width(words_.size(), 4);
      const std::uint64_t id = atom_id(line, words_[0]);
      const std::size_t i = std::lower_bound(ids.begin(), ids.end(), id) - ids.begin();
      if (i == ids.size() || ids[i] != id) line.refuse({"lammps_no_such_atom", "no atom has the id {}.", id});
      if (along_z[i].first != 0)
        line.refuse({"lammps_same_id", "the id {} is that of line {} too.", id, along_z[i].first});
      frame.scene.disks[i].velocity = {line.number_in(words_[1], "vx"), line.number_in(words_[2], "vy")};
      if (frame.has_radii && words_.size() == 7)
        frame.scene.disks[i].spin = {line.number_in(words_[4], "wx"), line.number_in(words_[5], "wy"),
                                     line.number_in(words_[6], "wz")};
      along_z[i] = {line.number(), line.number_in(words_[3], "vz")};
      ++rows;
    });
    require_count("Velocities", rows);
    Flatness flatness;
    for (const auto& [line, vz] : along_z) flatness.add(line, 0, vz);
    flatness.check(input_, frame);
  }

  std::vector<std::string_view> words_;
  std::optional<std::uint64_t> count_;
  std::map<std::string, Lines> sections_;  // each at its heading
  bool has_bond_types_ = false;
};

}  // namespace

std::unique_ptr<FrameReader> lammps_data_reader(const Input& input) {
  return std::make_unique<DataReader>(input);
}

}  // namespace carom
