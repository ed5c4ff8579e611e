// All that carom asks of MPI. Every rank must make the same calls in the same order, except for abort().
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace carom::mpi {

void connect(int& argc, char**& argv);
void disconnect();
// Ends every rank of the job.
[[noreturn]] void abort(const std::string& cause);

std::uint32_t rank();
std::uint32_t size();
// How many ranks the fullest machine has.
std::uint32_t most_on_one_machine();

// From rank 0 to all.
void broadcast(std::string& bytes);

void gather_bytes(const void* mine, std::size_t bytes, void* all);
std::vector<std::uint64_t> exchange_counts(const std::vector<std::uint64_t>& outgoing);
void exchange_bytes(std::span<const std::span<const std::byte>> outgoing,
                    std::span<const std::span<std::byte>> incoming);

// Every rank gets every rank's value.
template <class Value>
std::vector<Value> gather(const Value& mine) {
  static_assert(std::is_trivially_copyable_v<Value>);
  std::vector<Value> all(size());
  gather_bytes(&mine, sizeof mine, all.data());
  return all;
}

// Takes a list for each rank, and returns a list from each.
template <class List>
std::vector<List> exchange(const std::vector<List>& outgoing) {
  std::vector<std::uint64_t> counts;
  std::vector<std::span<const std::byte>> sources;
  for (const List& list : outgoing) {
    counts.push_back(list.size());
    sources.push_back(std::as_bytes(std::span(list)));
  }
  counts = exchange_counts(counts);
  std::vector<List> incoming(size());
  std::vector<std::span<std::byte>> targets;
  for (std::uint32_t from = 0; from < size(); ++from) {
    incoming[from].resize(counts[from]);
    targets.push_back(std::as_writable_bytes(std::span(incoming[from])));
  }
  exchange_bytes(sources, targets);
  return incoming;
}

// Rank 0 gets every rank's list.
template <class List>
std::vector<List> report(List mine) {
  std::vector<List> outgoing(size());
  outgoing[0] = std::move(mine);
  return exchange(outgoing);
}

}  // namespace carom::mpi
