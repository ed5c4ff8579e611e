#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "carom/error.hpp"
#include "carom/parts/options.hpp"
#include "carom/parts/stop.hpp"
#include "carom/results.hpp"
#include "carom/scene.hpp"

namespace carom {

// The vector instruction sets that this build can use on this machine, best first, ending with "off".
std::vector<std::string> instruction_sets();

struct SimulationParts;

// A scene in motion. Stopping it, observing it and copying it never change its trajectory.
class Simulation {
 public:
  // Checks the scene and generates its gases. Throws InputError.
  explicit Simulation(Scene scene, const Options& options = {});
  // A copy holds the disks' state alone (about 85 bytes each) until it runs, so it serves as a snapshot.
  Simulation(const Simulation& other);
  Simulation& operator=(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  // Advances, appending each collision to `log` if there is one. A limit already passed stops it at once.
  Outcome run(const Stop& stop, std::vector<Collision>* log = nullptr);
  // Runs on by a step of time. Throws InputError if that is negative or not finite.
  Outcome advance(double duration, std::vector<Collision>* log = nullptr);
  // Why the last run ended with no_collision or stuck, as a sentence for the user.
  [[nodiscard]] const std::string& trouble() const { return trouble_message().text; }
  [[nodiscard]] const Message& trouble_message() const;

  // Makes a change now and records it in scene(), which then replays to the same bits. Changes that the
  // scene had for later stay. Throws InputError, and changes nothing, if it cannot be made. The events
  // of this instant come first, and are in the log of the next run.
  void change(const Change::Action& action);
  // The same for many in order, all or none. Most take no longer together than one does alone.
  void change_all(const std::vector<Change::Action>& actions);

  [[nodiscard]] double time() const;
  [[nodiscard]] const Totals& totals() const;
  // That of totals(), with what a table has taken up to time().
  [[nodiscard]] Ledger ledger() const;
  [[nodiscard]] std::size_t size() const;
  // The disk at an index below size(), as of time(). Indices are in order of number.
  [[nodiscard]] DiskState disk(std::size_t index) const;
  [[nodiscard]] const Appearance& appearance(std::size_t index) const;
  // All of it, as a scene would list it.
  [[nodiscard]] Disk listed_disk(std::size_t index) const;

  // Infinite masses are left out of these three. The first includes rotation, and the second wells.
  [[nodiscard]] double kinetic_energy() const;
  [[nodiscard]] double potential_energy() const;
  [[nodiscard]] Vec2 momentum() const;
  // A hash of the bits of every position and velocity, as 16 hexadecimal digits.
  [[nodiscard]] std::string fingerprint() const;

  // The scene as given, recipes unexpanded, with the changes made since. It is put together when first asked
  // for after a change. Throws InputError unless has_recorded_changes().
  [[nodiscard]] const Scene& scene() const;
  // False after a change if Options::record_changes is off, and once the record has outgrown an eighth of the
  // memory.
  [[nodiscard]] bool has_recorded_changes() const;
  // Without the changes made since.
  [[nodiscard]] const Scene& given_scene() const;
  // Everything but the disks as of time(): the box with its bounds, the obstacles that are left, gravity
  // and restitution. It has no changes and no `until`, and its bonds name the disks by index.
  [[nodiscard]] Scene surroundings() const;
  // The numbers of the obstacles in surroundings().
  [[nodiscard]] std::vector<std::uint32_t> obstacle_numbers() const;
  // The instruction set in use, from instruction_sets().
  [[nodiscard]] std::string instruction_set() const;
  [[nodiscard]] EngineChoice engine_choice() const;
  [[nodiscard]] const Teamwork& teamwork() const;

 private:
  friend struct SimulationParts;

  explicit Simulation(std::unique_ptr<SimulationParts> parts);

  std::unique_ptr<SimulationParts> parts_;
};

// "7" for a disk, "left" for a wall, "divider 0", "obstacle 3" for an obstacle, "source 0", "anchor".
std::string second_name(const Collision& collision);
std::string second_name(const GroupContact& contact);

}  // namespace carom
