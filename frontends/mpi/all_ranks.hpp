#pragma once

#include "dynamics/state/distributed.hpp"
#include "share.hpp"

namespace carom::mpi {

class AllRanks final : public Ranks {
 public:
  std::optional<State> generate(const Scene& scene) override;
  void read(State& state, std::uint32_t disks, const std::string& path) override;
  void spread(State& state) override;

 private:
  ShareNumber next_number_ = 0;
};

}  // namespace carom::mpi
