#include "dynamics/state/state.hpp"

#include "scene/validate/validate.hpp"

namespace carom {

void vacate(State& state, std::uint32_t disk) {
  state.bodies[disk].mass = 0;
  state.bodies[disk].velocity = {};
  if (state.columns.has<DiskSpin>()) state.column<DiskSpin>()[disk] = {};
  ++state.vacancies;
}

void close_gaps(State& state) {
  if (state.vacancies == 0) return;
  const auto is_gone = [&](std::uint32_t number) {
    return is_vacant(state.bodies[*index_of_number(state, number)]);
  };
  std::erase_if(state.surroundings.bonds,
                [&](const Bond& bond) { return is_gone(bond.disk) || (bond.other && is_gone(*bond.other)); });

  constexpr std::uint32_t nowhere = ~std::uint32_t{0};
  std::vector<std::uint32_t> places;
  places.reserve(state.size());
  std::uint32_t kept = 0;
  for (const Body& body : state.bodies) places.push_back(is_vacant(body) ? nowhere : kept++);
  state.for_each_array([&](auto& array) {
    for (std::size_t disk = 0; disk < places.size(); ++disk) {
      if (places[disk] != nowhere) array[places[disk]] = array[disk];
    }
    array.resize(kept);
  });
  for (Body& body : state.bodies) {
    const std::uint32_t partner = body.partner == no_link ? nowhere : places[index_of(body.partner)];
    body.partner = partner == nowhere ? no_link : link_to(partner, image_of(body.partner));
  }
  state.vacancies = state.spares = 0;
}

// So many that making them, and a new engine, costs about one event each.
void add_spares(State& state) {
  const std::uint32_t first = state.size();
  const std::uint32_t count = first / 2 + 32;
  check_memory(std::uint64_t{first} + count, whole_scene["sources"]);
  resize(state, first + count);
  for (std::uint32_t disk = first; disk < state.size(); ++disk) state.tags[disk].number = ~std::uint32_t{0};
  state.vacancies += count;
  state.spares = count;
}

}  // namespace carom
