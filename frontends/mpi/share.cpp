#include "share.hpp"

#include <algorithm>
#include <map>

namespace carom::mpi {
namespace {

std::map<ShareNumber, Share>& shares() {
  static std::map<ShareNumber, Share> all;
  return all;
}

template <class AnyState, class Visit>
void visit_setting(AnyState& state, Visit visit) {
  auto& scene = state.surroundings;
  visit(scene.box, scene.obstacles, scene.gravity, scene.restitution, scene.wall_restitution,
        scene.rest_speed, scene.seed, state.obstacle_numbers, state.clock, state.scales);
}

}  // namespace

Message about(ShareNumber number, const State& whole) {
  Message order;
  visit_setting(whole, [&](const auto&... fields) { order.put(number, fields...); });
  return order;
}

Share& share_in(Message& order) {
  Share& share = share_numbered(order.next<ShareNumber>());
  visit_setting(share.home.state, [&](auto&... fields) { order.take(fields...); });
  return share;
}

Share& share_numbered(ShareNumber number) { return shares()[number]; }

void drop_share(ShareNumber number) { shares().erase(number); }

std::vector<DiskRecord> members_between(const Subset& home, std::uint64_t first, std::uint64_t end) {
  std::vector<DiskRecord> members;
  for (std::uint32_t place = home.first_from(std::min<std::uint64_t>(first, Subset::absent));
       place < home.state.size() && home.index(place) < end; ++place) {
    members.push_back(record_of(home.state, place, home.index(place)));
  }
  return members;
}

}  // namespace carom::mpi
