#include "carom/applet.hpp"
#include "carom/text.hpp"
#include "scene/validate.hpp"

namespace carom {

void check_fits_in_a_page(const Scene& scene) {
  if (count_disks(scene) <= most_disks_in_a_page) return;
  refuse({"too_many_for_page", "the scene has {} disks, and a page holds {}. Use carom run for it.",
          grouped(count_disks(scene)), grouped(most_disks_in_a_page)});
}

}  // namespace carom
