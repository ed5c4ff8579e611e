#include "base/files/output_file.hpp"
#include "base/text.hpp"
#include "carom/render.hpp"
#include "output/pictures/film_file.hpp"
#include "scene/validate/checks.hpp"

namespace carom {
namespace {

void check_film(const RenderPlan& plan, const std::string& path) {
  const double highest = is_gif(path) ? 50 : 240;  // browsers slow a faster GIF down
  const double rate = frame_rate(plan, path);
  if (!(rate >= 0.1 && rate <= highest)) {
    refuse({"fps_out_of_range", "{} can have from 0.1 to {} frames a second, not {}.",
            is_gif(path) ? "a GIF" : "an MP4", highest, rate});
  }
  if (plan.seconds && !(*plan.seconds > 0 && *plan.seconds * rate <= most_film_frames)) {
    refuse({"film_length_out_of_range", "a film must last more than 0 seconds, and have at most {} frames.",
            grouped(most_film_frames)});
  }
  if (plan.from && plan.until && *plan.from >= *plan.until) {
    refuse(
        {"film_runs_backwards", "the film would start at time {} and end at {}.", *plan.from, *plan.until});
  }
  if (!is_gif(path) && (plan.width % 2 == 1 || plan.height % 2 == 1)) {
    refuse({"odd_film_size", "an MP4's width and height must be even."});
  }
}

}  // namespace

void check(const RenderPlan& plan, const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension != ".svg" && extension != ".png" && !is_film(path)) {
    refuse(
        {"not_a_picture_extension", "cannot draw {}. Give it the extension .svg, .png, .gif or .mp4.", path});
  }
  check_time("the end", plan.until);
  check_time("the start", plan.from);
  check_time("the length of the trails", plan.trails);
  check_look(plan.look, {plan.width, plan.height});
  if (!plan.traced.empty() && plan.trails == 0) {
    refuse({"trace_needs_trails", "traced disks need a length of trail. Pass {@trails DT}."});
  }
  if (is_film(path)) return check_film(plan, path);
  if (plan.trails > 0 && !plan.until && !plan.collisions) {
    refuse({"trails_need_until", "trails need a past to show. Pass {@until T}."});
  }
  if (plan.from || plan.seconds || plan.fps) {
    refuse({"film_options_for_picture",
            "{@from}, {@seconds} and {@fps} are for films. A picture shows the time given by {@until}."});
  }
}

}  // namespace carom
