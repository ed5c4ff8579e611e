// Apart from output_file.cpp, since the applet reads files and has no file system to write to.
#include <filesystem>

#include "carom/output_file.hpp"

namespace carom {

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
  }
  return extension;
}

}  // namespace carom
