#pragma once

#include <cstdint>
#include <string>

#include "formats/frame_file.hpp"
#include "simulation/saved_observer.hpp"

namespace carom {

// The observer behind trajectory_writer(), which a resumed run continues.
class TrajectoryFile : public SavedObserver {
 public:
  TrajectoryFile(const std::string& path, double every);

  [[nodiscard]] double next_time() const override;
  void start(const Simulation& simulation, const Baseline& baseline) override;
  void at_time(const Simulation& simulation) override;
  void finish(const Simulation& /*simulation*/) override { file_.close(); }
  [[nodiscard]] std::string saved_name() const override { return "trajectory " + file_.name(); }
  void transfer(Archive& archive) override;

 private:
  FrameFile file_;
  double every_;
  std::uint64_t next_ = 0;  // the multiple of every_ that is due
};

}  // namespace carom
