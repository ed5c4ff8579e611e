#include "values.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "carom/error.hpp"

namespace carom::cli {

double parse_number(const std::string& text) {
  const char* begin = text.data() + (text.starts_with('+') ? 1 : 0);
  const char* end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    throw InputError(fmt::format("\"{}\" is not a finite number. Write it like 12, 0.5 or 1e9.", text));
  }
  return value;
}

double parse_time(const std::string& text) {
  const double time = parse_number(text);
  if (time < 0 || time > largest_time) {
    throw InputError(fmt::format("a time must be from 0 to {}, not {}.", largest_time, text));
  }
  return std::abs(time);  // not −0
}

std::uint64_t parse_count(const std::string& text, std::uint64_t least) {
  constexpr double most = 1e18;
  const double value = parse_number(text);
  if (value < double(least) || value > most || value != std::floor(value)) {
    throw InputError(fmt::format("a count must be a whole number from {} to 1e18, not {}.", least, text));
  }
  // A double would round a count of more than 15 digits.
  std::uint64_t exact = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, exact).ptr == end ? exact : std::uint64_t(value);
}

std::string parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  for (const std::string& choice : choices) {
    if (strcasecmp(choice.c_str(), text.c_str()) == 0) return choice;
  }
  throw InputError(fmt::format("\"{}\" is not one of {}.", text, fmt::join(choices, ", ")));
}

std::vector<std::string> parse_list(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream in(text + ',');  // so that an empty last item counts too
  for (std::string item; std::getline(in, item, ',');) items.push_back(item);
  return items;
}

std::uint32_t parse_small_count(const std::string& text, std::uint64_t least) {
  return std::uint32_t(std::min<std::uint64_t>(parse_count(text, least), UINT32_MAX));
}

std::vector<std::uint32_t> parse_disk_numbers(const std::string& text) {
  std::vector<std::uint32_t> numbers;
  for (const std::string& item : parse_list(text)) numbers.push_back(parse_small_count(item, 0));
  return numbers;
}

Bounds parse_bounds(const std::string& text) {
  std::string commas = text;
  std::replace(commas.begin(), commas.end(), 'x', ',');  // 40x30
  std::vector<double> numbers;
  for (const std::string& item : parse_list(commas)) numbers.push_back(parse_number(item));
  if (numbers.size() == 2) numbers.insert(numbers.begin(), 2, 0);
  if (numbers.size() != 4 || numbers[2] <= numbers[0] || numbers[3] <= numbers[1]) {
    throw InputError(fmt::format(
        "\"{}\" is not a width and height, such as 40,30, nor the lower left and upper right corners, such "
        "as -20,-15,20,15.",
        text));
  }
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

}  // namespace carom::cli
