#include "base/jobs.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>
#include <vector>

namespace carom {
namespace {

void wait_for(const std::atomic<bool>& stopping) {
  while (!stopping) std::this_thread::yield();
}

TEST(Jobs, EachRunsOnce) {
  std::vector<int> runs(1000);
  const Job count = [&](std::size_t index, const auto&) { ++runs[index]; };
  EXPECT_TRUE(run_jobs(0, count));
  EXPECT_TRUE(run_jobs(runs.size(), count, 4));
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
}

TEST(Jobs, TheCallerCanStopThem) {
  std::atomic<int> started{0};
  const Job endless = [&](std::size_t, const auto& stopping) {
    ++started;
    wait_for(stopping);
  };
  EXPECT_FALSE(run_jobs(10, endless, 3, [&] { return started < 3; }));
  EXPECT_EQ(started, 3);
  EXPECT_THROW(run_jobs(10, endless, 3, []() -> bool { throw std::range_error(""); }), std::range_error);
}

TEST(Jobs, AFailureStopsTheRestAndTheLowestIsRethrown) {
  const Job failing = [](std::size_t index, const auto& stopping) {
    if (index == 1) throw std::length_error("");
    wait_for(stopping);
    throw std::range_error("");
  };
  EXPECT_THROW(run_jobs(10, failing, 2), std::range_error);
}

}  // namespace
}  // namespace carom
