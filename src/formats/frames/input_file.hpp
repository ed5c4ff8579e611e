#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace carom {

// The bytes of a file or of a built-in example. A file is mapped, so one frame of a trajectory that is larger
// than the memory can be read.
class InputFile {
 public:
  // Throws InputError.
  explicit InputFile(const std::string& file_or_example);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  // Gives back the memory of what was read so far. The bytes stay readable.
  void release() const;

 private:
  void open(const std::string& path);
  void read_stream(std::FILE* file, const std::string& path);

  std::string_view bytes_;
  std::string copy_;
  bool is_mapped_ = false;
};

// Throws InputError with the cause that errno gives.
[[noreturn]] void refuse_unreadable(const std::string& path);

}  // namespace carom
