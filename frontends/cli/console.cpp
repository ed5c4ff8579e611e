#include "console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace carom::cli {

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void tell(const char* message) noexcept { std::fprintf(stderr, "carom: %s\n", message); }

}  // namespace carom::cli
