#include "carom/events_csv.hpp"

#include <fmt/compile.h>

#include <ostream>

#include "base/any_of.hpp"
#include "scene/actions.hpp"
#include "scene/features.hpp"
#include "simulation/parts.hpp"

namespace carom {

EventsCsv::Columns EventsCsv::columns_for(const Scene& scene) {
  const auto brings_rules = [](const Change& change) {
    const ActionEffects effects = effects_of(change.action);
    return effects.switches_rules ||
           (effects.added_obstacle != nullptr && effects.added_obstacle->traits.absorbs);
  };
  const bool has_rules =
      !scene.reactions.empty() || scene.thermostat || any_of(scene.changes, brings_rules) ||
      features_of(scene).has_any(feature_sets::pair_potentials | feature_sets::changing_population);
  if (scene.table || features_ever(scene).has(Feature::spin)) return Columns::with_spin;
  return has_rules ? Columns::with_rules : Columns::all;
}

EventsCsv::Columns EventsCsv::columns_for(const Simulation& simulation) {
  const Features ever = features_ever(simulation);
  if (ever.has(Feature::spin)) return Columns::with_spin;
  const bool has_rules = parts_of(simulation).record.digest().switched_rules ||
                         ever.has_any(feature_sets::pair_potentials | feature_sets::changing_population);
  return std::max(columns_for(simulation.given_scene()), has_rules ? Columns::with_rules : Columns::all);
}

EventsCsv::EventsCsv(std::ostream& out, bool with_header, Columns columns, bool with_groups)
    : out_(out), columns_(columns), with_groups_(with_groups) {
  if (!with_header) return;
  out_ << "time,first,second,x1,y1,x2,y2,"
          "vx1_before,vy1_before,vx2_before,vy2_before,vx1_after,vy1_after,vx2_after,vy2_after"
       << (columns == Columns::first_release ? "" : ",px,py,m1,m2")
       << (columns >= Columns::with_rules ? ",event,reaction" : "");
  for (const char* whose : {"1_before", "2_before", "1_after", "2_after"}) {
    if (columns == Columns::with_spin) out_ << ",wx" << whose << ",wy" << whose << ",wz" << whose;
  }
  out_ << (with_groups ? ",group\n" : "\n");
}

void EventsCsv::write(std::span<const Collision> collisions) {
  fmt::memory_buffer rows;
  const fmt::appender end(rows);
  for (const Collision& collision : collisions) {
    if (!collision.is_contact() && columns_ < Columns::with_rules) continue;
    const Party& first = collision.first;
    const Party& second = collision.second;
    fmt::format_to(end, FMT_COMPILE("{},{},{}"), collision.time, first.number, second_name(collision));
    for (const Vec2 vector : {first.position, second.position, first.velocity_before, second.velocity_before,
                              first.velocity_after, second.velocity_after}) {
      fmt::format_to(end, FMT_COMPILE(",{},{}"), vector.x, vector.y);
    }
    if (columns_ != Columns::first_release) {
      fmt::format_to(end, FMT_COMPILE(",{},{},{},{}"), collision.offset.x, collision.offset.y, first.mass,
                     second.mass);
    }
    if (columns_ >= Columns::with_rules) {
      fmt::format_to(end, FMT_COMPILE(",{},"), name_of(collision.with));
      if (collision.reaction) fmt::format_to(end, FMT_COMPILE("{}"), collision.reaction->number);
    }
    if (columns_ == Columns::with_spin) {
      const EventDetails details = collision.details ? *collision.details : EventDetails();
      for (const Spin spin :
           {details.spins_before[0], details.spins_before[1], details.spins_after[0], details.spins_after[1]})
        fmt::format_to(end, FMT_COMPILE(",{},{},{}"), spin.x, spin.y, spin.z);
    }
    if (with_groups_) fmt::format_to(end, FMT_COMPILE(",{}"), collision.group_number());
    rows.push_back('\n');
  }
  out_.write(rows.data(), std::streamsize(rows.size()));
}

}  // namespace carom
