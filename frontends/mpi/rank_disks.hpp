// Rank 0's handle on the disks of one simulation.
#pragma once

#include "dynamics/state/distributed.hpp"
#include "share.hpp"

namespace carom::mpi {

// The ranks of this job, as the library asks for them (all_ranks.cpp).
std::unique_ptr<Ranks> all_ranks();

class RankDisks final : public DistributedDisks {
 public:
  // Takes charge of the shares with this number, on every rank.
  RankDisks(ShareNumber number, std::uint32_t disks, const std::vector<Appearance>& appearances);
  RankDisks(const RankDisks&) = delete;
  RankDisks& operator=(const RankDisks&) = delete;
  ~RankDisks() override;

  [[nodiscard]] ShareNumber number() const { return number_; }
  // Must be called whenever a rank's disks change.
  void forget_fetched() { fetched_.clear(); }

  std::vector<std::string> ask(const State& whole, std::string_view task, std::string_view request) override;
  DiskRecord record(std::uint32_t index) override;
  std::uint64_t write(const State& whole, std::string_view task, std::string_view request,
                      std::uint32_t first, const std::string& path, std::uint64_t offset) override;
  std::unique_ptr<Workers> make_workers(World& world, State& whole,
                                        const std::string& instruction_set) override;

 private:
  ShareNumber number_;
  std::uint32_t disks_;
  std::vector<DiskRecord> fetched_;  // a block, in order of index
};

}  // namespace carom::mpi
