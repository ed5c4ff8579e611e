#include "share.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "dynamics/state/flights.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

std::map<ShareNumber, Share> shares;

constexpr std::uint32_t disks_per_round = 16384;  // so that little memory is in transit

template <class Visit>
void for_each_holder(const Subset& home, const Layout& layout, std::uint32_t first, std::uint32_t end,
                     Visit visit) {
  std::vector<std::uint32_t> holders;
  for (std::uint32_t place = first; place < std::min(end, home.state.size()); ++place) {
    layout.find_holders(motion_of(home.state, place).position, home.state.bodies[place].radius, holders);
    for (const std::uint32_t holder : holders) visit(place, holder);
  }
}

Subset receive_seen_disks(const Subset& home, const Layout& layout) {
  std::vector<std::uint64_t> counts(size());
  for_each_holder(home, layout, 0, home.state.size(),
                  [&](std::uint32_t /*place*/, std::uint32_t holder) { ++counts[holder]; });
  counts = exchange_counts(counts);
  Subset seen(empty_part_of(home.state));
  seen.reserve(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));

  const std::vector<std::uint32_t> sizes = gather(home.state.size());
  const std::uint32_t largest = *std::max_element(sizes.begin(), sizes.end());
  std::vector<std::vector<DiskRecord>> outgoing(size());
  for (std::uint32_t first = 0; first < largest; first += disks_per_round) {
    for_each_holder(home, layout, first, first + disks_per_round,
                    [&](std::uint32_t place, std::uint32_t holder) {
                      outgoing[holder].push_back(record_of(home.state, place, home.index(place)));
                    });
    for (const std::vector<DiskRecord>& records : exchange(outgoing)) {
      for (const DiskRecord& record : records) seen.add(record);
    }
    for (std::vector<DiskRecord>& records : outgoing) records.clear();
  }
  return seen;
}

}  // namespace

Share& share_with_globals(ShareNumber number, const std::string& globals) {
  Share& share = share_numbered(number);
  State& part = share.home.state;
  static_cast<GlobalState&>(part) = parse_globals(globals);
  resize(part, part.size());  // a column may have been opened
  return share;
}

Share& share_numbered(ShareNumber number) { return shares[number]; }

void drop_share(ShareNumber number) { shares.erase(number); }

std::vector<DiskRecord> records_between(const Subset& home, std::uint64_t first, std::uint64_t end) {
  std::vector<DiskRecord> records;
  for (std::uint32_t place = home.first_from(std::min<std::uint64_t>(first, Subset::absent));
       place < home.state.size() && home.index(place) < end; ++place) {
    records.push_back(record_of(home.state, place, home.index(place)));
  }
  return records;
}

void decompose(Share& share, const Layout& layout, const std::string& instruction_set) {
  share.tile.reset();
  Subset seen = receive_seen_disks(share.home, layout);
  State empty = empty_part_of(share.home.state);
  empty.appearances = std::move(share.home.state.appearances);
  share.home = Subset(std::move(empty));  // frees the old home before the tile is built
  seen.sort();
  share.tile = std::make_unique<Tile>(layout, rank(), std::move(seen), instruction_set);
  std::size_t owned = 0;
  share.tile->for_each_own_disk([&](const DiskRecord& /*record*/) { ++owned; });
  share.home.reserve(owned);
  share.tile->for_each_own_disk([&](const DiskRecord& record) { share.home.add(record); });
}

}  // namespace carom::mpi
