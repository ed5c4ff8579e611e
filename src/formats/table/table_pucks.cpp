// Tables with a row per time and columns per puck, as video trackers write them: x1, y1, x2, y2; or
// "red x", "red y", "blue x", "blue y"; or simply x, y, x, y.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/any_of.hpp"
#include "formats/table/table_columns.hpp"

namespace carom {
namespace {

constexpr std::size_t most_pucks = 200;
constexpr std::size_t longest_name = 64;

// What a puck's columns have in their names, at the front or the back.
struct PuckTag {
  std::string text;
  bool is_in_front = false;

  // The rest of a name that has it. The 1 in x11 is part of another number.
  [[nodiscard]] std::optional<std::string> taken_from(const std::string& name) const {
    if (name.size() <= text.size() || !(is_in_front ? name.starts_with(text) : name.ends_with(text)))
      return std::nullopt;
    std::string rest = name.substr(is_in_front ? text.size() : 0, name.size() - text.size());
    const char next = is_in_front ? rest.front() : rest.back();
    return next >= '0' && next <= '9' ? std::nullopt : std::optional(std::move(rest));
  }
  friend bool operator==(const PuckTag&, const PuckTag&) = default;
};

void number_the_repeats(std::vector<TableColumn>& columns) {
  std::map<std::string, std::pair<int, int>> counts;  // in all, and so far
  for (const TableColumn& column : columns) ++counts[column.name].first;
  for (TableColumn& column : columns) {
    auto& [all, seen] = counts[column.name];
    if (all > 1 && !column.name.empty()) column.name += std::to_string(++seen);
  }
}

// Logger Pro numbers the columns of a second puck, "X 2", and pandas its repeats, "x.1". Neither numbers the
// first puck's.
void number_the_first_puck(const TableColumns& plain, std::vector<TableColumn>& columns) {
  std::set<std::string> names;
  for (const TableColumn& column : columns) names.insert(column.name);
  for (const char next : {'1', '2'}) {
    const auto has_twin = [&](std::size_t place) { return names.contains(plain[place].name + next); };
    if (!has_twin(plain.find(Role::x).value_or(0)) || !has_twin(plain.find(Role::y).value_or(0))) continue;
    for (std::size_t place = 0; place < columns.size(); ++place) {
      const Role role = plain[place].role;
      const bool is_motion =
          (role >= Role::vx && role <= Role::vz) || (role >= Role::spin_x && role <= Role::spin);
      if (is_motion || has_twin(place)) columns[place].name += char(next - 1);
    }
    return;
  }
}

// The length of "Run 1:" in "Run 1: Time (h:min)", or 0.
std::size_t data_set_length(std::string_view label) {
  std::size_t length = 0;
  int depth = 0;
  for (std::size_t at = 0; at < label.size(); ++at) {
    if (label[at] == '(' || label[at] == '[') ++depth;
    if (label[at] == ')' || label[at] == ']') --depth;
    if (label[at] == ':' && depth == 0) length = at + 1;
  }
  return length;
}

// Logger Pro puts the name of a data set before each column's: "VideoAnalysis: X (m)". If just one set has
// an x, its columns lose that name. Otherwise the names tell pucks apart.
void drop_data_set_name(std::vector<TableColumn>& columns) {
  const auto own_part = [](const TableColumn& column) {
    return column_of(trimmed(std::string_view(column.label).substr(data_set_length(column.label))));
  };
  const auto set_of = [](const TableColumn& column) {
    return column.label.substr(0, data_set_length(column.label));
  };
  std::set<std::string> sets;
  for (const TableColumn& column : columns) {
    if (data_set_length(column.label) > 0 && names_a_position(own_part(column).name, 'x'))
      sets.insert(set_of(column));
  }
  for (TableColumn& column : columns) {
    if (sets.size() != 1 || !sets.contains(set_of(column))) continue;
    const TableColumn own = own_part(column);
    column.name = own.name;
    column.unit = own.unit;
  }
}

// Those that both an x and a y have. "red vx" has the tag "red" and not "redv".
std::vector<PuckTag> tags_of(const std::vector<TableColumn>& columns) {
  std::vector<PuckTag> tags;
  for (const TableColumn& column : columns) {
    const std::string& name = column.name;
    if (name.size() > longest_name || name.find('x') == std::string::npos || tags.size() > 8 * most_pucks)
      continue;
    for (std::size_t cut = 1; cut < name.size(); ++cut) {
      for (const PuckTag& tag : {PuckTag{name.substr(0, cut), true}, PuckTag{name.substr(cut), false}}) {
        const auto is_y = [&](const TableColumn& other) {
          const std::optional<std::string> rest = tag.taken_from(other.name);
          return rest && names_a_position(*rest, 'y');
        };
        if (tag.text != "v" && !tag.text.starts_with("vel") &&
            names_a_position(tag.taken_from(name).value_or(""), 'x') && !contains(tags, tag) &&
            any_of(columns, is_y))
          tags.push_back(tag);
      }
    }
  }
  const std::vector<PuckTag> all = tags;
  std::erase_if(tags, [&](const PuckTag& tag) {
    return any_of(all, [&](const PuckTag& shorter) {
      return shorter.is_in_front == tag.is_in_front && shorter.taken_from(tag.text);
    });
  });
  return tags;
}

}  // namespace

std::vector<TableColumns> columns_by_puck(const std::vector<std::string>& labels) {
  std::vector<TableColumn> columns(labels.size());
  std::transform(labels.begin(), labels.end(), columns.begin(), column_of);
  if (!TableColumns(columns).find(Role::x)) drop_data_set_name(columns);
  const TableColumns plain(columns);
  const bool is_timed = plain.find(Role::time) || plain.find(Role::frame);
  if (plain.has_positions() && !is_timed) return {plain};
  number_the_repeats(columns);
  // Beside a plain x, the likes of ax and x_error are no pucks. But x0 is the first of several.
  if (plain.has_positions()) {
    number_the_first_puck(plain, columns);
    const char last = columns[*plain.find(Role::x)].name.back();
    if (last != '0' && last != '1') return {plain};
  }
  const std::vector<PuckTag> tags = tags_of(columns);
  if (tags.size() < 2 || tags.size() > most_pucks) return {plain};

  // The tag "a" is not the end of "sigma", nor "r" the start of "radius".
  std::vector<bool> is_tagged;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const auto has_it = [&](const PuckTag& tag) { return tag.taken_from(columns[index].name).has_value(); };
    const bool is_common = plain[index].role != Role::none && plain[index].role > Role::z &&
                           std::isdigit(std::uint8_t(columns[index].name.back())) == 0;
    is_tagged.push_back(!is_common && any_of(tags, has_it));
  }
  std::vector<TableColumns> pucks;
  for (const PuckTag& tag : tags) {
    std::vector<TableColumn> own = columns;
    for (std::size_t index = 0; index < own.size(); ++index) {
      if (is_tagged[index]) own[index].name = tag.taken_from(own[index].name).value_or("");
    }
    if (!pucks.emplace_back(std::move(own)).has_positions()) return {plain};
  }
  return pucks;
}

}  // namespace carom
