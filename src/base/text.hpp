// Numbers and users' text as people read them on a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// 1,234,567
std::string grouped(std::uint64_t count);

// The double nearest to the value's first decimal digits: rounded(3 * 0.1, 15) is 0.3.
double rounded(double value, int digits);

// The least of …, 0.5, 1, 2, 5, 10, … that is not below a positive size.
double next_round_number(double size);

// The text with a space for each control character, which a terminal would obey.
std::string printable(std::string text);

// "collision rate" for "collision_rate".
std::string spaced(std::string_view name);

// "a, b and c"
std::string in_a_sentence(const std::vector<std::string>& names);

}  // namespace carom
