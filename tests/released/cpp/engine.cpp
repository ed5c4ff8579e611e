// Scenes, the collision rule and a simulation.
#include <carom/compose.hpp>
#include <carom/cores.hpp>
#include <carom/examples.hpp>
#include <carom/explain.hpp>
#include <carom/interruption.hpp>
#include <carom/jobs.hpp>
#include <carom/order.hpp>
#include <carom/run.hpp>
#include <carom/separate.hpp>
#include <carom/text.hpp>
#include <carom/theory.hpp>
#include <numbers>

#include "check.hpp"

using namespace carom;

namespace {

void check_collision() {
  Vec2 a{3, 0};
  a[1] = 4;
  CHECK(std::as_const(a)[0] == 3 && length(a) == 5 && dot(a, a) == 25 && cross(a, {0, 1}) == 3);
  CHECK(a + a == 2 * a && a - a * 2 == -a && a / 2 == Vec2{1.5, 2});
  CHECK(time_to_contact({3, 0}, {-2, 0}, 1) == 1 && time_to_contact({3, 0}, {2, 0}, 1) == never);
  CHECK(collide({1, 0}, {1, 0}, {-1, 0}, 3, 1, 0).second == Vec2{0.5, 0});
  CHECK(checked_collide({1, 0}, {1, 0}, {-1, 0}, 3, 1, 1).second == Vec2{2, 0});
  REFUSED(checked_collide({1, 0}, {}, {}, -1, 1, 1));
}

void check_scenes() {
  const Scene by_position{"Head-on",
                          "",
                          Box{Bounds{{-2, -2}, {6.5, 2}}},
                          {{{0, 0}, {1, 0}, 0.5, 3.0, {"heavy", ""}}, {{3, 0}, {-1, 0}}}};
  CHECK(to_json(by_position) == to_json(head_on()));
  CHECK(parse_scene(head_on_json, "text", {{"disks.1.mass", "2"}}).disks[1].mass == 2);
  CHECK(with_overrides(head_on(), {{"restitution", "0.5"}}).restitution == 0.5);
  CHECK(with_seed(small_gas(), 7).gases[0].seed == 7);
  CHECK(draws_random_numbers(small_gas()) && !draws_random_numbers(head_on()));
  CHECK(std::get<Change::RemoveDisk>(parse_action(R"({"time": 0, "remove_disk": 3})")).number == 3);

  const InputError error("too heavy", "disks.0.mass");
  const std::runtime_error& base = error;
  CHECK(error.field() == "disks.0.mass" && has(base.what(), "too heavy") &&
        InputError("bad").field().empty());
  CHECK(has(locate(error, head_on_json, "text", {}).what(), "text:2: too heavy"));

  Scene crowded = compose_scene("{}", {Disk{{0, 0}}, Disk{{0.9, 0}}});
  REFUSED(check_listed_disks_fit(crowded));
  const Separation separation = separate(crowded);
  CHECK(separation.moved == 2 && !to_text(separation).empty());
  CHECK(length(crowded.disks[1].position - crowded.disks[0].position) >= 1);

  CHECK(examples().size() >= 17 && find_example("none") == nullptr);
  CHECK(parse_scene(find_example("pool")->json, "pool").title == find_example("pool")->title);
}

void check_simulation() {
  Simulation pair(head_on());
  Simulation snapshot = pair;
  std::vector<Collision> log;
  CHECK(pair.run({.contacts = 2}, &log) == Outcome::reached_count && pair.trouble().empty());
  CHECK(pair.time() == 3 && pair.size() == 2 && pair.totals().events() == 2 &&
        pair.totals().wall_impulse[1] == 4);
  CHECK(log.size() == 2 && second_name(log.at(0)) == "1" && second_name(log.at(1)) == "right");
  CHECK(pair.disk(1).position == Vec2{6, 0} && pair.appearance(0).kind == "heavy");
  CHECK(pair.kinetic_energy() == 2 && pair.potential_energy() == 0 && pair.momentum() == Vec2{-2, 0});

  pair.change(Change::AddObstacle{Circle{{0, 1.5}, 0.25}});
  REFUSED(pair.change(Change::RemoveDisk{2}));
  CHECK(pair.scene().changes.size() == 1 && pair.surroundings().obstacles.size() == 1);
  CHECK(pair.obstacle_numbers() == std::vector<std::uint32_t>{0});

  const Simulation::Parts* parts = &pair.parts();
  Simulation moved = std::move(pair);
  CHECK(&moved.parts() == parts && &snapshot.parts() != parts);
  static_assert(std::is_constructible_v<Simulation, std::unique_ptr<Simulation::Parts>&&>);
  pair = snapshot;
  snapshot = std::move(moved);
  CHECK(pair.time() == 0 && snapshot.time() == 3);

  const Explanation steps = explain(find_collision(pair, 1, {}).collision.value());
  CHECK(steps.on_a_line && steps.v_tmp == 0.5 && steps.bodies[1].change == Vec2{3, 0} &&
        steps.after.energy == 2);
  CHECK(has(to_text(steps), "v_tmp") && has(to_json(steps), "\"dV2\""));

  Ranks* const no_ranks = nullptr;
  for (const Options& options :
       {Options{Options::Engine::reference}, Options{Options::Engine::fast, "off", 2, 2.0, no_ranks}}) {
    Simulation gas(small_gas(), options);
    CHECK(gas.run({100}) == Outcome::reached_time && gas.fingerprint() == gas_at_100);
  }
  const Simulation plain(small_gas(), {.simd = "off"});
  CHECK(plain.instruction_set() == instruction_sets().back() && plain.teamwork().tiles == 1);
  CHECK(Teamwork{2, 1, 0, 3, 1}.halo_share() == 0.25);
}

void check_theory() {
  const Simulation crystal(parse_scene(R"({"box": {"periodic": true},
      "gas": {"disks": 16, "packing": 0.8, "aspect": 0.8660254037844386, "start": "lattice"}})",
                                       "crystal"));
  CHECK(near(std::abs(psi6(crystal).at(5)), 1) && psi6({Vec2{}}, Vec2{}).at(0) == 0.0);
  CHECK(std::abs(fluid_compressibility(0.3).value() - 2.063261) < 1e-6 && !fluid_compressibility(0.7));
  const FluidTheory fluid = fluid_theory(Simulation(small_gas())).value();
  CHECK(fluid.of(Quantity::pressure) == fluid.pressure &&
        near(fluid.pressure, fluid.compressibility * 1.2 / std::numbers::pi));
}

void check_helpers() {
  CHECK(grouped(1234567) == "1,234,567" && rounded(3 * 0.1, 15) == 0.3);
  CHECK(next_round_number(3) == 5 && printable("a\tb") == "a b");

  std::atomic<std::size_t> sum = 0;
  const Job add = [&](std::size_t index, const std::atomic<bool>& stopping) { sum += stopping ? 0 : index; };
  CHECK(run_jobs(5, add, allowed_cores(), [] { return true; }) && run_jobs(5, add) && sum == 20);

  struct Enough {};
  const Interruption interruption([] { throw Enough{}; });
  CHECK(throws<Enough>(Interruption::allow));
}

}  // namespace

void check_engine() {
  check_collision();
  check_scenes();
  check_simulation();
  check_theory();
  check_helpers();
}
