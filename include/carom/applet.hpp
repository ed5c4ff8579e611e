// The applet: one HTML page that simulates and explains a scene, offline (docs/applet.md).
#pragma once

#include <optional>
#include <string>

#include "carom/error.hpp"
#include "carom/scene.hpp"

namespace carom {

// With more, the engine and its snapshots would not fit in a browser's memory.
inline constexpr std::uint64_t most_disks_in_a_page = 1'000'000;

// Whether this build of the library holds the page. If not, applet_page() throws std::runtime_error, whose
// message says how to get it.
bool has_applet();

// The page, opening on its gallery.
std::string applet_page();
// The page with a scene inside: playing, or else paused at a time. Throws InputError if the scene has an
// invalid field or too many disks, or if the time is out of range.
std::string applet_page(const Scene& scene, std::optional<double> paused_at = {});

// Throws InputError for a scene with more than most_disks_in_a_page.
void check_fits_in_a_page(const Scene& scene);

}  // namespace carom
