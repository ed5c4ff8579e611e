// What the columns of a table mean, from the names and units in its header.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/any_of.hpp"
#include "formats/table/table_rows.hpp"

namespace carom {

enum class Role : std::uint8_t {
  // clang-format off
  x, y, z, radius, diameter, vx, vy, vz, mass, red, green, blue, time, frame, number, image_x, image_y,
  spin_x, spin_y, spin, kind, color, scene, none
  // clang-format on
};

struct TableColumn {
  std::string label;  // as written
  std::string name;   // in lower case, without its unit, spaces or punctuation
  std::string unit;
  Role role = Role::none;
  double factor = 1;  // into the table's units
};

TableColumn column_of(std::string_view written);
bool names_a_position(const std::string& name, char axis);

class TableColumns {
 public:
  explicit TableColumns(std::vector<TableColumn> columns);

  [[nodiscard]] std::optional<std::size_t> find(Role role) const { return places_[std::size_t(role)]; }
  [[nodiscard]] bool has_positions() const { return find(Role::x) && find(Role::y); }
  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  [[nodiscard]] const TableColumn& operator[](std::size_t index) const { return columns_[index]; }

  // The column that has a role, or the first if none has.
  [[nodiscard]] const TableColumn& of(Role role) const { return columns_[find(role).value_or(0)]; }

  // Takes the units from a row under the header. False if that is not what the row holds.
  bool take_units(std::span<const std::string_view> cells);
  // The column does not mean what its name says.
  void disown(std::size_t place);
  // Refuses columns that contradict each other.
  void settle(const Input& input, std::size_t line);
  void set_factor(std::size_t place, double factor) { columns_[place].factor = factor; }

 private:
  void assign(Role role, std::string_view names);

  std::vector<TableColumn> columns_;
  std::array<std::optional<std::size_t>, std::size_t(Role::none)> places_;
};

// One reading of the columns; or, if a row holds several pucks, one for each, without the others' columns.
std::vector<TableColumns> columns_by_puck(const std::vector<std::string>& labels);

// Whether the column at that place means something for any puck.
inline bool is_used(const std::vector<TableColumns>& pucks, std::size_t place) {
  return place < pucks[0].size() &&
         any_of(pucks, [&](const TableColumns& puck) { return puck[place].role != Role::none; });
}

struct TableHeader {
  std::vector<TableColumns> pucks;
  char separator;
  Lines body;  // its next line is the first after the header
};

TableHeader find_table_header(const Input& input);

// Leaves out an r that is the distance from the origin, and an ω that is the rate of going around it.
void disown_polar_columns(const Input& input, std::size_t line, TableHeader& header);
// Sets the columns' factors, or refuses units that cannot be converted.
void convert_units(const Input& input, std::size_t line, std::vector<TableColumns>& pucks);

}  // namespace carom
