#include "formats/read/lines.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/json_value.hpp"

namespace carom {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

Lines::Lines(const Input& input) : input_(&input), rest_(input.bytes) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

bool Lines::next() {
  if (rest_.empty()) return false;
  ++number_;
  const std::string_view window = rest_.substr(0, longest_line);
  const auto end = std::find_if(window.begin(), window.end(), [](unsigned char c) {
    return c <= '\r' && (c == '\n' || c == '\r' || c == 0);
  });
  text_ = window.substr(0, end - window.begin());
  if (text_.size() == longest_line) refuse(fmt::format("the line is over {} MiB long.", longest_line >> 20));
  rest_.remove_prefix(text_.size());
  if (rest_.starts_with('\0')) refuse("this is not UTF-8 text. If it is a table, save it as CSV UTF-8.");
  ended_ = !rest_.empty();
  if (ended_) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  return true;
}

bool Lines::next_filled() {
  while (next()) {
    if (!trimmed(text_).empty()) return true;
  }
  return false;
}

void Lines::split(std::vector<std::string_view>& words) const {
  words.clear();
  const char* end = text_.data() + text_.size();
  for (const char* at = text_.data(); (at = std::find_if_not(at, end, is_blank)) != end;) {
    if (words.size() == most_columns) refuse(fmt::format("the line has over {} columns.", most_columns));
    const char* stop = std::find_if(at, end, is_blank);
    words.emplace_back(at, stop - at);
    at = stop;
  }
}

double Lines::number_in(std::string_view word, std::string_view what) const {
  const std::optional<double> value = to_number(word);
  if (!value) refuse(fmt::format("{} is {}, which is not a number.", what, excerpt(word)));
  return *value;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : 2);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return json_text(text.size() <= longest ? std::string(text) : std::string(text.substr(0, longest)) + "...");
}

bool is_utf8(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return true;
  return parse_json(json_text(text)).text == text;  // json_text() replaces what is not UTF-8
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = fast_float::from_chars(word.data(), end, value);
  if (error != std::errc() || std::isnan(value)) return std::nullopt;
  if (stop == end) return value;
  if (*stop != 'd' && *stop != 'D') return std::nullopt;
  std::string respelt(word);
  respelt[stop - word.data()] = 'e';
  return to_number(respelt);
}

std::optional<std::uint64_t> to_count(std::string_view word) {
  std::uint64_t count = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, count);
  if (error == std::errc::invalid_argument || stop != end) return std::nullopt;
  return error == std::errc() ? count : UINT64_MAX;
}

}  // namespace carom
