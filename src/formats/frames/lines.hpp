// Text files as lines, words and numbers.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/words.hpp"
#include "formats/frames/reading.hpp"

namespace carom {

inline constexpr std::size_t longest_line = std::size_t{1} << 26;
inline constexpr std::size_t most_columns = 16'384;  // as in a spreadsheet

// A place in a text whose lines end in LF, CRLF or CR. A copy is a bookmark.
class Lines {
 public:
  // Skips a byte order mark.
  explicit Lines(const Input& input);

  // Moves to the next line. False at the end.
  bool next();
  // The same, passing over lines of nothing but spaces.
  bool next_filled();

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t number() const { return number_; }
  // False for a last line with no line end, which may have been cut.
  [[nodiscard]] bool ended() const { return ended_; }

  [[noreturn]] void refuse(const Message& message) const { input_->refuse(number_, message); }
  // Splits the line at spaces and tabs.
  void split(std::vector<std::string_view>& words) const;
  [[noreturn]] void refuse_width(std::size_t found, std::size_t needed) const {
    refuse({"xyz_line_width", "the line has {} columns, but needs {}.", found, needed});
  }
  // Refuses a word that is not a number, saying `what` it should be.
  [[nodiscard]] double number_in(std::string_view word, std::string_view what) const;

 private:
  const Input* input_;
  std::string_view rest_;
  std::string_view text_;
  std::size_t number_ = 0;
  bool ended_ = true;
};

}  // namespace carom
