// All that the library asks of the operating system and standard C++ lacks. posix.cpp and windows.cpp give
// it. A function that returns false or null has set errno. Names of files are UTF-8 on every system.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::os {

// A path made straight from a std::string would take it to be in Windows's old code page.
inline std::filesystem::path path_of(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

// Never throws. A file that cannot be looked at counts as absent.
inline std::filesystem::file_status status_of(std::string_view name) {
  std::error_code unreadable;
  return std::filesystem::status(path_of(name), unreadable);
}

// Zeros stand for the bytes that the file lacks.
inline std::string read_bytes(std::string_view name, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream in(path_of(name), std::ios::binary);
  in.seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(count));
  return bytes;
}

enum class Opening { read, append, create_new, overwrite, update };

// In binary, and hidden from child processes. It can be renamed while it is open.
std::FILE* open(const std::filesystem::path& path, Opening opening);
// For a folder, whether files can be made in it.
bool is_writable(const std::filesystem::path& path);
// Whether this value of errno means a full disk or quota.
bool is_out_of_room(int cause);
bool seek(std::FILE* file, std::uint64_t offset);
std::uint64_t tell(std::FILE* file);
// What was flushed then outlasts a power cut.
bool make_durable(std::FILE* file);
// In one step, which outlasts a power cut where the file system can do that.
bool rename(const std::filesystem::path& from, const std::filesystem::path& to);
// False also if something of that name exists. No other user can read it.
bool make_private_folder(const std::filesystem::path& path);

// The bytes of a regular file, to be read only. Empty if it cannot be mapped.
std::string_view map(std::FILE* file);
// Gives back the memory of what was read so far. The bytes stay readable.
void release(std::string_view mapped);
void unmap(std::string_view mapped);

struct Decoded {
  std::string text;  // in UTF-8, up to the line of the first bytes that the encoding lacks
  bool is_whole = true;
};
// Absent for an unknown encoding. Its name is in lower case.
std::optional<Decoded> decode(std::string_view bytes, const std::string& encoding);

// In bytes; infinite if unknown.
double installed_memory();
double address_space();
unsigned process_number();

// A program from the PATH, with no shell between. It does not get Ctrl-C, which is the caller's to answer.
class Child {
 public:
  // All that it prints goes to the file `log`. Throws std::system_error.
  Child(std::vector<std::string> words, const std::filesystem::path& log);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Kills it, unless it has ended.
  ~Child();

  // To its standard input. False if it no longer reads.
  [[nodiscard]] bool feed(std::string_view bytes) const;
  // Ends the input and waits.
  bool ends_well();

 private:
  std::intptr_t input_ = 0;
  std::intptr_t process_ = 0;
};

// Replaces bytes, and goes back to where it was.
inline bool write_at(std::FILE* file, std::uint64_t offset, std::string_view bytes) {
  const std::uint64_t end = tell(file);
  return seek(file, offset) && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
         seek(file, end);
}

}  // namespace carom::os
