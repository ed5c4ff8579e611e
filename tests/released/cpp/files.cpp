// Reading, writing and drawing.
#include <carom/applet.hpp>
#include <carom/output_file.hpp>
#include <carom/render.hpp>
#include <carom/save.hpp>
#include <fstream>
#include <sstream>

#include "check.hpp"

using namespace carom;

namespace {

std::string contents(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void check_output_file() {
  CHECK(extension_of("a.CSV") == ".csv" && is_stream("/dev/stdout") && !is_stream("a.csv"));
  REFUSED(check_extension("a.csv", ".json"));
  REFUSED(check_outputs({"a.csv", "a.csv"}, {"b.csv"}));
  OutputFile file("whole.txt");
  file.stream() << "?b";
  file.overwrite(0, "a");
  const Appender append = [](const std::string& path, std::uint64_t offset) -> std::uint64_t {
    std::fstream(path).seekp(static_cast<std::streamoff>(offset)) << 'c';
    return 1;
  };
  CHECK(file.let_append(append) == 1 && contents("whole.txt").empty());
  file.commit();
  CHECK(contents("whole.txt") == "abc");
}

void check_states() {
  int notes = 0;
  const ReadOptions reading{"csv",
                            {},
                            Bounds{{0, 0}, {9, 9}},
                            std::array{true, false},
                            1.0,
                            2.0,
                            {"x", "y"},
                            ',',
                            true,
                            [&](const std::string&) { ++notes; }};
  const Scene table = read_scene("table.txt", "2,5;4\n4,25;4\n", {{"title", "Two"}}, reading);
  CHECK(table.title == "Two" && table.disks.at(1).mass == 2 && table.disks[1].position.x > 4.25 && notes > 0);

  Simulation pair(head_on());
  REFUSED(check_state_format("state.doc"));
  REFUSED(check_trajectory_format("frames.json", 1));
  TrajectoryFile frames("pair.gsd", 1);
  run(pair, {2.0}, {&frames});
  CHECK(frames.next_time() == 3 && has(frames.saved_name(), "pair.gsd"));
  CHECK(convert("pair.gsd", "pair.csv", {}, ReadOptions{}) == 3);
  CHECK(load_scene("pair.csv", {}, {.frame = 1}).disks.at(1).position == Vec2{2, 0});

  write_state("pair.json", pair);
  std::ostringstream json;
  write_state_json(json, pair);
  CHECK(contents("pair.json") == json.str());
  CHECK(open_simulation("pair.json", {}, Options{}, ReadOptions{}).fingerprint() == pair.fingerprint());
}

void check_pictures() {
  Simulation pair(head_on());
  const Look look{color_by_named("speed"), true, true, Bounds{{-2, -2}, {6, 2}}, 4.0};
  const Image image = draw_image(pair, 80, 40, look);
  CHECK(look.color == ColorBy::speed && image.rgb.size() == 80 * 40 * 3 &&
        to_png(image).starts_with("\x89PNG"));
  CHECK(has(draw_svg(pair, 80, 40, look), "<circle"));
  CHECK(has(to_svg(explain(find_collision(pair, 1).collision.value()), true), "<svg"));

  const RenderPlan plan{.until = 2.0, .width = 80, .height = 40, .look = look, .trails = 1, .traced = {1}};
  CHECK(is_film("a.gif") && !is_film("a.png"));
  REFUSED(check(plan, "a.doc"));
  const Rendered rendered = render(pair, "pair.png", plan, {});
  CHECK(rendered.frames == 1 && rendered.last_time == 2 && rendered.top_speed == 4 &&
        contents("pair.png").starts_with("\x89PNG"));
  CHECK(is_replay("pair.gsd", "a.gif", {}, ReadOptions{}) && !is_replay("pool", "a.gif", {}));
  CHECK(replay("pair.gsd", "pair.svg", {.until = 1.5}, {}, ReadOptions{}, {}).last_time == 1);
}

void check_applet() {
  Scene crowd = small_gas();
  crowd.gases[0].disks = most_disks_in_a_page + 1;
  REFUSED(check_fits_in_a_page(crowd));
  if (has_applet()) {
    CHECK(has(applet_page(), "carom-scene") && has(applet_page(head_on(), 1.5), "until=1.5"));
  } else {
    CHECK(throws<std::runtime_error>([] { applet_page(); }));
  }
}

}  // namespace

void check_files() {
  check_output_file();
  check_states();
  check_pictures();
  check_applet();
}
