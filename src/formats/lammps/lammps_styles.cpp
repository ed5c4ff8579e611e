#include "formats/lammps/lammps_styles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"

namespace carom {
namespace {

// A style's columns, a letter each: the atom's id (i), type (t), molecule (m), charge (q), diameter (d) and
// density (r), its place (xyz) and its dipole (uvw).
struct NamedStyle {
  std::string_view name;
  std::string_view columns;
};

constexpr std::array<NamedStyle, 9> named_styles{{{"atomic", "itxyz"},
                                                  {"sphere", "itdrxyz"},
                                                  {"bpm/sphere", "imtdrxyz"},
                                                  {"charge", "itqxyz"},
                                                  {"dipole", "itqxyzuvw"},
                                                  {"bond", "imtxyz"},
                                                  {"angle", "imtxyz"},
                                                  {"molecular", "imtxyz"},
                                                  {"full", "imtqxyz"}}};

using StyleColumns = std::string;
using AtomWords = std::vector<std::string_view>;

bool has_column(const StyleColumns& columns, char letter) {
  return columns.find(letter) != StyleColumns::npos;
}

AtomStyle style_with(const StyleColumns& columns) {
  return {columns.size(), columns.find('t'), columns.find('x'),
          has_column(columns, 'd') ? columns.find('d') : 0};
}

[[noreturn]] void refuse_style(const Lines& heading) {
  heading.refuse(
      {"lammps_atom_style",
       "name the atom style here, as in \"Atoms # sphere\". carom reads atomic, sphere, bpm/sphere, "
       "charge, dipole, bond, angle, molecular, full, and hybrids of these."});
}

StyleColumns columns_of_style(const Lines& heading, std::string_view name) {
  if (name.ends_with("/kk")) name.remove_suffix(3);
  for (const NamedStyle& style : named_styles) {
    if (style.name == name) return StyleColumns(style.columns);
  }
  refuse_style(heading);
}

// A hybrid has the columns of atomic, and then those that each of its styles adds.
StyleColumns with_substyle(StyleColumns columns, std::string_view substyle) {
  for (const char letter : substyle) {
    if (!has_column(columns, letter)) columns += letter;
  }
  return columns;
}

std::vector<StyleColumns> all_hybrids() {
  std::vector<StyleColumns> hybrids{"itxyz"};
  for (std::size_t known = 0; known < hybrids.size(); ++known) {
    for (const NamedStyle& style : named_styles) {
      StyleColumns longer = with_substyle(hybrids[known], style.columns);
      if (!contains(hybrids, longer)) hybrids.push_back(std::move(longer));
    }
  }
  return hybrids;
}

// 0 if the style lacks it.
double value_in(const AtomWords& atom, const StyleColumns& columns, char letter) {
  return has_column(columns, letter) ? to_number(atom[columns.find(letter)]).value_or(-1) : 0;
}

// Whether LAMMPS would accept the file with these columns. Spheres add three of spin to a velocity.
bool could_have(const StyleClues& clues, const StyleColumns& columns) {
  const bool has_spheres = has_column(columns, 'd');
  const auto is_whole = [](std::string_view word) {
    return to_count(word.substr(word.starts_with('-') ? 1 : 0));
  };
  const auto fits = [&](const AtomWords& atom) {
    if (atom.size() != columns.size() && atom.size() != columns.size() + 3) return false;
    return std::all_of(atom.begin() + std::ssize(columns), atom.end(), is_whole) &&
           (!has_column(columns, 'm') || to_count(atom[columns.find('m')])) &&
           (!has_spheres || (value_in(atom, columns, 'd') >= 0 && value_in(atom, columns, 'r') > 0));
  };
  return (!clues.has_bonds || has_column(columns, 'm')) && (has_spheres || !clues.masses.empty()) &&
         (clues.velocity_width == 0 || clues.velocity_width == (has_spheres ? 7U : 4U)) &&
         all_of(clues.atoms, fits);
}

// Spheres that are all points, or that lie deep in each other, are some other column taken for the diameter.
bool has_likely_sizes(const StyleClues& clues, const StyleColumns& columns) {
  std::vector<std::pair<Vec2, double>> spheres;
  for (const AtomWords& atom : clues.atoms) {
    const Vec2 center{value_in(atom, columns, 'x'), value_in(atom, columns, 'y')};
    const double radius = value_in(atom, columns, 'd') / 2;
    for (const auto& [other_center, other_radius] : spheres) {
      if (length(center - other_center) < tolerance::deep_overlap * (radius + other_radius)) return false;
    }
    if (radius > 0) spheres.emplace_back(center, radius);
  }
  return !spheres.empty() || !has_column(columns, 'd');
}

bool matches_the_masses(const StyleClues& clues, const StyleColumns& columns) {
  return all_of(clues.atoms, [&](const AtomWords& atom) {
    const auto listed = clues.masses.find(atom[1]);
    const double mass = sphere_mass(value_in(atom, columns, 'd') / 2, value_in(atom, columns, 'r'));
    return listed != clues.masses.end() && std::abs(mass - listed->second) <= tolerance::listed_mass * mass;
  });
}

// write_data does not name a hybrid's styles. Of all that they could be, it is enough that the likely ones
// agree on each atom's size and mass.
StyleColumns infer_hybrid(const Lines& heading, const StyleClues& clues) {
  std::vector<StyleColumns> hybrids = all_hybrids();
  std::erase_if(hybrids, [&](const StyleColumns& columns) { return !could_have(clues, columns); });
  for (const auto is_likely : {has_likely_sizes, matches_the_masses}) {
    const auto is_unlikely = [&](const StyleColumns& columns) { return !is_likely(clues, columns); };
    if (!all_of(hybrids, is_unlikely)) std::erase_if(hybrids, is_unlikely);
  }
  const auto reads_alike = [&](const StyleColumns& columns) {
    return all_of(clues.atoms, [&](const AtomWords& atom) {
      return value_in(atom, columns, 'd') == value_in(atom, hybrids[0], 'd') &&
             value_in(atom, columns, 'r') == value_in(atom, hybrids[0], 'r');
    });
  };
  if (!hybrids.empty() && all_of(hybrids, reads_alike)) return hybrids[0];
  heading.refuse({"lammps_hybrid_unclear",
                  "the file does not show which columns of this hybrid are diameter and density. Name its "
                  "styles here in the order of atom_style, as in \"Atoms # hybrid sphere bond\"."});
}

// Of the styles with 7 columns, only sphere goes without Masses.
std::string_view style_by_width(const StyleClues& clues) {
  const std::size_t width = clues.atoms[0].size();
  if (width == 5 || width == 8) return "atomic";
  return (width == 7 || width == 10) && clues.masses.empty() ? "sphere" : "";
}

}  // namespace

double sphere_mass(double radius, double density) {
  return density * (radius > 0 ? 4 * std::numbers::pi / 3 * radius * radius * radius : 1);
}

AtomStyle atom_style(const Input& input, const Lines& heading, const StyleClues& clues) {
  std::vector<std::string_view> names;
  std::string_view comment = heading.text().substr(std::min(heading.text().find('#'), heading.text().size()));
  while (comment.size() > 1 && !(comment = trimmed(comment.substr(1))).empty()) {
    names.push_back(comment.substr(0, comment.find_first_of(" \t")));
    comment.remove_prefix(names.back().size());
  }
  if (names.empty()) {
    const std::string_view name = style_by_width(clues);
    const AtomStyle style = style_with(columns_of_style(heading, name));
    input.note(heading.number(), {"lammps_style_taken", "the atom style is taken to be {}.", name});
    return style;
  }
  if (names[0] != "hybrid" && names[0] != "hybrid/kk") return style_with(columns_of_style(heading, names[0]));
  if (names.size() == 1) return style_with(infer_hybrid(heading, clues));
  StyleColumns columns = "itxyz";
  for (std::size_t index = 1; index < names.size(); ++index) {
    if (!to_number(names[index]))  // a style's argument, as in "sphere 1"
      columns = with_substyle(columns, columns_of_style(heading, names[index]));
  }
  return style_with(columns);
}

}  // namespace carom
