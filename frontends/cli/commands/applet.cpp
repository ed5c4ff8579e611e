#include "carom/applet.hpp"

#include "base/files/output_file.hpp"
#include "command.hpp"
#include "scene_arguments.hpp"
#include "system/system.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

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
    // The folder outlives the program, since a browser reads it later.
    const std::string path = output_ ? *output_ : make_temporary_folder("carom") + "/carom.html";
    write_file(path, html);
    if (output_) return done;
    if (!os::open_in_browser(path)) tell("no browser could be started from here. Open this file in one:");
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
