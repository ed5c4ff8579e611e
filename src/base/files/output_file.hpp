#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "carom/error.hpp"

namespace carom {

// Throws InputError if one of `outputs` cannot be written, is one of `inputs` under any name, or is
// named twice. It touches nothing, so it can come before the work.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs = {});

// The extension in lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);

// Throws InputError unless the path has this extension or, like /dev/stdout, none.
void check_extension(const std::string& path, const std::string& wanted);

// Whether the path is a device, a pipe or an open descriptor such as /dev/stdout, which a rename must not
// replace.
bool is_stream(const std::string& path);

// Throws std::system_error with the cause that errno gives.
[[noreturn]] void throw_write_error(const std::string& path);

// A new folder that only this user can read, whose name starts so. Throws std::system_error.
std::string make_temporary_folder(const std::string& name);

// Has other processes write at an offset of the file with this path, and returns how many bytes they wrote.
using Appender = std::function<std::uint64_t(const std::string& path, std::uint64_t offset)>;

// A file that appears whole or not at all. Bytes go to a temporary file beside it, which commit() syncs and
// renames; without a commit, an older file stays as it was. Devices and pipes are written directly.
class OutputFile : private std::streambuf {
 public:
  // Throws InputError if the path cannot be written.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  // A failed write, as on a full disk, throws std::system_error naming the file, and so does commit().
  std::ostream& stream() { return stream_; }
  // Replaces bytes already written.
  void overwrite(std::uint64_t offset, std::string_view bytes);
  // Not for a device or a pipe. Returns what the appender does.
  std::uint64_t let_append(const Appender& append);
  // If only the rename fails, the finished file is kept under another name, which the error gives.
  void commit();

 private:
  // These pass bytes to stdio, and turn its failures into exceptions that keep their cause.
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  int sync() override;
  void open_temporary();
  [[noreturn]] void keep_beside_target(const std::filesystem::path& finished) const;

  std::string path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // empty for a stream, and after the commit
  std::FILE* file_ = nullptr;
  std::ostream stream_{this};
};

// Each writes a whole OutputFile.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace carom
