#pragma once

#include <string>

namespace carom::cli {

// Writes a result to standard output. Throws std::system_error if it cannot.
void print(const std::string& text);

// Writes a message, as a line of standard error.
void tell(const char* message) noexcept;
inline void tell(const std::string& message) noexcept { tell(message.c_str()); }

}  // namespace carom::cli
