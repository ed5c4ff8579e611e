#include "share.hpp"

#include <algorithm>
#include <map>

namespace carom::mpi {
namespace {

std::map<ShareNumber, Share>& shares() {
  static std::map<ShareNumber, Share> all;
  return all;
}

}  // namespace

Message about(ShareNumber number, const State& whole) { return Message().put(number, setting_json(whole)); }

Share& share_in(Message& order) {
  Share& share = share_numbered(order.next<ShareNumber>());
  State& part = share.home.state;
  static_cast<Setting&>(part) = parse_setting(order.next<std::string>());
  resize(part, part.size());  // a column may have been opened
  return share;
}

Share& share_numbered(ShareNumber number) { return shares()[number]; }

void drop_share(ShareNumber number) { shares().erase(number); }

std::vector<DiskRecord> records_between(const Subset& home, std::uint64_t first, std::uint64_t end) {
  std::vector<DiskRecord> records;
  for (std::uint32_t place = home.first_from(std::min<std::uint64_t>(first, Subset::absent));
       place < home.state.size() && home.index(place) < end; ++place) {
    records.push_back(record_of(home.state, place, home.index(place)));
  }
  return records;
}

}  // namespace carom::mpi
