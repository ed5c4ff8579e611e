#include "wire.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "command.hpp"

namespace carom::mpi {
namespace {

constexpr std::size_t longest_message = std::size_t{1} << 30U;  // MPI counts in int

// MPI's own waiting spins, which would take cores from ranks that work. A wait that has gone on for a while
// sleeps instead, for a small share of its length at a time.
void wait_for(std::span<MPI_Request> requests) {
  using namespace std::chrono;
  const auto began = steady_clock::now();
  for (int are_done = 0;;) {
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &are_done, MPI_STATUSES_IGNORE);
    if (are_done != 0) return;
    const nanoseconds waited = steady_clock::now() - began;
    if (waited > microseconds(200))
      std::this_thread::sleep_for(std::min<nanoseconds>(waited / 64, milliseconds(5)));
  }
}

template <class Call>
void in_pieces(std::size_t bytes, Call call) {
  for (std::size_t first = 0; first < bytes; first += longest_message) {
    call(first, static_cast<int>(std::min(bytes - first, longest_message)));
  }
}

void broadcast_bytes(void* bytes, std::size_t count) {
  in_pieces(count, [&](std::size_t first, int length) {
    MPI_Request request{};
    MPI_Ibcast(static_cast<char*>(bytes) + first, length, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    wait_for({&request, 1});
  });
}

// Set by connect().
int own_rank = 0;
int rank_count = 1;
int fullest_machine = 1;

}  // namespace

void connect(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int here = 1;
  MPI_Comm_size(machine, &here);
  MPI_Comm_free(&machine);
  MPI_Allreduce(&here, &fullest_machine, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
}

std::uint32_t most_on_one_machine() { return fullest_machine; }

void disconnect() { MPI_Finalize(); }

void abort(const std::string& cause) {
  cli::tell(fmt::format("rank {}: {}", rank(), cause));
  MPI_Abort(MPI_COMM_WORLD, cli::failure);
  std::_Exit(cli::failure);
}

std::uint32_t rank() { return own_rank; }
std::uint32_t size() { return rank_count; }

void broadcast(std::string& bytes) {
  std::uint64_t count = bytes.size();
  broadcast_bytes(&count, sizeof count);
  bytes.resize(count);
  broadcast_bytes(bytes.data(), count);
}

void gather_bytes(const void* mine, std::size_t bytes, void* all) {
  MPI_Request request{};
  const auto count = static_cast<int>(bytes);
  MPI_Iallgather(mine, count, MPI_BYTE, all, count, MPI_BYTE, MPI_COMM_WORLD, &request);
  wait_for({&request, 1});
}

std::vector<std::uint64_t> exchange_counts(const std::vector<std::uint64_t>& outgoing) {
  std::vector<std::uint64_t> incoming(size());
  MPI_Request request{};
  MPI_Ialltoall(outgoing.data(), 1, MPI_UINT64_T, incoming.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD, &request);
  wait_for({&request, 1});
  return incoming;
}

void exchange_bytes(std::span<const std::span<const std::byte>> outgoing,
                    std::span<const std::span<std::byte>> incoming) {
  std::vector<MPI_Request> requests;
  for (int other = 0; other < std::ssize(outgoing); ++other) {
    in_pieces(incoming[other].size(), [&](std::size_t first, int length) {
      MPI_Irecv(&incoming[other][first], length, MPI_BYTE, other, 0, MPI_COMM_WORLD,
                &requests.emplace_back());
    });
    in_pieces(outgoing[other].size(), [&](std::size_t first, int length) {
      MPI_Isend(&outgoing[other][first], length, MPI_BYTE, other, 0, MPI_COMM_WORLD,
                &requests.emplace_back());
    });
  }
  wait_for(requests);
}

}  // namespace carom::mpi
