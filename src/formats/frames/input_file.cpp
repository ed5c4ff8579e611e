#include "formats/frames/input_file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "base/system/system.hpp"
#include "carom/error.hpp"
#include "carom/examples.hpp"

namespace carom {

void refuse_unreadable(const std::string& path) {
  refuse({"unreadable_file", "{}: cannot be read: {}.", path, std::strerror(errno)});
}

// A file comes before an example of the same name, but a folder does not.
InputFile::InputFile(const std::string& file_or_example) {
  const std::filesystem::file_type type = os::status_of(file_or_example).type();
  const bool missing = type == std::filesystem::file_type::not_found && file_or_example != "/dev/stdin";
  const Example* example = find_example(file_or_example);
  if (example != nullptr && (missing || type == std::filesystem::file_type::directory)) {
    bytes_ = example->json;
  } else if (!missing) {
    open(file_or_example);
  } else {
    std::string names;
    for (const Example& each : examples()) names += (names.empty() ? "" : ", ") + each.name;
    refuse({"no_such_file", "{}: there is no such file or example. The examples are {}.", file_or_example,
            names});
  }
}

InputFile::~InputFile() {
  if (is_mapped_) os::unmap(bytes_);
}

void InputFile::open(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(os::open(os::path_of(path), os::Opening::read),
                                                         close);
  if (!file) refuse_unreadable(path);
  bytes_ = os::map(file.get());
  is_mapped_ = !bytes_.empty();
  if (!is_mapped_) read_stream(file.get(), path);
}

void InputFile::read_stream(std::FILE* file, const std::string& path) {
  constexpr std::size_t longest_stream = std::size_t{1} << 30;
  std::array<char, 1 << 16> block{};
  // No format starts with a zero byte, and its reader will say so: an endless source of them is not read on.
  while (!copy_.starts_with('\0') && std::feof(file) == 0) {
    std::clearerr(file);
    const std::size_t size = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0 && errno != EINTR) refuse_unreadable(path);
    if (copy_.size() + size > longest_stream) {
      refuse({"pipe_too_long", "{}: a pipe may bring 1 GiB at most. Save it as a file first.", path});
    }
    copy_.append(block.data(), size);
  }
  bytes_ = copy_;
}

void InputFile::release() const {
  if (is_mapped_) os::release(bytes_);
}

}  // namespace carom
