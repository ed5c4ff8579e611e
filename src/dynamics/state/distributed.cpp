#include "dynamics/state/distributed.hpp"

#include <map>
#include <utility>

#include "scene/validate/validate.hpp"

namespace carom {
namespace {

std::map<std::string_view, Task>& tasks() {
  static std::map<std::string_view, Task> all;
  return all;
}

}  // namespace

std::string_view register_task(std::string_view name, Task task) {
  return tasks().emplace(name, task).first->first;
}
Task task_named(std::string_view name) { return tasks().at(name); }

void gather_disks(State& state) {
  if (!state.distributed) return;
  check_memory(state.distributed_size, whole_scene);
  resize(state, std::exchange(state.distributed_size, 0));
  const std::shared_ptr<DistributedDisks> distributed = std::move(state.distributed);
  for (std::uint32_t index = 0; index < state.size(); ++index)
    store(state, index, distributed->record(index));
}

}  // namespace carom
