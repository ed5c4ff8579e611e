// What the columns of a table mean, from the names and units in its header.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "readers/table_rows.hpp"

namespace carom {

enum class Role : std::uint8_t {
  // clang-format off
  x, y, z, radius, diameter, vx, vy, vz, mass, red, green, blue, time, frame, number, image_x, image_y,
  kind, color, scene, none
  // clang-format on
};

struct TableColumn {
  std::string label;  // as written
  std::string name;   // in lower case, without its unit, spaces or punctuation
  std::string unit;
  Role role = Role::none;
  double factor = 1;  // into the length unit of x
};

class TableColumns {
 public:
  explicit TableColumns(std::span<const std::string_view> labels);

  [[nodiscard]] std::optional<std::size_t> find(Role role) const { return places_[std::size_t(role)]; }
  [[nodiscard]] bool has_positions() const { return find(Role::x) && find(Role::y); }
  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  [[nodiscard]] const TableColumn& operator[](std::size_t index) const { return columns_[index]; }

  // Takes the units from a row under the header. False if that is not what the row holds.
  bool take_units(std::span<const std::string_view> cells);
  // Refuses columns that contradict each other, sets the factors, and notes what is not used.
  void settle(const Input& input, std::size_t line);

 private:
  void assign(Role role, std::string_view names);
  void settle_units(const Input& input, std::size_t line);

  std::vector<TableColumn> columns_;
  std::array<std::optional<std::size_t>, std::size_t(Role::none)> places_;
};

struct TableHeader {
  TableColumns columns;
  char separator;
  Lines body;  // its next line is the first after the header
};

TableHeader find_table_header(const Input& input);

}  // namespace carom
