// Scenes that a program puts together. There is no file, so an error names its field and no line.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "carom/scene_json.hpp"

namespace carom {

// The scene of this JSON, with `disks` after its own. Throws InputError for a bad field.
Scene compose_scene(std::string_view json, std::vector<Disk> disks = {});

// Throws InputError for a key that leads nowhere or a bad field.
Scene with_overrides(Scene scene, const std::vector<Override>& overrides);

// Throws InputError if a listed disk overlaps another, a wall or an obstacle.
void check_listed_disks_fit(const Scene& scene);

// The action of an entry of "changes", whose time is ignored. Throws InputError if it has the wrong form.
Change::Action parse_action(std::string_view json);

// The same scene with this seed, for every gas and for its thermal walls.
Scene with_seed(Scene scene, std::uint64_t seed);
// Whether a seed makes any difference.
bool draws_random_numbers(const Scene& scene);
// Refuses a scene that draws none, for a caller that is about to run it with several seeds.
void check_seeds_matter(const Scene& scene);

// carom::collide, which throws InputError for a number that a scene could not hold.
Velocities checked_collide(Vec2 p, Vec2 v1, Vec2 v2, double m1, double m2, double restitution);

}  // namespace carom
