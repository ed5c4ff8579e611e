// How a simulation's disks first get to the ranks.
#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <utility>

#include "carom/scene_json.hpp"
#include "dynamics/epochs/epochs.hpp"
#include "formats/checkpoint/pieces.hpp"
#include "orders.hpp"
#include "rank_disks.hpp"
#include "recipes/expand.hpp"
#include "scene/validate/validate.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

void attach(State& state, ShareNumber number, std::uint32_t disks) {
  state.distributed = std::make_shared<RankDisks>(number, disks, state.appearances);
  state.distributed_size = disks;
}

// Moves the disks of a state to a new one.
State take_disks(State& state) {
  State disks = std::move(state);
  state = State();
  static_cast<GlobalState&>(state) = disks;
  state.appearances = disks.appearances;
  return disks;
}

ExactSum sum_over_ranks(const ExactSum& mine) {
  ExactSum all;
  for (const ExactSum& one : gather(mine)) all.add(one);
  return all;
}

// Returns what is wrong with the file, or nothing.
std::string read_share(Subset& home, std::uint32_t disks, const std::string& path) {
  checkpoint::Head head{{}, home.state, disks, home.state.columns, {}};
  std::ifstream in(path, std::ios::binary);
  if (!in) return fmt::format("rank {} cannot read it: {}.", rank(), std::strerror(errno));
  try {
    checkpoint::BlockReader blocks(in);
    if (blocks.is_of_earlier_release()) {  // which may have stored fewer columns than the state has
      head.stored_columns = checkpoint::read_head(blocks).stored_columns;
    } else {
      while (blocks.next(true) != checkpoint::measurements_part && blocks.bytes_left() > 0) continue;
    }
    home.reserve(head.disks / size() + 8192);
    checkpoint::read_share_of_disks(blocks, head, rank(), size(),
                                    [&](const DiskRecord& disk) { home.add(disk); });
  } catch (const InputError& error) {
    return error.what();
  }
  home.sort();
  return {};
}

// The next two functions are orders (orders.hpp), which every rank carries out.
State generate_share(ShareNumber number, const std::string& json) {
  const Scene given = parse_scene(json, "the scene");
  Portion portion = expand_portion(given, rank(), size(), sum_over_ranks);
  State state = unmeasured_state(std::move(portion.start), given.disks, portion.first_number);
  share_numbered(number).home = Subset(take_disks(state), portion.first_number);
  return state;
}

std::vector<std::string> read_shares(ShareNumber number, const std::string& globals, std::uint32_t disks,
                                     const std::string& path) {
  return report(read_share(share_with_globals(number, globals).home, disks, path));
}

class AllRanks final : public Ranks {
 public:
  std::optional<State> generate(const Scene& scene) override {
    if (!expands_in_portions(scene, {size(), most_on_one_machine()})) return std::nullopt;
    const ShareNumber number = next_number_++;
    State whole = Order<generate_share>::give(number, to_json(scene));
    whole.next_disk_number = static_cast<std::uint32_t>(count_disks(scene));
    attach(whole, number, whole.next_disk_number);
    measure_start(whole);
    return whole;
  }

  void read(State& state, std::uint32_t disks, const std::string& path) override {
    check_memory(disks, whole_scene, {size(), most_on_one_machine()});
    const ShareNumber number = next_number_++;
    attach(state, number, disks);
    const std::string absolute = std::filesystem::absolute(path);
    for (const std::string& complaint :
         Order<read_shares>::give(number, globals_json(state), disks, absolute)) {
      if (!complaint.empty()) throw InputError(complaint);
    }
  }

  // The disks stay on rank 0 until the box is cut into tiles.
  void spread(State& state) override {
    if (state.distributed) return;
    const ShareNumber number = next_number_++;
    const std::uint32_t disks = state.size();
    share_numbered(number).home = Subset(take_disks(state));
    attach(state, number, disks);
  }

 private:
  ShareNumber next_number_ = 0;
};

}  // namespace

std::unique_ptr<Ranks> all_ranks() { return std::make_unique<AllRanks>(); }

}  // namespace carom::mpi
