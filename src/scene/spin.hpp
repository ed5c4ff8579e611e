// What a scene says of spin, friction and the table (docs/spin.md).
#pragma once

#include "carom/scene.hpp"
#include "scene/field.hpp"

namespace carom {

inline bool has_balls(const Scene& scene) { return scene.table && scene.table->rolling; }
inline double inertia_of(const Scene& scene) { return scene.inertia.value_or(has_balls(scene) ? 0.4 : 0.5); }
// Between disks, or at any surface. It is defined beside those two features, in features.cpp.
bool has_friction(const Scene& scene);

// The spin that a change gives a disk of this radius, if it gives one.
std::optional<Spin> spin_given_by(const Change::SetDisk& values, double radius, const Scene& scene);

// Each throws InputError.
void check_spin(Spin spin, double radius, const Scene& scene, const Field& field);
void check_no_table(Vec2 gravity, const Scene& scene, const Field& field);

}  // namespace carom
