#pragma once

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

namespace carom::cli {

// Writes a result to standard output. Throws std::system_error if it cannot.
inline void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

// Writes a message, as a line of standard error.
inline void tell(const char* message) noexcept { std::fprintf(stderr, "carom: %s\n", message); }
inline void tell(const std::string& message) noexcept { tell(message.c_str()); }

}  // namespace carom::cli
