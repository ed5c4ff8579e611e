#include "base/escaping.hpp"

#include <fmt/core.h>

namespace carom {

std::string markup_escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", int(letter)) : std::string(1, letter);
  }
  return safe;
}

std::string percent_encoded(std::string_view text, std::string_view awkward) {
  std::string coded;
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c < 0x7f && c != '%' && awkward.find(char(c)) == std::string_view::npos;
    coded += plain ? std::string(1, char(c)) : fmt::format("%{:02X}", c);
  }
  return coded;
}

}  // namespace carom
