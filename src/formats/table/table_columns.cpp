#include "formats/table/table_columns.hpp"

#include <algorithm>

#include "formats/table/units.hpp"

namespace carom {
namespace {

struct Synonyms {
  Role role;
  std::string_view usual;     // two columns with these names contradict each other
  std::string_view fallback;  // taken only if no column has a usual name
};

// * stands for x, y or z.
constexpr std::string_view position_names =
    " * pos* *pos position* *position r* *0 center* *center centre* *centre coord* *coord coordinate* "
    "*coordinate initial* *座標 座標* *位置 位置* 中心* 初期位置* ";
constexpr std::string_view velocity_names =
    " v* v*0 v0* vel* *vel velo* velocity* *velocity speed* *speed initialv* d*dt *dot "
    "*速度 速度* 速度*成分 速度の*成分 *方向速度 *方向の速度 *方向の速さ 初速度* ";
constexpr std::array<Synonyms, 17> synonyms{{
    {Role::red, " red ", ""},
    {Role::green, " green g ", ""},
    {Role::blue, " blue b ", ""},
    {Role::radius, " radius radii rad r rayon radio raggio 半径 ", ""},
    {Role::diameter, " diameter diam dia d durchmesser 直径 ", " sigma "},
    {Role::mass, " mass masses m masse masa massa 質量 ", " weight 重さ 重量 "},
    {Role::time, " time t 時刻 時間 ", ""},
    {Role::frame, " frame フレーム コマ ", " step timestep "},
    {Role::number, " disk ", " id particle index 番号 "},
    {Role::image_x, " imagex ", ""},
    {Role::image_y, " imagey ", ""},
    {Role::spin_x, " spinx omegax wx ωx ", ""},
    {Role::spin_y, " spiny omegay wy ωy ", ""},
    {Role::spin, " spin spinz omega omegaz wz angularvelocity angularvel angvel ω ωz 角速度 ", ""},
    {Role::kind, " kind ", " type species particletype group category name label 種類 種別 名前 名称 "},
    {Role::color, " color colour ", " farbe couleur 色 "},
    {Role::scene, " caromscene ", ""},
}};

std::string for_axis(std::string_view names, char axis) {
  std::string text(names);
  std::replace(text.begin(), text.end(), '*', axis);
  return text;
}

// Whether what follows a name and a space or an underscore is a unit, as in "radius_mm" and "omega deg/s".
bool starts_with_unit(std::string_view name, std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find_first_of("_ /"));
  if (size_of_unit(Dimension::length, word) || is_among(lower_case(word), " px kg g s ")) return true;
  if (is_among(name, " t time ")) return size_of_unit(Dimension::time, word).has_value();  // unlike x_min
  const RateUnit rate = split_rate(Dimension::angle, rest);
  return rate.amount != "1" && size_of_unit(Dimension::angle, rate.amount) &&
         size_of_unit(Dimension::time, rate.time);
}

std::string_view without_brackets(std::string_view unit) {
  unit = trimmed(unit);
  if (unit.find_first_of("([") == 0) unit.remove_prefix(1);
  if (unit.ends_with(')') || unit.ends_with(']')) unit.remove_suffix(1);
  return trimmed(unit);
}

}  // namespace

// "Radius (mm)", "x [m]", "vx / m/s", "x in cm" and "radius_mm" all have a unit.
TableColumn column_of(std::string_view written) {
  const std::string plain = half_width(written);
  const std::string_view label = plain;
  const std::string lower = lower_case(label);
  std::size_t end = std::min(label.find_first_of("([/,"), label.size());
  if (is_among(lower.substr(end, 3), " (x) (y) (z) [x] [y] [z] ")) {  // v(x) is a name
    end = std::min(label.find_first_of("([/,", end + 3), label.size());
  }
  std::size_t unit = end + (end < label.size() && (label[end] == '/' || label[end] == ',') ? 1 : 0);
  if (lower.starts_with('d') && lower.substr(end).starts_with("/dt")) {  // dx/dt is a name
    unit = end = std::min(label.find_first_of("(["), label.size());
  }
  for (std::size_t at = 1; at < std::min<std::size_t>(end, 64); ++at) {
    if (label[at] != '_' && label[at] != ' ') continue;
    const std::size_t start = at + (lower.compare(at, 4, " in ") == 0 ? 4 : 1);
    if (!starts_with_unit(lower.substr(0, at), label.substr(start))) continue;
    end = at;
    unit = start;
  }
  TableColumn column{std::string(written), {}, std::string(without_brackets(label.substr(unit)))};
  for (const char c : lower.substr(0, end)) {
    if (std::string_view(" _-./#'()[]{}$:\r\n").find(c) == std::string_view::npos) column.name += c;
  }
  return column;
}

bool names_a_position(const std::string& name, char axis) {
  return is_among(name, for_axis(position_names, axis));
}

TableColumns::TableColumns(std::vector<TableColumn> columns) : columns_(std::move(columns)) {
  for (std::size_t i = 2; i < size(); ++i) {  // r is the radius, except in r, g, b
    if (columns_[i - 2].name == "r" && columns_[i - 1].name == "g" && columns_[i].name == "b") {
      columns_[i - 2].name = "red";
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    assign(Role(int(Role::x) + axis), for_axis(position_names, "xyz"[axis]));
    assign(Role(int(Role::vx) + axis), for_axis(velocity_names, "xyz"[axis]));
  }
  for (const Synonyms& each : synonyms) {
    assign(each.role, each.usual);
    for (std::size_t i = 0; i < size() && !find(each.role); ++i) {
      if (!is_among(columns_[i].name, each.fallback)) continue;
      columns_[i].role = each.role;
      places_[std::size_t(each.role)] = i;
    }
  }
  // Beside x and y, px and py would be momenta.
  for (const auto& [role, names] : {std::pair{Role::x, " px "},
                                    {Role::y, " py "},
                                    {Role::z, " pz "},
                                    {Role::vx, " u ux "},
                                    {Role::vy, " v uy "},
                                    {Role::vz, " uz "}}) {
    if (!find(role)) assign(role, names);
  }
  // Without a u, v is the speed.
  if (const auto v = find(Role::vy); v && !find(Role::vx) && columns_[*v].name == "v") {
    columns_[*v].role = Role::none;
    places_[std::size_t(Role::vy)].reset();
  }
}

void TableColumns::disown(std::size_t place) {
  columns_[place].name.clear();
  for (TableColumn& column : columns_) column.role = Role::none;
  *this = TableColumns(std::move(columns_));
}

void TableColumns::assign(Role role, std::string_view names) {
  for (std::size_t i = 0; i < size(); ++i) {
    if (!is_among(columns_[i].name, names)) continue;
    columns_[i].role = role;
    if (!find(role)) places_[std::size_t(role)] = i;
  }
}

bool TableColumns::take_units(std::span<const std::string_view> cells) {
  for (const Role role : {Role::x, Role::y}) {
    const std::size_t place = find(role).value_or(0);
    if (place >= cells.size()) return false;
    const std::string cell = half_width(cells[place]);
    const std::string_view unit = without_brackets(cell);
    const bool bracketed = unit.size() < cell.size() && unit.find_first_of("0123456789") != 0;
    if (!bracketed && !size_of_unit(Dimension::length, unit) && !is_among(lower_case(unit), " px pixels - "))
      return false;
  }
  for (std::size_t i = 0; i < std::min(size(), cells.size()); ++i) {
    const std::string cell = half_width(cells[i]);
    if (without_brackets(cell) != "-") columns_[i].unit = without_brackets(cell);
  }
  return true;
}

void TableColumns::settle(const Input& input, std::size_t line) {
  if (find(Role::vx).has_value() != find(Role::vy).has_value()) {
    input.refuse(line,
                 {"lone_velocity_column", "there is a column for {} but none for {}. Add one, or rename it.",
                  find(Role::vx) ? "vx" : "vy", find(Role::vx) ? "vy" : "vx"});
  }
  const bool has_rgb = find(Role::red) && find(Role::green) && find(Role::blue) && !find(Role::color);
  for (std::size_t i = 0; i < size(); ++i) {
    TableColumn& column = columns_[i];
    if ((column.role == Role::diameter && find(Role::radius)) ||
        (column.role >= Role::red && column.role <= Role::blue && !has_rgb)) {
      places_[std::size_t(std::exchange(column.role, Role::none))].reset();
    }
    if (column.role == Role::none) continue;
    if (const std::size_t first = find(column.role).value_or(i); first != i) {
      input.refuse(line, {"duplicate_columns", "the columns {} and {} mean the same. Remove or rename one.",
                          excerpt(columns_[first].label), excerpt(column.label)});
    }
  }
}

}  // namespace carom
