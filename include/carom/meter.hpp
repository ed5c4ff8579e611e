// The measurements of every run: temperature, pressure and their kin, with errors (docs/measurements.md).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/run.hpp"

namespace carom {

class Archive;

// A mean over time.
struct Estimate {
  enum class Status : std::uint8_t {
    steady,
    too_short,   // to give an error
    correlated,  // from one end of the run to the other, so the error is rough
    drifting,    // so the mean is not that of a steady state
  };

  double value = 0;
  std::optional<double> error;  // one standard error
  Status status = Status::too_short;
};

// "steady", "too_short", "correlated" or "drifting".
std::string_view name_of(Estimate::Status status);

enum class Quantity : std::uint8_t {
  temperature,
  pressure,
  compressibility,
  collision_rate,
  mean_free_path,
  pressure_left,  // the four walls, in their order
  pressure_right,
  pressure_bottom,
  pressure_top,
  area,
};
inline constexpr std::size_t quantity_count = 10;
inline constexpr std::array<std::string_view, quantity_count> quantity_names{
    "temperature",   "pressure",       "compressibility", "collision_rate", "mean_free_path",
    "pressure_left", "pressure_right", "pressure_bottom", "pressure_top",   "area"};

// A value for each quantity. One that has no meaning in the scene is absent.
template <class Value>
struct PerQuantity {
  std::array<std::optional<Value>, quantity_count> values;

  const std::optional<Value>& operator[](Quantity quantity) const { return values[std::size_t(quantity)]; }
};

using Measurements = PerQuantity<Estimate>;

// What to know before trusting the errors, as sentences; empty if all is steady.
std::string caveat(const Measurements& measurements);

// A mean that is not among the quantities, since only some scenes have it.
struct NamedEstimate {
  std::string name;
  Estimate estimate;
};

// Of a wall, or of the obstacles of one name.
struct SurfaceMeans {
  std::string name;
  std::uint64_t hits = 0;
  std::vector<NamedEstimate> means;  // force_x, force_y, heat, and the pressure on each side that it has
};

// In a scene with rules for kinds.
struct KindMeans {
  std::string name;
  std::uint64_t disks_now = 0;
  std::vector<NamedEstimate> means;  // disks, and the temperature if it has one
};

struct ReactionMeans {
  std::string equation;  // "A + B → C + D"
  std::uint64_t count = 0;
  std::optional<Estimate> rate;  // per time, in the whole scene
};

// What a Meter finds besides the quantities.
struct Findings {
  std::vector<NamedEstimate> flow = {};  // flow_x and flow_y, if the disks travel as a whole
  std::vector<SurfaceMeans> surfaces = {};
  std::vector<Message> notes;  // why a quantity is left out, or what it is a mean over
  std::vector<KindMeans> kinds = {};
  std::vector<ReactionMeans> reactions = {};
  std::vector<NamedEstimate> others = {};  // well_energy and rotational_temperature, where they apply
};

// The means over a stretch of a run.
struct Stretch : PerQuantity<double> {
  double from = 0;
  double to = 0;
  std::vector<double> disks_by_kind = {};  // in the order of Findings::kinds
};

// All that a Meter reads of a moment. Parts of a system can add up their sums.
struct Reading {
  struct Sums {
    double disks = 0;
    double speed = 0;
    double squared_radius = 0;
    // Of the finite masses alone.
    double finite_disks = 0;
    double mass = 0;
    double kinetic_energy = 0;
    Vec2 momentum;
    // About the common centre of the obstacles, where they are rings and circles that have one.
    double moment_of_inertia = 0;
    double angular_momentum = 0;
    double moving_infinite_masses = 0;
    double straight_distance = 0;  // since their last events, at their present speeds

    void transfer(Archive& archive);
  };

  // The space that the finite masses can reach.
  struct Room {
    bool is_known = false;
    double area = 0;  // 0 if nothing encloses them
    Vec2 span = {};   // of a rectangle around it
    std::uint32_t chambers = 0;
    // As in Totals::surfaces: the length that they can reach of each side there is, in SurfaceTotals' order.
    std::vector<std::array<std::optional<double>, 4>> surfaces = {};
  };

  // What a search for local flow has found. Each list is of the whole and then of each kind, or else empty.
  struct Survey {
    std::vector<double> temperatures = {};  // about a flow that stands clearly above the thermal noise
    std::vector<double> faint_flow = {};    // or else what one that does not may add to kT, noise and all
    bool may_spread = false;                // the disks leave much of their room empty
    double crossing_time = never;           // in which a flow could come or go

    [[nodiscard]] bool has_flow() const { return !temperatures.empty(); }
    void transfer(Archive& archive);
  };

  double time = 0;
  Totals totals;
  Sums sums;
  Vec2 size;  // of the box; 0 in the open plane
  std::array<bool, 2> periodic{};
  bool has_obstacles = false;
  bool has_thermal_walls = false;  // or a thermostat
  bool has_gravity = false;
  Room room = {};
  Vec2 box_velocity = {};  // along each axis on which both walls move the same way
  bool keeps_angular_momentum = false;
  std::uint64_t changes_made = 0;
  double next_change = never;
  std::vector<Sums> kinds = {};  // of each that the surroundings list
  bool has_wells = false;
  bool has_outside_forces = false;  // of anchors, or of a table
  bool disks_come_or_go = false;
  bool is_sheared = false;  // by a sliding wall
  bool is_shaken = false;
  std::array<bool, 2> keeps_momentum{};  // along each axis, but for gravity
  Vec2 box_share = {};     // of the mass that travels, which the disks have, between two free walls
  bool settles = false;    // gravity presses the disks against something
  bool is_driven = false;  // the surroundings may keep up a local flow
  bool has_membranes = false;
  bool flow_may_grow = false;
  bool is_isolated = false;    // nothing can change the kinetic energy, so `flights` stand still
  bool has_integrals = false;  // the next two, which the readings of earlier releases lack
  // Those of the totals, with the flights in progress.
  double distance = 0;
  std::vector<FlightTotals> flights = {};
  Survey survey = {};
  double swing_time = never;        // in which a free or vibrating wall turns back
  std::uint64_t curves_to_cut = 0;  // into chambers at each reading, since one of them moves

  void transfer(Archive& archive);
};

Reading take_reading(const Simulation& simulation);

// The ψ6 of a dense gas over a run, by which to tell whether it has been through many structures.
class OrderHistory {
 public:
  // Takes it now, if that is due.
  void note(const Simulation& simulation, const Reading& reading);
  // Whether the gas is dense, and has not been seen to forget its structure.
  [[nodiscard]] bool lingers(const Reading& now) const;
  void transfer(Archive& archive);

 private:
  std::vector<Vec2> orders_;
  std::uint64_t events_at_last_ = 0;
  std::uint32_t thinnings_ = 0;  // how often every other one has been dropped
};

// Reads a simulation at times that follow from the trajectory alone, so its results do not depend on how the
// run is sliced. It holds 70 kB at most, and 32 kB for each wall and name of obstacles. Copy it along with a
// snapshot of the simulation; assign Meter() to it to measure afresh.
class Meter : public Observer {
 public:
  // Simulation::run, measuring on the way. Or else pass the Meter to carom::run as an observer.
  Outcome run(Simulation& simulation, const Stop& stop, std::vector<Collision>* log = nullptr);

  // From the first reading up to now.
  [[nodiscard]] Measurements measurements(const Simulation& simulation) const;
  [[nodiscard]] Measurements measurements(const Reading& now) const;
  [[nodiscard]] Findings findings(const Simulation& simulation) const;
  [[nodiscard]] double start_time() const { return start_time_; }
  // The run so far in at most 256 stretches, of about equally many events.
  [[nodiscard]] std::vector<Stretch> history() const;

  // Takes the first reading, at any time, or the one that is due at next_time().
  void record(const Reading& reading);

  [[nodiscard]] double next_time() const override;
  void start(const Simulation& simulation, const Baseline& baseline) override;
  void at_time(const Simulation& simulation) override;
  void finish(const Simulation& simulation) override;
  void transfer(Archive& archive);

  // Each quantity is a ratio of two sums over time.
  struct Block {
    double duration = 0;
    std::array<double, quantity_count> numerators{};
    std::array<double, quantity_count> denominators{};
    std::vector<std::array<double, 2>> more = {};   // both sums for each of the findings
    std::vector<std::array<double, 2>> kinds = {};  // likewise, for the disks and the temperature of each
    std::vector<double> reactions = {};
    std::vector<std::array<double, 2>> others = {};
    std::array<double, 2> pooled{};  // ∫ N kT dt and ∫ N dt
    double traffic_time = 0;         // in which disks could come or go
    double flow_time = 0;            // in which a local flow stood out
    double lasting_collisions = 0;
    double lasting_wall_collisions = 0;
    // What a faint flow may have added to the sums of the temperature and then of each kind's, and to ∫ P dt.
    std::vector<double> faint_heat = {};
    double faint_pressure = 0;

    Block& operator+=(const Block& other);
    void transfer(Archive& archive);
  };

  struct Record;

 private:
  [[nodiscard]] bool wants_survey(const Simulation& simulation) const;
  [[nodiscard]] Reading read(const Simulation& simulation) const;
  [[nodiscard]] double events_per_reading() const;
  void plan_look();
  void close_block();
  void take_over(const Simulation& simulation);
  void bridge_changes(const Reading& now);
  [[nodiscard]] Record record_until(const Reading& now) const;

  std::optional<Reading> last_;
  std::optional<Reading> at_stop_;   // of the last run, in case a change is made before the next
  double due_ = 0;                   // the next reading that no change asks for
  std::uint64_t events_at_due_ = 0;  // at the last such reading
  double start_time_ = 0;
  double interval_ = 0;  // between those
  std::vector<Block> blocks_;
  Block open_;
  std::uint64_t events_before_open_ = 0;
  std::uint32_t mergers_ = 0;  // how often the blocks have been merged in pairs
  double last_change_ = 0;     // or the start
  double last_survey_ = 0;
  double next_look_ = never;  // a reading before due_, while a flow or a wall needs watching
  OrderHistory order_;
  int format_ = 3;         // of the checkpoint that it came from, until take_over()
  std::string restarted_;  // the names of the means that began anew there
  double restart_time_ = 0;
};

}  // namespace carom
