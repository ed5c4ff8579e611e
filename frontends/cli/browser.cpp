#include "browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

extern char** environ;

namespace carom::cli {

std::string make_temporary_folder() {
  std::string path = std::filesystem::absolute(std::filesystem::temp_directory_path() / "carom-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) throw std::system_error(errno, std::generic_category(), path);
  return path;
}

bool open_in_browser(const std::string& path) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
  const auto is_set = [](const char* name) {
    return std::getenv(name) != nullptr && *std::getenv(name) != 0;
  };
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return false;
#endif
  // The opener may last as long as the browser, so it is not waited for and gets none of our streams.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  std::string argument = path;
  const std::array<char*, 3> arguments{opener.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, opener.c_str(), &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0;
}

}  // namespace carom::cli
