#include "dynamics/distributed.hpp"

#include <utility>

#include "scene/validate.hpp"

namespace carom {

void gather_disks(State& state) {
  if (!state.distributed) return;
  check_memory(state.distributed_size, whole_scene);
  resize(state, std::exchange(state.distributed_size, 0));
  const std::shared_ptr<DistributedDisks> distributed = std::move(state.distributed);
  for (std::uint32_t index = 0; index < state.size(); ++index)
    store(state, index, distributed->member(index));
}

}  // namespace carom
