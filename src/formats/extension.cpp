// Apart from output_file.cpp, since the applet reads files and has no file system to write to.
#include <filesystem>

#include "carom/output_file.hpp"
#include "formats/read/lines.hpp"

namespace carom {

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

}  // namespace carom
