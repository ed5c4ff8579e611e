#include "carom/render.hpp"

#include <fmt/format.h>

#include "base/files/output_file.hpp"
#include "base/text.hpp"
#include "carom/parts/summary_text.hpp"
#include "command.hpp"
#include "progress_bar.hpp"
#include "scene_arguments.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

class RenderCommand : public Command {
 public:
  std::vector<Option> options() override {
    return source_.after({
        {"-o,--output", "FILE", "A picture, .svg or .png; or a film, .gif or .mp4", store(output_),
         Option::Use::required},
        {"--until,--at", "T", "The picture's time, or the film's end", store(plan_.until, parse_time)},
        {"--collisions", "K", "The same, as a number of disk-disk collisions",
         store(plan_.collisions, parse_count, 0)},
        {"--from", "T", "The film's start", store(plan_.from, parse_time)},
        {"--seconds", "S", "How long the film plays (default 10)", store(plan_.seconds, parse_number)},
        {"--fps", "F", "Frames a second (default 25 for GIF, 30 for MP4)", store(plan_.fps, parse_number)},
        {"--width", "W", "In pixels", store(plan_.width, parse_small_count, 1)},
        {"--height", "H", "In pixels; either follows from the other",
         store(plan_.height, parse_small_count, 1)},
        {"--view", "X0,Y0,X1,Y1", "The part of the plane to show", store(plan_.look.view, parse_bounds)},
        {"--color,--colour", "BY", "scene (default), kind, speed, psi6, psi6-angle or neighbours",
         store(plan_.look.color, color_by_named)},
        {"--arrows", "", "Draw the velocities", set_flag(plan_.look.arrows)},
        {"--top-speed", "V", "The speed at the top of the colour scale and of a full arrow",
         store(plan_.look.top_speed, parse_number)},
        {"--trails", "DT", "Draw the paths of the last DT of simulated time",
         store(plan_.trails, parse_time)},
        {"--trace", "I,J", "The numbers of the disks that get trails (default all)",
         store(plan_.traced, parse_disk_numbers)},
        {"--clock", "", "Show the time", set_flag(plan_.look.clock)},
        {"--legend", "", "Show what the colours mean: the kinds, or a colour bar",
         set_flag(plan_.look.legend)},
        {"--dark", "", "On a dark background", set_flag(plan_.look.dark)},
        {"--collision", "K", "Draw the diagram of the K-th disk-disk collision instead, as .svg",
         store(explained_, parse_count, 1)},
    });
  }

  int execute() override {
    check(plan_, output_);
    check_outputs({output_}, {source_.scene});
    if (explained_) return draw_diagram(*explained_);
    const Rendered rendered = draw();
    if (rendered.run.ending == Ending::cancelled) return interrupted_status();
    if (rendered.frames > 0) tell(description_of(rendered));
    if (const std::string note = ending_message(rendered.run).text; !note.empty()) tell(note);
    return rendered.run.failed() ? cannot_go_on : done;
  }

 private:
  Rendered draw() {
    ProgressBar bar;
    if (is_replay(source_.scene, output_, plan_, source_.reading)) {
      defer_signals();
      return replay(source_.scene, output_, plan_, source_.overrides, source_.reading, bar.follow("reading"));
    }
    Simulation simulation = source_.open();
    defer_signals();  // so that no temporary file stays behind
    return render(simulation, output_, plan_, bar.follow("looking ahead"));
  }

  [[nodiscard]] int draw_diagram(std::uint64_t number) const {
    if (extension_of(output_) != ".svg") {
      throw InputError(
          "--collision K draws a diagram, as .svg. For the whole scene at that moment, pass --collisions K.");
    }
    const Look& look = plan_.look;
    if (plan_.until || plan_.collisions || plan_.width > 0 || plan_.height > 0 || plan_.trails > 0 ||
        look.view || look.clock || look.legend || look.top_speed || look.color != ColorBy::scene) {
      throw InputError(
          "the diagram of --collision K has its own moment, size and look. Only --dark changes it.");
    }
    const std::optional<Explanation> explanation = source_.explained(number);
    if (!explanation) return cannot_go_on;
    write_file(output_, to_svg(*explanation, look.dark));
    return done;
  }

  [[nodiscard]] std::string description_of(const Rendered& rendered) const {
    std::string text = fmt::format("wrote {}: {} by {} pixels, ", output_, rendered.width, rendered.height);
    text += rendered.frames == 1
                ? fmt::format("at time {:.10g}.", rendered.last_time)
                : fmt::format("{} frames from time {:.10g} to {:.10g}.", grouped(rendered.frames),
                              rendered.first_time, rendered.last_time);
    if (plan_.look.color != ColorBy::speed) return text;
    return text + fmt::format(" Speeds run from 0, blue, to {:.4g}, yellow.", rendered.top_speed);
  }

  SceneArguments source_;
  std::string output_;
  RenderPlan plan_;
  std::optional<std::uint64_t> explained_;
};

const Registration<RenderCommand> render_registration(
    60, "render", "Draw a picture or a film",
    R"(A picture shows the start, unless --until or --collisions says otherwise. A film ends where
carom run would, and needs ffmpeg. A trajectory file is drawn from its stored frames.

Examples:
  carom render brownian -o path.png --until 200 --trails 200 --trace 0
  carom render melting -o melting.mp4 --color psi6
  carom render run.gsd -o run.gif
  carom render glancing -o diagram.svg --collision 1)");

}  // namespace
}  // namespace carom::cli
