#pragma once

#include <string>

#include "carom/run.hpp"

namespace carom::cli {

// A line on standard error that redraws itself and is wiped at the end. It shows on a terminal only, and
// only for work that lasts.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `seconds` is how long that fraction of the work took.
  void show(double fraction, double seconds, const std::string& detail);

  // For carom::run(): shows its progress, and cancels it after a signal.
  ProgressCallback follow(const std::string& warmup_label = "warming up");

 private:
  [[nodiscard]] bool due(double seconds) const;

  bool on_terminal_;
  bool drawn_ = false;
  double drawn_at_ = 0;
};

}  // namespace carom::cli
