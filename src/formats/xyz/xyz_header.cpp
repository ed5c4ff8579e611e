#include "formats/xyz/xyz_header.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/escaping.hpp"
#include "base/tolerances.hpp"

namespace carom {
namespace {

using Pairs = std::map<std::string, std::string, std::less<>>;

// Takes a key or a value: a bare word, or anything in quotes or brackets. A backslash escapes what follows.
std::string take_token(std::string_view& rest, bool is_key) {
  std::string token;
  char closer = 0;
  int depth = 0;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest[0];
    if (c == '\\' && rest.size() > 1) {
      rest.remove_prefix(1);
      token += rest[0];
    } else if (closer != 0) {
      if (c != closer) token += c;
      closer = c == closer ? '\0' : closer;
    } else if (c == '"' || (c == '\'' && token.empty())) {
      closer = c;
    } else if (c == '[' || c == '{' || c == ']' || c == '}') {
      depth += c == '[' || c == '{' ? 1 : -1;
    } else if (depth <= 0 && (c == ' ' || c == '\t' || (is_key && c == '='))) {
      break;
    } else {
      token += c;
    }
  }
  rest = trimmed(rest);
  return token;
}

// Keys in lower case. Words without a value, as in a plain comment, are dropped.
Pairs read_pairs(const Lines& line) {
  Pairs pairs;
  for (std::string_view rest = trimmed(line.text()); !rest.empty();) {
    const std::string key = lower_case(take_token(rest, true));
    if (!rest.starts_with('=')) continue;
    rest = trimmed(rest.substr(1));
    pairs[key] = take_token(rest, false);
    if (pairs.size() > most_columns)
      line.refuse({"xyz_too_many_keys", "the line has over {} keys.", most_columns});
  }
  return pairs;
}

std::vector<std::string_view> items_of(std::string_view list, std::string_view separators) {
  std::vector<std::string_view> items;
  for (std::size_t at = 0; (at = list.find_first_not_of(separators, at)) != std::string_view::npos;) {
    items.push_back(list.substr(at, list.find_first_of(separators, at) - at));
    at += items.back().size();
    if (items.size() > 3 * most_columns) break;
  }
  return items;
}

std::vector<double> numbers_of(const Lines& line, std::string_view key, std::string_view list,
                               std::size_t count, std::size_t flat_count) {
  std::vector<double> numbers;
  for (const std::string_view item : items_of(list, " \t,")) numbers.push_back(line.number_in(item, key));
  if (numbers.size() != count && numbers.size() != flat_count) {
    line.refuse({"xyz_key_width", "{} has {} numbers, but needs {}.", key, numbers.size(), count});
  }
  return numbers;
}

void read_properties(const Lines& line, std::string_view text, XyzHeader& header) {
  struct Known {
    std::string_view names;
    XyzHeader::Column XyzHeader::*column;
    std::size_t width;
    bool may_lack_z = false;
  };
  static constexpr std::array<Known, 14> known{{
      {" species element type ", &XyzHeader::species, 1},
      {" pos position positions ", &XyzHeader::position, 3, true},
      {" velo vel velocity velocities ", &XyzHeader::velocity, 3, true},
      {" momenta momentum ", &XyzHeader::momentum, 3, true},
      {" radius radii ", &XyzHeader::radius, 1},
      {" diameter diameters ", &XyzHeader::diameter, 1},
      {" mass ", &XyzHeader::mass, 1},
      {" masses ", &XyzHeader::masses, 1},
      {" exact_mass ", &XyzHeader::exact_mass, 1},
      {" kind ", &XyzHeader::kind, 1},
      {" color ", &XyzHeader::color, 3},
      {" omega angular_velocity ", &XyzHeader::spin, 3},
      {" id ", &XyzHeader::number, 1},
      {" map_shift ", &XyzHeader::image, 3, true},
  }};
  const std::vector<std::string_view> items = items_of(text, ":");
  for (std::size_t i = 0; i < items.size(); i += 3) {
    const auto width = i + 2 < items.size() ? to_count(items[i + 2]) : std::nullopt;
    if (!width || *width > most_columns - header.columns) {
      line.refuse({"xyz_bad_properties",
                   "Properties must list NAME:TYPE:COLUMNS for each property, as in species:S:1:pos:R:3."});
    }
    const std::string name = lower_case(items[i]);
    const auto match =
        std::find_if(known.begin(), known.end(), [&](const Known& it) { return is_among(name, it.names); });
    if (match == known.end() || header.*match->column) {
      header.ignored += (header.ignored.empty() ? "" : ", ") + excerpt(items[i]);
    } else if (*width == match->width || (*width == 2 && match->may_lack_z)) {
      header.*match->column = XyzHeader::Place{header.columns, std::size_t(*width)};
    } else {
      line.refuse({"xyz_property_width", "{} has {} columns, but needs {}.", excerpt(items[i]), *width,
                   match->width});
    }
    header.columns += *width;
  }
  if (!header.position) line.refuse({"xyz_no_positions", "Properties has no positions, pos:R:3."});
}

std::array<bool, 2> read_periodic(const Lines& line, std::string_view text) {
  std::vector<bool> flags;
  for (const std::string_view item : items_of(text, " \t,")) {
    const std::string word = lower_case(item);
    flags.push_back(word == "t" || word == "true" || word == "1");
    if (!flags.back() && word != "f" && word != "false" && word != "0") flags = {};
  }
  if (flags.size() == 1) return {flags[0], flags[0]};
  if (flags.size() != 2 && flags.size() != 3)
    line.refuse({"xyz_bad_pbc", "pbc must be T or F for each of the three axes, as in pbc=\"T T F\"."});
  return {flags[0], flags[1]};
}

void read_cell(const Lines& line, const Pairs& pairs, XyzHeader& header) {
  if (!pairs.contains("lattice")) return;
  std::vector<double> cell = numbers_of(line, "Lattice", pairs.at("lattice"), 9, 4);
  if (cell.size() == 4) cell = {cell[0], cell[1], 0, cell[2], cell[3], 0};
  const Vec2 size{cell[0], cell[4]};
  if (size == Vec2{} && cell[1] == 0 && cell[3] == 0) return;
  // A cell made from lengths and right angles has cos(π/2) in place of 0.
  const double tilt = std::abs(cell[1]) + std::abs(cell[2]) + std::abs(cell[3]) + std::abs(cell[5]);
  if (tilt > tolerance::slanted_box * (size.x + size.y)) {
    line.refuse({"xyz_slanted_box",
                 "the Lattice is slanted or turned, but carom's box is a rectangle along x and y."});
  }
  Vec2 origin;
  for (const char* key : {"cell_origin", "origin"}) {
    if (!pairs.contains(key)) continue;
    const std::vector<double> corner = numbers_of(line, key, pairs.at(key), 3, 2);
    header.has_origin = true;
    origin = {corner[0], corner[1]};
  }
  Box& box = header.box.emplace();
  box.bounds = Bounds{origin, origin + size};
  header.periodic_by_default = !pairs.contains("pbc");
  box.periodic = header.periodic_by_default ? std::array{true, true} : read_periodic(line, pairs.at("pbc"));
}

}  // namespace

XyzHeader read_xyz_header(const Input& input, const Lines& line) {
  const Pairs pairs = read_pairs(line);
  XyzHeader header;
  header.plain = !pairs.contains("properties");
  read_properties(line, header.plain ? "species:S:1:pos:R:3" : pairs.at("properties"), header);
  read_cell(line, pairs, header);
  if (pairs.contains("time")) header.time = to_number(pairs.at("time"));
  if (pairs.contains("carom")) {
    std::string json = pairs.at("carom");
    std::replace(json.begin(), json.end(), '\'', '"');
    header.annotation = read_annotation(input, line.number(), percent_decoded(json));
  }
  return header;
}

}  // namespace carom
