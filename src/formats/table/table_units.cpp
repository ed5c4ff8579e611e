// Brings all the columns of a table to one unit each of length, time and mass, and its spins to radians.

#include "formats/table/table_columns.hpp"
#include "formats/table/units.hpp"

namespace carom {
namespace {

bool is_velocity(Role role) { return role == Role::vx || role == Role::vy; }
bool is_spin(Role role) { return role >= Role::spin_x && role <= Role::spin; }

// What a column's unit has of one dimension; empty if nothing.
std::string part_of_unit(const TableColumn& column, Dimension dimension) {
  const Role role = column.role;
  if (is_velocity(role) || is_spin(role)) {
    const Dimension of_amount = is_spin(role) ? Dimension::angle : Dimension::length;
    const RateUnit rate = split_rate(of_amount, column.unit);
    if (dimension == Dimension::time) return rate.time;
    return dimension == of_amount ? rate.amount : "";
  }
  const bool has_it = (dimension == Dimension::length && role <= Role::diameter) ||
                      (dimension == Dimension::time && role == Role::time) ||
                      (dimension == Dimension::mass && role == Role::mass);
  return has_it ? column.unit : "";
}

// A unit that the others are converted to, and the column that has it.
struct LeadingUnit {
  Dimension dimension;
  std::string unit = {};
  const TableColumn* column = nullptr;
};

LeadingUnit leading_unit(const std::vector<TableColumns>& pucks, Dimension dimension,
                         std::initializer_list<Role> roles) {
  for (const TableColumns& puck : pucks) {
    for (const Role role : roles) {
      const std::optional<std::size_t> place = puck.find(role);
      std::string unit = place ? part_of_unit(puck[*place], dimension) : "";
      if (!unit.empty()) return {dimension, std::move(unit), &puck[*place]};
    }
  }
  return {dimension};
}

class UnitConverter {
 public:
  UnitConverter(const Input& input, std::size_t line, const std::vector<TableColumns>& pucks)
      : input_(input),
        line_(line),
        length_(leading_unit(pucks, Dimension::length,
                             {Role::x, Role::y, Role::radius, Role::diameter, Role::vx, Role::vy})),
        time_(leading_unit(pucks, Dimension::time, {Role::vx, Role::vy})),
        mass_(leading_unit(pucks, Dimension::mass, {Role::mass})) {
    if (time_.unit.empty()) {
      time_ = leading_unit(pucks, Dimension::time, {Role::spin, Role::spin_x, Role::spin_y});
      // People give a spin per minute whatever their unit of time is.
      if (size_of_unit(Dimension::time, time_.unit)) time_.unit = "s";
    } else if (size_of_unit(Dimension::time, time_.unit) != 1.0) {
      input.note(line, {"time_unit_taken", "times count in {}, as the velocities do.", time_.unit});
    }
  }

  [[nodiscard]] double factor_of(const TableColumn& column) const {
    if (column.unit.empty()) return 1;
    if (column.role == Role::time) {  // it only labels the frames, so it may be in any unit
      const double factor = conversion_factor(Dimension::time, column.unit, time_.unit).value_or(1);
      return noted(column, factor, time_.unit);
    }
    if (column.role == Role::mass) return noted(column, factor_to(mass_, column), mass_.unit);
    const std::string per_time = time_.unit.empty() ? "" : "/" + time_.unit;
    if (is_spin(column.role))
      return noted(column, radians_in(column) / factor_to(time_, column), "rad" + per_time);
    const double factor = factor_to(length_, column) / factor_to(time_, column);
    return noted(column, factor, length_.unit + (is_velocity(column.role) ? per_time : ""));
  }

 private:
  [[nodiscard]] double factor_to(const LeadingUnit& leading, const TableColumn& column) const {
    const std::string unit = part_of_unit(column, leading.dimension);
    if (unit.empty() || leading.column == nullptr || column.unit == leading.unit) return 1;
    if (const auto factor = conversion_factor(leading.dimension, unit, leading.unit)) return *factor;
    input_.refuse(line_, {"mixed_units",
                          "{} is in {} but {} in {}, which carom cannot convert. Use one unit, or leave the "
                          "units out.",
                          excerpt(column.label), excerpt(column.unit), excerpt(leading.column->label),
                          excerpt(leading.column->unit)});
  }

  [[nodiscard]] double radians_in(const TableColumn& column) const {
    const std::string angle = part_of_unit(column, Dimension::angle);
    if (angle.empty()) return 1;
    if (const std::optional<double> size = size_of_unit(Dimension::angle, angle)) return *size;
    input_.refuse(
        line_,
        {"spin_unit", "{} must be in radians, degrees or turns per time. Convert it, or rename the column.",
         excerpt(column.label)});
  }

  [[nodiscard]] double noted(const TableColumn& column, double factor, const std::string& unit) const {
    if (factor != 1) {
      input_.note(line_,
                  {"column_converted", "the values in {} are converted to {}.", excerpt(column.label), unit});
    }
    return factor;
  }

  const Input& input_;
  std::size_t line_;
  LeadingUnit length_;
  LeadingUnit time_;
  LeadingUnit mass_;
};

}  // namespace

void convert_units(const Input& input, std::size_t line, std::vector<TableColumns>& pucks) {
  const UnitConverter converter(input, line, pucks);
  std::vector<std::optional<double>> factors(pucks[0].size());  // a column may be common to all pucks
  for (TableColumns& puck : pucks) {
    for (std::size_t place = 0; place < puck.size(); ++place) {
      if (puck[place].role == Role::none) continue;
      if (!factors[place]) factors[place] = converter.factor_of(puck[place]);
      puck.set_factor(place, factors[place].value_or(1));
    }
  }
}

}  // namespace carom
