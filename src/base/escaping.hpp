// Users' text, made safe to stand inside another language.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string>
#include <string_view>

namespace carom {

// For the content of an HTML or SVG element, or an attribute in quotes.
inline std::string markup_escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", int(letter)) : std::string(1, letter);
  }
  return safe;
}

// With %XX for each byte that is awkward, is % itself, or is not printable ASCII.
inline std::string percent_encoded(std::string_view text, std::string_view awkward) {
  std::string coded;
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c < 0x7f && c != '%' && awkward.find(char(c)) == std::string_view::npos;
    coded += plain ? std::string(1, char(c)) : fmt::format("%{:02X}", c);
  }
  return coded;
}

inline std::string percent_decoded(std::string_view word) {
  std::string text;
  for (std::size_t i = 0; i < word.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = word.data() + i + 1;
    const bool coded = word[i] == '%' && i + 2 < word.size() &&
                       std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += coded ? char(byte) : word[i];
    if (coded) i += 2;
  }
  return text;
}

}  // namespace carom
