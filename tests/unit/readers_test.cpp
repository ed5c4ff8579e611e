#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "carom/load.hpp"
#include "formats/gsd/gsd.hpp"

namespace carom {
namespace {

struct Reading {
  Scene scene;
  std::string notes;
  std::string refusal;
};

Reading read(const char* name, std::string_view bytes, ReadOptions options = {}) {
  Reading reading;
  options.note = [&](const Message& note) { reading.notes += note.text + '\n'; };
  try {
    reading.scene = read_scene(name, bytes, {}, options);
  } catch (const InputError& error) {
    reading.refusal = error.what();
  }
  return reading;
}

std::string sample(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(CAROM_SOURCE_DIR "/tests/files/" + name, std::ios::binary).rdbuf();
  return bytes.str();
}

void expect_within(const std::string& text, const char* part) {
  EXPECT_NE(text.find(part), std::string::npos) << part << "\nis not in\n" << text;
}

TEST(Tables, EachWayOfSavingReadsLikeTheCleanFile) {
  Scene expected;
  expected.disks = {{{1.5, 2}, {-0.25, 0}, 0.5, 1250.5, {}}, {{4, 2}, {0, 0.001}, 0.25, 1, {}}};
  for (const char* table : {
           "x,y,vx,vy,radius,mass\n1.5,2,-0.25,0,0.5,1250.5\n4,2,0,0.001,0.25,1\n",
           "M,R,VY,VX,Y,X\r\n1250.5,.5,0,-.25,2.,+1.5\r\n1,2.5E-1,1e-3,0,2,4",
           "\xEF\xBB\xBFx;y;vx;vy;r;m\r\n1,5;2;-0,25;0;0,5;1.250,5\r\n4;2;0;1,00E-03;0,25;1\r\n",
           "sep=;\nx;y;vx;vy;r;m\n1.5;2;-0.25;0;0.5;1250.5\n4;2;0;0.001;0.25;1\n",
           "pos_x\tpos_y\tvel_x\tvel_y\tdiameter\tweight\r1.5\t2\t−0.25\t0\t1\t1 "
           "250.5\r4\t2\t0\t.001\t.5\t1\r",
           "x,y,vx,vy,r,m\n\"1,5\",2,\"-0,25\",0,\"0,5\",\"1250,5\"\n4,2,0,\"0,001\",\"0,25\",1\n",
           "\"x\", \"y\", vx , vy, r, m,\n1.5, 2, -0.25, 0, 0.5, \"1,250.5\",\n4, 2, 0, 0.001, 0.25, 1\n",
           "Run 3: x, y and more,,\n,,\n# by hand\nx,y,vx,vy,r,m\n\n1.5,2,-.25,0,.5,1250.5\n,,,,,\n"
           "# 9,9,0,0,1,1\nx,y,vx,vy,r,m\n4,2,0,.001,.25,1\n\n",
           "# x y vx vy r m\n1.5  2 -0.25 0 0.5 1250.5\n  4  2  0 1d-3 0.25 1\n",
           "x (m),y [m],vx (m/s),vy in m/s,radius_cm,mass / kg\n1.5,2,-.25,0,50,1250.5\n4,2,0,.001,25,1\n",
           "x,y (m),v(x) [ms-1],v(y) [ms-1],r (cm),m\n1.5,2,-.25,0,50,1250.5\n4,2,0,.001,25,1\n",
           "x,y,vx,vy,r,m\nm,m,m/s,m/s,m,kg\n1.5,2,-.25,0,.5,1250.5\n4,2,0,.001,.25,1\n",
           ",x,y,z,vx,vy,r,m\n0,1.5,2,7,-.25,0,.5,1250.5\n1,4,2,7,0,.001,.25,1\nTotal,5.5,4,14,-.25,.001,.75,"
           "1\n",
       }) {
    const Reading reading = read("t.csv", table);
    EXPECT_EQ(reading.refusal, "");
    EXPECT_EQ(to_json(reading.scene), to_json(expected)) << table;
  }
}

TEST(Tables, ASpreadsheetWithNamesAndMixedUnits) {
  const Reading reading = read("t.csv", sample("spreadsheet.csv"));
  ASSERT_EQ(reading.scene.disks.size(), 2);
  const Disk& puck = reading.scene.disks[0];
  EXPECT_EQ(puck.appearance.kind, "puck; red");
  EXPECT_EQ(puck.position, (Vec2{10.5, 20}));
  EXPECT_DOUBLE_EQ(puck.velocity.x, 25);
  EXPECT_DOUBLE_EQ(puck.radius, 2.5);
  EXPECT_EQ(reading.scene.disks[1].mass, 1000.5);
  expect_within(reading.notes, "converted to cm");
}

TEST(Readers, WhatIsAssumedOrLeftOutIsSaid) {
  const std::string notes = read("t.csv", "name,x,y,r,charge\na,0,0,1,5\nSum:,0,0,1,5\n").notes;
  for (const char* part :
       {"no box", "no velocities", "no masses", "not used: \"charge\"", "t.csv:3: the row"}) {
    expect_within(notes, part);
  }
  expect_within(read("t.xyz", sample("ase.xyz")).notes, "the last of 2 frames");
}

TEST(Readers, OptionsSupplyWhatAFileLacks) {
  ReadOptions options;
  options.columns = {"", "y", "x"};
  options.box = Bounds{{0, 0}, {4, 4000}};
  options.periodic = {true, false};
  options.radius = 0.25;
  options.mass = 3;
  options.decimal_mark = '.';
  Scene expected;
  expected.box = Box{options.box, {true, false}};
  expected.disks = {{{1, 1500}, {}, 0.25, 3, {}}};
  EXPECT_EQ(to_json(read("t.csv", "7;1,500;5\n", options).scene), to_json(expected));
}

TEST(Readers, ARefusalNamesTheLineAndTheCause) {
  struct Case {
    const char *name, *bytes, *message;
  };
  for (const Case& each : std::initializer_list<Case>{
           {"t.csv", " \n", "t.csv: the file is empty"},
           {"t.csv", "1,2,3\n", "t.csv:1: no header names the columns x and y"},
           {"t.csv", "x,y\n1,2\n", "pass `radius = R`"},
           {"t.csv", "x,y,r\n1,2,1\n5,,1\n", "t.csv:3: the cell in column \"y\" is empty"},
           {"t.csv", "x,y,r\n#N/A,2,1\n", "t.csv:2: the cell in column \"x\" is \"#N/A\""},
           {"t.csv", "x,y,r\nnan,2,1\n", "t.csv:2: the cell in column \"x\" is \"nan\""},
           {"t.csv", "x,y,r\n1,5,2,5,1\n", "t.csv:2: the row has 5 cells, but the header has 3"},
           {"t.csv", "x;y;r\n1.500;2;1\n", "t.csv:2: the cell in column \"x\" is \"1.500\", whose mark"},
           {"t.csv", "x;y;r\n1,5;2.5;1\n", "Use one mark throughout"},
           {"t.csv", "x,y,r\n\"1,2,1\n", "t.csv:2: a quote is opened"},
           {"t.csv", "x,y,r,radius\n1,2,1,1\n", "t.csv:1: the columns \"r\" and \"radius\" mean the same"},
           {"t.csv", "x (m),y (m),r (px)\n1,2,1\n", "which carom cannot convert"},
           {"t.csv", "x (m),y,r,vx (mph),vy (mph)\n1,2,1,0,0\n", "which carom cannot convert"},
           {"t.csv", "x,y,r\n0,0,1\nx,y,m\n5,0,1\n", "t.csv:3: the cell in column \"r\" starts a table"},
           {"t.csv", "x,y,r\n0,0,1\n5,0,-1\n", "t.csv:3: "},
           {"t.csv", "x,y,z,r\n0,0,0,1\n5,0,1,1\n", "t.csv:3: the data is three-dimensional"},
           {"t.csv", "x,y,r\n0,0,1\n1.9,0,1\n9,0,1\n9.5,0,1\n",
            "t.csv:5: 2 pairs of disks overlap. The worst:\n  disks 2 and 3 overlap by 1.5"},
           {"t.txt", "2\n.1 .1 0 0 .01 1 0 0 0\n", "the file ends after 1 disks"},
           {"t.txt", "1\n.1 .1 0 0 .01 1 0 0\n", "t.txt:2: the line has 8 values"},
           {"t.txt", "1000000000\n.1 .1 0 0 .01 1 0 0 0\n", "the limit is 250000000"},
           {"t.xyz", "1000000000\n\nX 0 0 0\n", "the limit is 250000000"},
           {"t.xyz", "1\nProperties=pos:R:3:velo:R:3\n0 0 0 0 0 1\n", "t.xyz:3: the data is three-dim"},
           {"t.xyz", "1\nLattice=\"4 0 0 1 4 0 0 0 1\"\nX 0 0 0\n", "t.xyz:2: the Lattice is slanted"},
           {"t.gsd", "x,y\n", "t.gsd: this is not a GSD file"},
           {"t.json", "{\"format\": 1,\n}", "t.json:2: this is not valid JSON: unexpected '}'"},
           {"t.json", "{\"gravity\": [0, 1,]}", "Remove the comma"},
           {"t.json", "{\"until\": .5}", "unexpected \".\". Write numbers as 0.5"},
           {"t.json", "{'until': 1}", "double quotes"},
           {"t.json", "[[[[[[[[[[[[[[[[[[[[", "brackets nest over 16 deep"},
       }) {
    expect_within(read(each.name, each.bytes).refusal, each.message);
  }
}

TEST(Readers, TheFirstReleasesFilesStayReadable) {
  for (const char* name : {"carom-0.1.csv", "carom-0.1.xyz", "carom-0.1.gsd"}) {
    const Scene scene = read(name, sample(name)).scene;
    ASSERT_EQ(scene.disks.size(), 3) << name;
    EXPECT_EQ(scene.title, "Three disks");
    EXPECT_EQ(scene.obstacles.size(), 1);
    EXPECT_EQ(scene.disks[0].position, (Vec2{1, 1}));
    EXPECT_EQ(scene.disks[1].appearance.color, "#d55e00");
    EXPECT_EQ(scene.disks[2].appearance.kind, "light");
  }
}

TEST(Algs4, ACourseFileWithItsQuirksKeepsItsEnergy) {
  Simulation simulation(read("course.txt", sample("course.txt")).scene);
  ASSERT_EQ(simulation.size(), 3);
  EXPECT_EQ(simulation.disk(2).velocity, (Vec2{-1.9e-4, 0.02}));
  EXPECT_EQ(simulation.appearance(1).color, "#c80000");
  simulation.run({.collisions = 1000});
  EXPECT_EQ(simulation.totals().collisions, 1000);
  EXPECT_NEAR(simulation.kinetic_energy(), (1e8 * 1e-4 + 1.9e-4 * 1.9e-4 + 4e-4) / 2, 1e-8);
}

TEST(Algs4, RealOverlapsAreRefusedUnlessSeparated) {
  const char* file = "2\r\n .5 .5 0 .01 .0025 1 0 0 0\r\n .501 .5 0 0 .0025 1 0 0 0\r\n";
  expect_within(read("d.txt", file).refusal, "`separate`");
  ReadOptions options;
  options.separate = true;
  expect_within(read("d.txt", file, options).notes, "The largest move is 0.002,");
}

TEST(Gsd, ACountOfABillionIsRefusedBeforeAnythingIsAllocated) {
  std::string bytes = sample("hoomd.gsd");
  ASSERT_EQ(read("t.gsd", bytes).refusal, "");
  gsd::Header header;
  bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
  for (std::size_t i = 0; i < header.index_entries; ++i) {
    gsd::Entry entry;
    bytes.copy(reinterpret_cast<char*>(&entry), sizeof entry, header.index_location + i * sizeof entry);
    if (entry.type == gsd::Type::u32 && entry.rows == 1) bytes.replace(entry.location, 4, "\x01\xCA\x9A\x3B");
  }
  expect_within(read("t.gsd", bytes).refusal, "1000000001 disks");
}

}  // namespace
}  // namespace carom
