#include "readers/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "base/words.hpp"

namespace carom {

std::string decoded(const Input& input) {
  const std::string& name = input.options.encoding;
  iconv_t opened = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    input.refuse(
        0, {"unknown_encoding", "there is no encoding {}. Usual ones are utf-16, shift_jis and windows-1252.",
            excerpt(name)});
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  char* unread = const_cast<char*>(input.bytes.data());
  for (std::size_t left = input.bytes.size(); left > 0;) {
    std::array<char, 4096> block{};
    char* end = block.data();
    std::size_t room = block.size();
    const bool failed = iconv(opened, &unread, &left, &end, &room) == std::size_t(-1) && errno != E2BIG;
    text.append(block.data(), end);
    if (!failed) continue;
    input.refuse(
        1 + std::count(text.begin(), text.end(), '\n'),
        {"wrong_encoding", "this is not {} text. Name another with {@encoding NAME}.", excerpt(name)});
  }
  return text;
}

}  // namespace carom
