// Words and numbers as people and programs write them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "carom/error.hpp"

namespace carom {

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
// With ASCII for the full-width letters, digits, signs and space of East Asian keyboards.
std::string half_width(std::string_view text);
// The start of a file's text in quotes, fit for a message whatever its bytes.
std::string excerpt(std::string_view text);
// Levenshtein's distance, ignoring case, and the one of some names for which it is least.
std::size_t edits_between(std::string_view typed, std::string_view name);
std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names);
// Whether a name is in a list that has a space on both sides of each.
bool is_among(std::string_view name, std::string_view names);
bool is_utf8(std::string_view text);
Message not_utf8();

// A number with a decimal point, in any spelling of C, Java or Fortran. It may be infinite, but not NaN.
std::optional<double> to_number(std::string_view word);
std::optional<std::uint64_t> to_count(std::string_view word);

}  // namespace carom
