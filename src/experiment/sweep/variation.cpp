#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "base/text.hpp"
#include "base/tolerances.hpp"
#include "base/words.hpp"
#include "carom/sweep.hpp"

namespace carom {
namespace {

// A separator inside brackets or quotes is part of a value, as in [0, -1].
std::vector<std::string_view> split_outside_values(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  std::size_t begin = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char letter = text[place];
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      if (letter == '\\') ++place;
      continue;
    }
    depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
    if (letter != separator || depth > 0) continue;
    items.push_back(trimmed(text.substr(begin, place - begin)));
    begin = place + 1;
  }
  items.push_back(trimmed(text.substr(begin)));
  return items;
}

// Rounded at the 14th digit of the larger end, so that 0.1 + 2 × 0.1 is 0.3 and −0.3 + 3 × 0.1 is 0.
double as_typed(double value, double scale) {
  if (std::abs(value) < tolerance::range_zero * scale) return 0;
  return rounded(value, 14 - int(std::floor(std::log10(scale)) - std::floor(std::log10(std::abs(value)))));
}

void add_range(std::string_view range, std::vector<std::string>& values) {
  const auto refuse_range = [&](const Message& cause) {
    refuse({"in_range", "the range {} {cause}.", excerpt(range), cause});
  };
  std::vector<double> numbers;
  for (const std::string_view word : split_outside_values(range, ':')) {
    numbers.push_back(to_number(word).value_or(never));
  }
  const auto is_number = [](double number) { return std::abs(number) <= largest_time; };
  if (numbers.size() != 3 || !all_of(numbers, is_number)) {
    refuse_range({"not_a_range", "is not three numbers FROM:TO:STEP, such as 0.1:0.6:0.05"});
  }
  const double from = numbers[0];
  const double step = numbers[2];
  const double scale = std::max({std::abs(from), std::abs(numbers[1]), std::abs(step)});
  if (std::abs(step) <= tolerance::range_step * scale)
    refuse_range({"step_too_small", "has a step too small to move it"});
  const double steps =
      std::floor((numbers[1] - from + tolerance::range_end * std::copysign(scale, step)) / step);
  if (steps < 0) refuse_range({"step_away", "steps away from its end. The order is FROM:TO:STEP"});
  if (steps + double(values.size()) >= most_sweep_runs) {
    refuse_range({"too_many_values", "makes more than {} values", grouped(most_sweep_runs)});
  }
  for (int count = 0; count <= int(steps); ++count) {
    values.push_back(fmt::format("{}", count == 0 ? from : as_typed(from + count * step, scale)));
  }
}

}  // namespace

Variation parse_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    refuse({"not_a_variation", "{} is not KEY=FROM:TO:STEP or KEY=A,B,C, such as gas.packing=0.1:0.6:0.05.",
            excerpt(text)});
  }
  Variation variation{std::string(trimmed(text.substr(0, equals))), {}};
  for (const std::string_view item : split_outside_values(text.substr(equals + 1), ',')) {
    if (item.empty()) refuse({"empty_value", "{} has an empty value.", excerpt(text)});
    if (split_outside_values(item, ':').size() > 1) {
      add_range(item, variation.values);
    } else {
      variation.values.emplace_back(item);
    }
  }
  return variation;
}

}  // namespace carom
