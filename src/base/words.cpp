#include "base/words.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/any_of.hpp"
#include "base/json_value.hpp"

namespace carom {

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

// U+FF01 to U+FF5E are ASCII's ! to ~. In UTF-8 they are EF BC 81 to EF BD 9E, six bits to a byte.
std::string half_width(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool is_wide = text.size() >= 3 && (text.starts_with("\xEF\xBC") || text.starts_with("\xEF\xBD"));
    const int code = is_wide                      ? ((text[1] & 1) << 6 | (text[2] & 0x3F)) + ' '
                     : text.starts_with("\u3000") ? ' '
                                                  : 0;
    const bool has_twin = code >= ' ' && code <= '~';
    plain += has_twin ? char(code) : text[0];
    text.remove_prefix(has_twin ? 3 : 1);
  }
  return plain;
}

Message not_utf8() {
  return {"not_utf8",
          "this is not UTF-8 text. Name its encoding with {@encoding NAME}, such as utf-16, shift_jis or "
          "windows-1252, or save it as UTF-8."};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return json_text(text.size() <= longest ? std::string(text) : std::string(text.substr(0, longest)) + "...");
}

std::size_t edits_between(std::string_view typed, std::string_view name) {
  constexpr std::size_t most_compared = 60;
  const std::string wanted = lower_case(name);
  std::vector<std::size_t> row(wanted.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : lower_case(typed.substr(0, most_compared))) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == wanted[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  return *std::min_element(names.begin(), names.end(),
                           [&](auto a, auto b) { return edits_between(typed, a) < edits_between(typed, b); });
}

bool is_among(std::string_view name, std::string_view names) {
  return !name.empty() && names.find(" " + std::string(name) + " ") != std::string_view::npos;
}

bool is_utf8(std::string_view text) {
  if (all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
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
