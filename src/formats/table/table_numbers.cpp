#include "formats/table/table_numbers.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/words.hpp"

namespace carom {
namespace {

constexpr std::string_view digits = "0123456789";

// With ASCII in place of a typeset minus, and ' in place of any space.
std::string in_ascii(std::string_view cell) {
  constexpr std::array<std::pair<std::string_view, char>, 7> signs{{{"\u2212", '-'},
                                                                    {"\u2013", '-'},
                                                                    {" ", '\''},
                                                                    {"\u00a0", '\''},
                                                                    {"\u202f", '\''},
                                                                    {"\u2009", '\''},
                                                                    {"\u2019", '\''}}};
  std::string text;
  while (!cell.empty()) {
    const auto sign =
        std::find_if(signs.begin(), signs.end(), [&](const auto& it) { return cell.starts_with(it.first); });
    text += sign == signs.end() ? cell[0] : sign->second;
    cell.remove_prefix(sign == signs.end() ? 1 : sign->first.size());
  }
  return text;
}

// Takes the marks out of "12,345,678", if they stand where they should.
void ungroup(std::string& text, char mark) {
  const std::size_t start = text.find_first_not_of("+-");
  std::size_t at = text.find_first_not_of(digits, start);
  if (at == std::string::npos || at == start || at - start > 3 || text[start] == '0') return;
  std::string plain = text.substr(0, at);
  for (; at < text.size() && text[at] == mark; at += 4) {
    if (std::min(text.find_first_not_of(digits, at + 1), text.size()) != at + 4) return;
    plain.append(text, at + 1, 3);
  }
  text = plain + text.substr(at);
}

}  // namespace

std::optional<double> cell_number(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.') {
    if (const std::optional<double> plain = to_number(cell)) return plain;
  }
  const char other_mark = decimal_mark == '.' ? ',' : '.';
  std::string text = in_ascii(half_width(cell));
  ungroup(text, '\'');
  ungroup(text, other_mark);
  if (text.find(other_mark) != std::string::npos) return std::nullopt;
  std::replace(text.begin(), text.end(), ',', '.');
  return to_number(text);
}

bool is_ambiguous(std::string_view cell, char mark) {
  if (cell.size() < 5 || cell[cell.size() - 4] != mark) return false;
  const std::optional<double> with_point = cell_number(cell, '.');
  const std::optional<double> with_comma = cell_number(cell, ',');
  return with_point && with_comma && with_point != with_comma;
}

std::optional<char> decimal_mark_of(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return std::nullopt;
  const bool point = cell_number(cell, '.').has_value();
  if (point == cell_number(cell, ',').has_value()) return std::nullopt;
  return point ? '.' : ',';
}

}  // namespace carom
