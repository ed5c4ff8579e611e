#include "formats/frames/encoding.hpp"

#include <algorithm>

#include "base/system/system.hpp"
#include "base/words.hpp"

namespace carom {

std::string decoded(const Input& input) {
  const std::string& name = input.options.encoding;
  std::optional<os::Decoded> result = os::decode(input.bytes, lower_case(name));
  if (!result) {
    input.refuse(
        0, {"unknown_encoding", "there is no encoding {}. Usual ones are utf-16, shift_jis and windows-1252.",
            excerpt(name)});
  }
  const std::string& text = result->text;
  if (!result->is_whole) {
    input.refuse(
        1 + std::count(text.begin(), text.end(), '\n'),
        {"wrong_encoding", "this is not {} text. Name another with {@encoding NAME}.", excerpt(name)});
  }
  return std::move(result->text);
}

}  // namespace carom
