// Rank 0's handle on the disks of one simulation.
#pragma once

#include "dynamics/distributed.hpp"
#include "share.hpp"

namespace carom::mpi {

class SpreadDisks final : public DistributedDisks {
 public:
  // Takes charge of the shares with this number, on every rank.
  SpreadDisks(ShareNumber number, std::uint32_t disks, const std::vector<Appearance>& appearances);
  SpreadDisks(const SpreadDisks&) = delete;
  SpreadDisks& operator=(const SpreadDisks&) = delete;
  ~SpreadDisks() override;

  [[nodiscard]] ShareNumber number() const { return number_; }
  // For whoever changes the homes.
  void forget_fetched() { fetched_.clear(); }

  std::vector<std::string> ask(const State& whole, Job job, std::string_view closure) override;
  DiskRecord member(std::uint32_t index) override;
  std::uint64_t write(const State& whole, Encoder encode, std::string_view request, std::uint32_t first,
                      const std::string& path, std::uint64_t offset) override;
  std::unique_ptr<Crew> make_crew(World& world, State& whole, const std::string& instruction_set) override;

 private:
  ShareNumber number_;
  std::uint32_t disks_;
  std::vector<DiskRecord> fetched_;  // a block, in order of index
};

}  // namespace carom::mpi
