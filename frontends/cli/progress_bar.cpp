#include "progress_bar.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "base/text.hpp"
#include "program.hpp"
#include "system/system.hpp"

namespace carom::cli {
namespace {

constexpr std::size_t bar_width = 20;
constexpr double seconds_between_draws = 0.25;

std::string time_left(double fraction, double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  constexpr double day = 24 * hour;
  const double left = fraction > 0 ? seconds * (1 - fraction) / fraction : never;
  if (left < 100) return fmt::format("{:.0f} s left", std::ceil(left));
  if (left < 100 * minute) return fmt::format("{:.0f} min left", left / minute);
  if (left < 2 * day) return fmt::format("{:.1f} h left", left / hour);
  if (left < 365 * day) return fmt::format("{:.0f} days left", left / day);
  return "no end in sight";
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(os::is_terminal(stderr)) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

// The seconds start again from 0 with each part of the work.
bool ProgressBar::due(double seconds) const {
  return on_terminal_ && std::abs(seconds - drawn_at_) >= seconds_between_draws;
}

void ProgressBar::show(double fraction, double seconds, const std::string& detail) {
  if (!due(seconds)) return;
  const std::string filled(std::size_t(fraction * bar_width), '#');
  const std::string line = fmt::format("[{:-<{}}] {:3.0f}%  {}  {}", filled, bar_width,
                                       std::floor(100 * fraction), time_left(fraction, seconds), detail);
  const std::size_t width = os::terminal_width();
  std::fprintf(stderr, "\r%s\033[K", line.substr(0, (width > 0 ? width : 80) - 1).c_str());
  drawn_ = true;
  drawn_at_ = seconds;
}

ProgressCallback ProgressBar::follow(const std::string& warmup_label) {
  return [this, warmup_label](const Progress& progress) {
    if (due(progress.seconds)) {
      const std::string stage =
          progress.warming_up ? warmup_label : fmt::format("time {:.6g}", progress.time);
      show(progress.fraction, progress.seconds,
           progress.collisions == 0 ? stage
                                    : fmt::format("{}, {} collisions", stage, grouped(progress.collisions)));
    }
    return !interrupted();
  };
}

}  // namespace carom::cli
