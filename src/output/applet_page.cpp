#include <fmt/format.h>

#include <stdexcept>
#include <string_view>

#include "base/escaping.hpp"
#include "carom/applet.hpp"
#include "carom/scene_json.hpp"
#include "scene/validate/checks.hpp"
#include "scene/validate/validate.hpp"

namespace carom {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays): a string_view would count its length while compiling
constexpr char applet_html[] =
#include "applet_page.inc"  // made by cmake/Applet.cmake; empty without the page
    ;

// The page reads this tag's content as it reads the part of a link after "#".
constexpr std::string_view scene_tag = R"(<meta name="carom-scene" content=")";

// Escapes whatever could end the attribute, or mean something in a link.
std::string link_encoded(std::string_view text) { return percent_encoded(text, "\"&+<>"); }

}  // namespace

bool has_applet() { return sizeof applet_html > 1; }

std::string applet_page() {
  if (has_applet()) return {applet_html, sizeof applet_html - 1};
  throw std::runtime_error(
      "this carom was built without the applet, whose page takes Emscripten and Node.js to make. In carom's "
      "source folder run ./dev build applet, or build with -DCAROM_APPLET_PAGE=FILE to use a page made "
      "elsewhere.");
}

std::string applet_page(const Scene& scene, std::optional<double> paused_at) {
  validate(scene);
  check_fits_in_a_page(scene);
  std::string fragment = "scene=" + link_encoded(to_json(scene));
  if (paused_at) {
    check_time("the time to pause at", paused_at);
    fragment += "&amp;until=" + link_encoded(fmt::format("{}", *paused_at));
  }
  std::string html = applet_page();
  const std::size_t begin = html.find(scene_tag) + scene_tag.size();
  return html.replace(begin, html.find('"', begin) - begin, fragment);
}

}  // namespace carom
