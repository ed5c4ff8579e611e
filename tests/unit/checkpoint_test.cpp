#include "carom/checkpoint.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <sstream>

#include "dynamics/state/state_fields.hpp"
#include "formats/checkpoint/pieces.hpp"
#include "measure/means/meter.hpp"
#include "random_scenes.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

std::string bytes_of(const Experiment& experiment) {
  std::ostringstream out;
  write_checkpoint(out, experiment);
  return out.str();
}

Experiment read(const std::string& bytes) {
  std::istringstream in(bytes);
  return read_checkpoint(in, "saved");
}

Experiment small_experiment() {
  Experiment experiment = open_experiment("gas", {{"gas.disks", "4"}});
  experiment.meter->run(experiment.simulation, {.events = 50});
  return experiment;
}

// The checkpoint with its disks in blocks of one, as `edit` leaves them.
std::string rewritten(const Experiment& experiment,
                      const std::function<void(std::vector<DiskRecord>&)>& edit) {
  std::istringstream in(bytes_of(experiment));
  checkpoint::BlockReader blocks(in);
  const checkpoint::Head head = checkpoint::read_head(blocks);
  std::vector<DiskRecord> records;
  checkpoint::read_disks(blocks, head, [&](const DiskRecord& record) { records.push_back(record); });
  edit(records);
  std::ostringstream out;
  checkpoint::write_head(out, head.scene, head.state, head.disks, head.observations);
  const std::size_t head_size = out.str().size();
  for (const DiskRecord& record : records) checkpoint::write_disks(out, {&record, 1}, head.state.columns);
  EXPECT_EQ(out.str().size(),
            head_size + records.size() * (checkpoint::block_overhead + checkpoint::record_size({})));
  return out.str();
}

// The bytes hold the whole state and the measurements in progress.
TEST(Checkpoint, AResumedRunEqualsTheUnbrokenOneInEveryWorld) {
  testing::Tally compared;
  for (std::uint64_t seed = 0; seed < testing::trials(300); ++seed) {
    Experiment whole{
        Simulation(seed % 4 == 0 ? testing::random_elastic_scene(seed) : testing::random_world_scene(seed))};
    Experiment broken = whole;
    const bool lasts = whole.meter->run(whole.simulation, {.events = 1500}) == Outcome::reached_count;
    compared.count(lasts);
    if (!lasts) continue;
    std::mt19937_64 bits(seed);
    for (Outcome outcome = Outcome::paused; outcome == Outcome::paused;) {
      broken = read(bytes_of(broken));
      outcome = broken.meter->run(broken.simulation, {.events = 1500, .effort = 200 + bits() % 1000});
    }
    // A resumed run surveys its disks anew, so it may find its neighbours in another way.
    Summary resumed = summarize(broken, {});
    resumed.engine_choice.neighbours = whole.simulation.engine_choice().neighbours;
    ASSERT_EQ(to_json(resumed), to_json(summarize(whole, {}))) << seed;
    ASSERT_TRUE(bytes_of(broken) == bytes_of(whole)) << seed;
  }
  EXPECT_TRUE(compared.at_least(0.85));
}

TEST(Checkpoint, KeepsChangesMadeByHand) {
  Experiment live = open_experiment("mixing");
  live.simulation.run({.until = 1});
  live.simulation.change(Change::RemoveDisk{3});
  live.simulation.change(Change::SetGravity{{0, -1}});
  Experiment resumed = read(bytes_of(live));
  live.simulation.run({.until = 8});
  resumed.simulation.run({.until = 8});
  EXPECT_EQ(resumed.simulation.fingerprint(), live.simulation.fingerprint());
}

TEST(Checkpoint, EveryTruncationAndAFlippedBitInEachByteIsRefused) {
  const std::string bytes = bytes_of(small_experiment());
  EXPECT_NO_THROW(read(bytes));
  EXPECT_THROW(read(bytes + 'x'), InputError);
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    EXPECT_THROW(read(bytes.substr(0, place)), InputError) << place;
    std::string flipped = bytes;
    flipped[place] = char(flipped[place] ^ (1 << (place % 8)));
    EXPECT_THROW(read(flipped), InputError) << place;
  }
}

TEST(Checkpoint, AnUnknownPartIsPassedOverOnlyIfItsNameIsInLowerCase) {
  const std::string bytes = bytes_of(small_experiment());
  const auto with_part = [&](std::string_view name, std::size_t place) {
    std::ostringstream part;
    checkpoint::write_block(part, name, "from a later release");
    return std::string(bytes).insert(place, part.str());
  };
  for (const std::size_t place : {checkpoint::preamble_size, bytes.size()}) {
    EXPECT_TRUE(bytes_of(read(with_part("note", place))) == bytes);
    EXPECT_THROW(read(with_part("NOTE", place)), InputError);
  }
}

TEST(Checkpoint, AFieldThatIsAbsentHasItsDefaultAndAnUnknownOneIsRefused) {
  EXPECT_EQ(parse_globals(R"({"totals": {"collisions": 7}})").totals.events(), 7);
  EXPECT_THROW(parse_globals(R"({"totals": {"sparks": 7}})"), InputError);
  EXPECT_THROW(parse_globals(R"({"columns": ["charge"]})"), InputError);
}

TEST(Checkpoint, AColumnTakesRoomOnlyOnceASceneNeedsIt) {
  Experiment experiment = small_experiment();
  const State& state = state_of(experiment.simulation);
  EXPECT_EQ(state.column<ShortFlights>().capacity(), 0);
  EXPECT_EQ(checkpoint::record_size(state.columns), 84);
  experiment.simulation.change(Change::SetGravity{{0, -1}});
  EXPECT_EQ(state.column<ShortFlights>().size(), 4);
  EXPECT_EQ(checkpoint::record_size(state.columns), 85);
}

TEST(Checkpoint, DisksMayComeInAnyOrder) {
  const Experiment experiment = small_experiment();
  const auto reverse = [](std::vector<DiskRecord>& records) { std::reverse(records.begin(), records.end()); };
  EXPECT_TRUE(bytes_of(read(rewritten(experiment, reverse))) == bytes_of(experiment));
}

TEST(Checkpoint, UnsoundDisksAreRefusedDespiteGoodChecksums) {
  const std::vector<std::function<void(std::vector<DiskRecord>&)>> faults{
      [](auto& records) { records[1] = records[0]; },
      [](auto& records) { records.push_back(records[0]); },
      [](auto& records) { records.pop_back(); },
      [](auto& records) { records[1].index = 4; },
      [](auto& records) { records[1].body.partner = link_to(4); },
      [](auto& records) { records[1].tag.appearance = 1; },
      [](auto& records) { records[1].tag.number = 0; },
      [](auto& records) { records[1].body.velocity.x = std::nan(""); },
      [](auto& records) { records[1].body.position.y = 1e3; },
      [](auto& records) { records[1].body.time = 1e3; },
      [](auto& records) { records[1].body.mass = 0; },
      [](auto& records) { records[1].body.radius = -1; }};
  for (const auto& fault : faults) EXPECT_THROW(read(rewritten(small_experiment(), fault)), InputError);
}

}  // namespace
}  // namespace carom
