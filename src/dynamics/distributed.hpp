// A scene whose disks are spread over the ranks of an MPI job (docs/parallel.md). Rank 0 runs the ordinary
// program on a State that holds no disks, and reaches them through these interfaces.
#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "dynamics/state.hpp"

namespace carom {

class Crew;
class World;

// Each rank holds a part: a State with some of the disks, and the surroundings, clock and scales of the
// whole.
class DistributedDisks {
 public:
  using Job = std::string (*)(const void* closure, State& part);
  // `block` holds the disks from index `first` on.
  using Encoder = void (*)(std::string_view request, const State& block, std::uint32_t first,
                           std::string& out);

  virtual ~DistributedDisks() = default;

  // Does a job on every part, and returns the answers.
  virtual std::vector<std::string> ask(const State& whole, Job job, std::string_view closure) = 0;
  // Fetches the disk's neighbours in index with it, so going through the disks in order is cheap.
  // Throws InputError unless each of them is there once, as after reading a forged checkpoint.
  virtual DiskRecord member(std::uint32_t index) = 0;
  // The ranks encode the disks from index `first` on, and write the bytes in order of index at an offset of
  // a file that they all see. Returns how many. Throws std::system_error.
  virtual std::uint64_t write(const State& whole, Encoder encode, std::string_view request,
                              std::uint32_t first, const std::string& path, std::uint64_t offset) = 0;
  virtual std::unique_ptr<Crew> make_crew(World& world, State& whole, const std::string& instruction_set) = 0;
};

// The ways in which disks get there.
class Ranks {
 public:
  virtual ~Ranks() = default;

  // For a scene of which each rank can generate a part, what initial_state() gives. Throws InputError.
  virtual std::optional<State> generate(const Scene& scene) = 0;
  // Gives a state without disks those of a checkpoint whose head has been checked. Throws InputError.
  virtual void read(State& state, std::uint32_t disks, const std::string& path) = 0;
  // Takes over the disks that a state holds.
  virtual void spread(State& state) = 0;
};

// look(state), or what it finds in each part, combined. `look` is sent as bytes: it must capture by value.
template <class Look, class Combine>
auto fold_parts(const State& state, Look look, Combine combine) {
  using Result = decltype(look(const_cast<State&>(state)));
  static_assert(std::is_class_v<Look> && std::is_trivially_copy_constructible_v<Look> &&
                std::is_trivially_copyable_v<Result>);
  if (!state.distributed) return look(const_cast<State&>(state));

  const DistributedDisks::Job job = [](const void* closure, State& part) {
    const Result result = (*static_cast<const Look*>(closure))(part);
    return std::string(reinterpret_cast<const char*>(&result), sizeof result);
  };
  Result all{};
  bool is_first = true;
  for (const std::string& answer :
       state.distributed->ask(state, job, {reinterpret_cast<const char*>(&look), sizeof look})) {
    Result one{};
    std::memcpy(&one, answer.data(), sizeof one);
    all = is_first ? one : combine(all, one);
    is_first = false;
  }
  return all;
}

// The largest value(body) of any disk, or `least` if that is larger.
template <class Value, class OfBody>
Value largest_over_bodies(const State& state, Value least, OfBody value) {
  const auto larger = [](Value a, Value b) { return a < b ? b : a; };
  const auto look = [=](const State& part) {
    Value largest = least;
    for (const Body& body : part.bodies) largest = larger(largest, value(body));
    return largest;
  };
  return fold_parts(state, look, larger);
}

template <class Alter>
void alter_bodies(State& state, Alter alter) {
  const auto alter_part = [alter](State& part) {
    for (Body& body : part.bodies) alter(body);
    return true;
  };
  fold_parts(state, alter_part, [](bool /*one*/, bool /*other*/) { return true; });
}

inline DiskRecord record_at(const State& state, std::uint32_t index) {
  return state.distributed ? state.distributed->member(index) : record_of(state, index, index);
}

// Makes the state hold its disks itself. No World of it stays valid. Throws InputError if they do not fit.
void gather_disks(State& state);

}  // namespace carom
