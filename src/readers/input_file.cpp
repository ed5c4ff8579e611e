#include "readers/input_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "carom/error.hpp"
#include "carom/examples.hpp"

namespace carom {
namespace {

constexpr std::size_t longest_stream = std::size_t{1} << 30;

[[noreturn]] void refuse_unreadable(const std::string& path) {
  refuse({"unreadable_file", "{}: cannot be read: {}.", path, std::strerror(errno)});
}

}  // namespace

// A file comes before an example of the same name, but a folder does not.
InputFile::InputFile(const std::string& file_or_example) {
  struct stat status {};
  const bool exists = ::stat(file_or_example.c_str(), &status) == 0;
  const bool missing = !exists && (errno == ENOENT || errno == ENOTDIR);
  const Example* example = find_example(file_or_example);
  if (example != nullptr && (missing || S_ISDIR(status.st_mode))) {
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
  if (mapping_ != nullptr) ::munmap(mapping_, bytes_.size());
}

void InputFile::open(const std::string& path) {
  struct Descriptor {
    int number;
    ~Descriptor() { ::close(number); }
  };
  const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  struct stat status {};
  if (file.number < 0 || ::fstat(file.number, &status) != 0) refuse_unreadable(path);
  const auto size = std::size_t(status.st_size);
  void* mapping =
      S_ISREG(status.st_mode) ? ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number, 0) : MAP_FAILED;
  if (mapping == MAP_FAILED) return read_stream(file.number, path);
  mapping_ = mapping;
  bytes_ = {static_cast<const char*>(mapping), size};
}

void InputFile::read_stream(int descriptor, const std::string& path) {
  std::array<char, 1 << 16> block{};
  // No format starts with a zero byte, and its reader will say so: an endless source of them is not read on.
  while (!copy_.starts_with('\0')) {
    const ssize_t size = ::read(descriptor, block.data(), block.size());
    if (size == 0) break;
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) refuse_unreadable(path);
    if (copy_.size() + size > longest_stream) {
      refuse({"pipe_too_long", "{}: a pipe may bring 1 GiB at most. Save it as a file first.", path});
    }
    copy_.append(block.data(), size);
  }
  bytes_ = copy_;
}

void InputFile::release() const {
#ifndef __EMSCRIPTEN__
  if (mapping_ != nullptr) ::madvise(mapping_, bytes_.size(), MADV_DONTNEED);
#endif
}

}  // namespace carom
