#include "carom/applet.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "carom/output_file.hpp"
#include "command.hpp"
#include "console.hpp"
#include "scene_arguments.hpp"
#include "values.hpp"

extern char** environ;

namespace carom::cli {
namespace {

// One that only this user can read. It outlives the program, since a browser reads it later.
std::string make_temporary_folder() {
  std::string path = std::filesystem::absolute(std::filesystem::temp_directory_path() / "carom-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) throw std::system_error(errno, std::generic_category(), path);
  return path;
}

// False if there is no display, or nothing to open a file with.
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

class AppletCommand : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options{
        {"SCENE", "", "A scene file, or the name of a built-in example", store(scene_)},
        {"-o,--output", "FILE.html", "Save the page, with the scene inside, and do not open it",
         store(output_)},
        {"--until", "T", "Open paused at this time", store(until_, parse_time)},
    };
    for (Option& option : source_.reading_options()) options.push_back(std::move(option));
    return options;
  }

  int execute() override {
    if (output_) {
      if (const std::string extension = extension_of(*output_); extension != ".html" && extension != ".htm") {
        throw InputError(*output_ + ": the page's name must end in .html, for a browser to open it.");
      }
      check_outputs({*output_}, {scene_.value_or("")});
    }
    const std::string html = page();
    const std::string path = output_ ? *output_ : make_temporary_folder() + "/carom.html";
    OutputFile file(path);
    file.stream() << html;
    file.commit();
    if (output_) return done;
    if (!open_in_browser(path)) tell("no browser could be started from here. Open this file in one:");
    print(path + '\n');
    return done;
  }

 private:
  [[nodiscard]] std::string page() const {
    if (!scene_) {
      if (until_ || !source_.overrides.empty()) throw InputError("--until and --set need a SCENE.");
      return applet_page();
    }
    const Scene scene = load_scene(*scene_, source_.overrides, source_.reading);
    std::string html = applet_page(scene, until_);
    const Simulation trial(scene);  // a gas with no room is refused here, and not in front of a class
    return html;
  }

  SceneArguments source_;
  std::optional<std::string> scene_;
  std::optional<std::string> output_;
  std::optional<double> until_;
};

const Registration<AppletCommand> applet_registration(35, "applet",
                                                      "Open a scene in the browser, or save it as one page",
                                                      R"(Examples:
  carom applet
  carom applet pool --until 0.2
  carom applet scene.json -o lesson.html)");

}  // namespace
}  // namespace carom::cli
