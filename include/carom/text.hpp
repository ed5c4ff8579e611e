// Numbers and users' text as people read them on a terminal.
#pragma once

#include <cstdint>
#include <string>

namespace carom {

// 1,234,567
std::string grouped(std::uint64_t count);

// The text with a space for each control character, which a terminal would obey.
std::string printable(std::string text);

}  // namespace carom
