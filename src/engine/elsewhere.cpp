#include "engine/elsewhere.hpp"

#include <utility>

#include "scene/validate.hpp"

namespace carom {

void bring_together(State& state) {
  if (!state.elsewhere) return;
  check_memory(state.disks_elsewhere, whole_scene);
  resize(state, std::exchange(state.disks_elsewhere, 0));
  const std::shared_ptr<Elsewhere> elsewhere = std::move(state.elsewhere);
  for (std::uint32_t index = 0; index < state.size(); ++index) store(state, index, elsewhere->member(index));
}

}  // namespace carom
