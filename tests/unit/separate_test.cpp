#include "carom/separate.hpp"

#include <gtest/gtest.h>

#include <random>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"

namespace carom {
namespace {

Scene disks_at(const std::vector<Vec2>& places, std::optional<Bounds> box = {}, bool periodic = false) {
  Scene scene;
  for (const Vec2 place : places) scene.disks.emplace_back().position = place;
  if (box) scene.box = Box{box, {periodic, periodic}};
  return scene;
}

std::vector<Vec2> scattered(std::size_t count, double side) {
  std::mt19937_64 bits(count);
  const auto next = [&] { return double(bits() >> 11) * 0x1p-53 * side; };
  std::vector<Vec2> places(count);
  for (Vec2& place : places) place = {next(), next()};
  return places;
}

TEST(Separate, APairSharesItsOverlapAndOthersStay) {
  Scene scene = disks_at({{0, 0}, {0.75, 0}, {5, 5}});
  const Separation result = separate(scene);
  EXPECT_EQ(scene.disks[0].position, (Vec2{-0.125, 0}));
  EXPECT_EQ(scene.disks[1].position, (Vec2{0.875, 0}));
  EXPECT_EQ(scene.disks[2].position, (Vec2{5, 5}));
  EXPECT_EQ(result.moved, 2);
  EXPECT_EQ(result.largest_move, 0.125);
}

TEST(Separate, TouchingDisksAreLeftAlone) {
  Scene scene = disks_at({{0.5, 0.5}, {1.5 - 1e-12, 0.5}}, Bounds{{0, 0}, {2, 1}});
  EXPECT_EQ(separate(scene).moved, 0);
}

TEST(Separate, WorksAcrossAPeriodicEdge) {
  Scene scene = disks_at({{0.25, 2}, {7.75, 2}}, Bounds{{0, 0}, {8, 8}}, true);
  EXPECT_EQ(separate(scene).largest_move, 0.25);
  EXPECT_EQ(scene.disks[0].position, (Vec2{0.5, 2}));
}

TEST(Separate, ClearsWallsAndEachKindOfObstacle) {
  Scene scene = disks_at({{0.25, 5}, {5, 5}, {8, 3.25}, {5, 9.75}}, Bounds{{0, -5}, {20, 20}});
  scene.obstacles = {Circle{{5, 4}, 0.75}, Segment{{7, 3}, {9, 3}}, Ring{{5, 0}, 10}};
  separate(scene);
  EXPECT_EQ(scene.disks[0].position, (Vec2{0.5, 5}));
  EXPECT_EQ(scene.disks[1].position, (Vec2{5, 5.25}));
  EXPECT_EQ(scene.disks[2].position, (Vec2{8, 3.5}));
  EXPECT_EQ(scene.disks[3].position, (Vec2{5, 9.5}));
}

TEST(Separate, RandomCentresAtPacking075MoveAFewDiameters) {
  for (const bool periodic : {false, true}) {
    const double side = std::sqrt(400 * 0.785398 / 0.75);
    Scene scene = disks_at(scattered(400, side), Bounds{{0, 0}, {side, side}}, periodic);
    EXPECT_LT(separate(scene).largest_move, 4);
    EXPECT_NO_THROW(Simulation{scene});
  }
}

TEST(Separate, ARowThatJustFitsIsMendedWithTinyMoves) {
  std::vector<Vec2> row(30);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = {float(0.1 + 0.5 + double(i)), 0.5};
  Scene scene = disks_at(row, Bounds{{0.1, 0}, {30.1, 1}});
  const Separation result = separate(scene);
  EXPECT_GT(result.moved, 0);
  EXPECT_LT(result.largest_move, 1e-5);
}

TEST(Separate, DisksOnOneSpotSpreadOut) {
  Scene scene = disks_at(std::vector<Vec2>(20));
  EXPECT_LT(separate(scene).largest_move, 6);
  EXPECT_NO_THROW(Simulation{scene});
}

TEST(Separate, WhatCannotFitIsRefusedAndLeftAsItWas) {
  for (Scene scene : {disks_at(scattered(30, 4), Bounds{{0, 0}, {4, 4}}),
                      disks_at({{0.6, 0.6}, {1, 1}}, Bounds{{0, 0}, {1.6, 1.6}}),
                      disks_at({{9, 1}}, Bounds{{0, 0}, {4, 4}})}) {
    const std::string before = to_json(scene);
    EXPECT_THROW(separate(scene), InputError);
    EXPECT_EQ(to_json(scene), before);
  }
}

}  // namespace
}  // namespace carom
