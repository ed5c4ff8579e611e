#include "formats/frames/lines.hpp"

#include <algorithm>

namespace carom {

Lines::Lines(const Input& input) : input_(&input), rest_(input.bytes) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

bool Lines::next() {
  if (rest_.empty()) return false;
  ++number_;
  const std::string_view window = rest_.substr(0, longest_line);
  const auto end = std::find_if(window.begin(), window.end(), [](unsigned char c) {
    return c <= '\r' && (c == '\n' || c == '\r' || c == 0);
  });
  text_ = window.substr(0, end - window.begin());
  if (text_.size() == longest_line)
    refuse({"line_too_long", "the line is over {} MiB long.", longest_line >> 20});
  rest_.remove_prefix(text_.size());
  if (rest_.starts_with('\0')) refuse(not_utf8());
  ended_ = !rest_.empty();
  if (ended_) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  return true;
}

bool Lines::next_filled() {
  while (next()) {
    if (!trimmed(text_).empty()) return true;
  }
  return false;
}

void Lines::split(std::vector<std::string_view>& words) const {
  words.clear();
  const char* end = text_.data() + text_.size();
  for (const char* at = text_.data(); (at = std::find_if_not(at, end, is_blank)) != end;) {
    if (words.size() == most_columns)
      refuse({"line_too_wide", "the line has over {} columns.", most_columns});
    const char* stop = std::find_if(at, end, is_blank);
    words.emplace_back(at, stop - at);
    at = stop;
  }
}

double Lines::number_in(std::string_view word, std::string_view what) const {
  const std::optional<double> value = to_number(word);
  if (!value) refuse({"not_a_number", "{} is {}, which is not a number.", what, excerpt(word)});
  return *value;
}

}  // namespace carom
