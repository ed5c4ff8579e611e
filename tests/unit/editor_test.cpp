#include "editing/editor.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "carom/scene_json.hpp"
#include "editing/edits/cue.hpp"
#include "editing/questions/question.hpp"

namespace carom::editing {
namespace {

// They touch at time 1.75, and leave with the velocities 0 and 3.
Scene two_disks() {
  Scene scene;
  scene.box = Box{.bounds = Bounds{{-8, -5}, {8, 5}}};
  scene.disks = {{{-4, 0}, {2, 0}, 1, 2, {}}, {{3, 0}, {-1, 0}, 0.75, 1, {}}};
  return scene;
}

std::string plain_run(const Scene& scene, double until) {
  Simulation simulation(scene);
  simulation.run({.until = until});
  return simulation.fingerprint();
}

class Editing : public ::testing::Test {
 protected:
  Editing() { open(two_disks()); }

  void open(const Scene& scene, std::string_view saved = "{}") {
    const JsonValue json = parse_json(saved);
    editor.open(Simulation(scene), JsonField(&json, Field()));
    settle();
  }
  const Simulation& settle() {
    while (editor.timeline().busy()) editor.timeline().work();
    return editor.simulation();
  }
  const Simulation& at(double time) {
    editor.timeline().seek(time > 0 ? Moment::at(time) : Moment());
    return settle();
  }
  Editor::Effects edit(const std::function<void()>& make, std::uint64_t gesture = 0) {
    const Editor::Effects effects = editor.edit(make, gesture);
    settle();
    return effects;
  }
  Editor::Effects set(DiskName name, const DiskFields& fields) {
    return edit([&] { set_disk(editor, name, fields); });
  }

  Editor editor;
};

TEST_F(Editing, AtTheStartRewritesTheScene) {
  EXPECT_EQ(set(0, {.mass = 1}).kind, Editor::Effects::Kind::none);
  EXPECT_TRUE(editor.simulation().scene().changes.empty());
  EXPECT_EQ(at(2).disk(0).velocity.x, -1);  // equal masses swap velocities
}

TEST_F(Editing, LaterIsATimedChangeThatLeavesThePastAlone) {
  at(9);
  at(1);
  EXPECT_EQ(set(1, {.velocity = {std::nullopt, 0.5}}).kind, Editor::Effects::Kind::timed);
  Scene edited = two_disks();
  edited.changes = {{1, Change::SetVelocity{1, {-1, 0.5}}}};
  EXPECT_EQ(at(9).fingerprint(), plain_run(edited, 9));
  EXPECT_EQ(at(0.5).fingerprint(), plain_run(two_disks(), 0.5));
  EXPECT_EQ(to_json(editor.simulation().scene()), to_json(edited));
}

TEST_F(Editing, WhatNoChangeCanExpressStartsANewSceneFromThePresent) {
  at(1);
  EXPECT_TRUE(edit([&] { set_edges(editor, Edges::none); }).kind == Editor::Effects::Kind::started_from_here);
  EXPECT_EQ(editor.simulation().disk(0).position.x, -2);
  EXPECT_EQ(at(10.75).disk(1).position.x, 1.25 + 3 * 10);
}

TEST_F(Editing, UndoAndRedoBringBackTheMomentAndItsFuture) {
  at(1);
  edit([&] { remove_disk(editor, 0); });
  editor.undo();
  EXPECT_FALSE(editor.can_undo());
  EXPECT_EQ(settle().time(), 1);
  EXPECT_EQ(at(9).fingerprint(), plain_run(two_disks(), 9));
  editor.redo();
  EXPECT_EQ(settle().time(), 1);
  EXPECT_EQ(at(9).disk(0).position.x, 3 - 9);
}

TEST_F(Editing, ARefusedEditChangesNothing) {
  for (const double time : {0, 1}) {
    at(time);
    const std::string before = editor.save(true);
    EXPECT_THROW(set(0, {.radius = 4.5}), InputError);
    EXPECT_THROW(set(7, {.mass = 1}), InputError);
    EXPECT_EQ(editor.save(true), before);
  }
}

TEST_F(Editing, ADragStopsAtContactAndIsOneStepAndOneChange) {
  at(1);
  for (const double x : {-1.5, 0.0, 1.9}) edit([&] { move_disk(editor, 0, {x, 0}); }, 1);
  EXPECT_EQ(editor.simulation().disk(0).position.x, 2 - 1.75);
  EXPECT_EQ(editor.simulation().scene().changes.size(), 1U);
  editor.undo();
  EXPECT_FALSE(editor.can_undo());
  EXPECT_EQ(settle().disk(0).position.x, -2);
}

TEST_F(Editing, AnEarlierEditDropsLaterOnesThatDependOnPlaces) {
  at(1);
  set(0, {.mass = 5});
  set(1, {.position = {6.0, 3.0}});
  at(0.5);
  EXPECT_EQ(set(0, {.velocity = {0.0}}).dropped, 1U);
  EXPECT_EQ(at(2).disk(0).mass, 5);
  EXPECT_EQ(editor.simulation().disk(1).position, (Vec2{1, 0}));
}

TEST_F(Editing, TheScenesOwnChangesGoOnNamingTheSameDisks) {
  Scene scene = two_disks();
  Disk added;
  added.position = {-6, 3};
  scene.changes = {{1, Change::SetVelocity{0, {0, 1}}},
                   {1, Change::SetVelocity{1, {0, 0}}},
                   {1, Change::AddDisk{added}},
                   {2, Change::SetVelocity{2, {1, 0}}}};
  for (const double time : {0.0, 0.5}) {
    open(scene);
    at(time);
    edit([&] { remove_disk(editor, 0); });
    edit([&] { add_disk(editor, {0, -3}); });
    ASSERT_EQ(at(3).size(), 3U);
    EXPECT_EQ(editor.simulation().disk(0).position, (Vec2{2, 0}));
    EXPECT_EQ(editor.simulation().disk(1).position, (Vec2{0, -3}));
    EXPECT_EQ(editor.simulation().disk(2).position, (Vec2{-5, 3}));
  }
}

TEST_F(Editing, APistonStopsWhereItWasSentWhateverIsEditedOnTheWay) {
  at(0.5);
  edit([&] { push_wall(editor, 3, 4); });
  at(1);
  set(1, {.mass = 2});
  const Box box = *at(50).surroundings().box;
  EXPECT_NEAR(box.bounds->max.y, 4, 1e-14);
  EXPECT_EQ(box.wall_velocity[3], 0);
}

TEST_F(Editing, CuttingAStringToAnAnchorKeepsTheDisksOthers) {
  edit([&] { add_string(editor, 0, std::nullopt, {-4, 3}); });
  edit([&] { add_string(editor, 0, 1); });
  edit([&] { cut_string(editor, 0); });
  const std::vector<Bond> bonds = editor.simulation().surroundings().bonds;
  ASSERT_EQ(bonds.size(), 1U);
  EXPECT_EQ(bonds[0].other, 1U);
  EXPECT_EQ(bonds[0].length, 7);
}

TEST_F(Editing, TheAveragesStartAgainAtAnEditHoweverTheMomentIsReached) {
  at(20);
  const double before = editor.present_point().find("temperature").value().value;
  edit([&] { editor.change({Change::ScaleVelocities{2}}); });
  for (const double time : {60, 40}) {
    at(time);
    EXPECT_EQ(editor.present_point().from, 20);
    EXPECT_NEAR(editor.present_point().find("temperature").value().value, 4 * before, 1e-12);
  }
}

TEST_F(Editing, AReloadKeepsTheMomentThePointsAndUndo) {
  at(1);
  editor.revise([&](Document& it) { it.points = {editor.present_point()}; });
  set(0, {.mass = 5});
  const std::string fingerprint = at(4).fingerprint();
  const std::string saved = editor.save(true);
  const Scene scene = editor.simulation().scene();

  editor = Editor();
  open(scene, saved);
  EXPECT_EQ(editor.simulation().fingerprint(), fingerprint);
  editor.undo();
  EXPECT_EQ(settle().fingerprint(), plain_run(two_disks(), 1));
  EXPECT_EQ(editor.document().points.size(), 1U);
  editor.undo();
  EXPECT_TRUE(editor.document().points.empty());
}

// Struck 0.4 radii above its centre, a ball rolls at once, and so stops after v² / (2 rolling g).
TEST_F(Editing, AShotEndsWhereItWasPredictedTo) {
  open(parse_scene(
      R"({"box": {"min": [0, 0], "max": [2, 1]}, "table": {"g": 10, "sliding": 0.2, "rolling": 0.1},
                       "disks": [{"position": [0.5, 0.5], "radius": 0.03}]})",
      "test"));
  const CueShot shot{0, {1, 0}, {0, 0.4}};
  const std::vector<PredictedPath> paths = predict_paths(editor, shot);
  ASSERT_EQ(paths.size(), 1U);
  EXPECT_TRUE(paths[0].rests);
  EXPECT_NEAR(paths[0].points.back().x, 1, 1e-12);
  edit([&] { strike(editor, shot); });
  EXPECT_FALSE(has_come_to_rest(at(0.9)));
  EXPECT_TRUE(has_come_to_rest(at(1.1)));
  EXPECT_EQ(editor.simulation().disk(0).position, paths[0].points.back());
}

TEST_F(Editing, RemovingTheTableDropsItsLaterChanges) {
  Scene scene = two_disks();
  scene.table = TableTop{};
  scene.changes = {{1, Change::SetTable{{.sliding = 0.1}}}};
  open(scene);
  edit([&] { remove_table(editor); });
  EXPECT_FALSE(editor.simulation().scene().table);
  EXPECT_TRUE(editor.simulation().scene().changes.empty());
}

TEST_F(Editing, AChangeAtTheStartCannotNameADiskThatIsNotThere) {
  EXPECT_THROW(edit([&] { editor.change({Change::RemoveDisk{2}}); }), InputError);
  EXPECT_THROW(edit([&] { editor.change({Change::SetVelocity{2, {1, 0}}}); }), InputError);
  EXPECT_EQ(editor.simulation().size(), 2U);
  EXPECT_FALSE(editor.can_undo());
}

TEST_F(Editing, AnAnswerThatHasTheDisksStickIsWrongInTheFirstStepButKeepsTheMomentum) {
  const Explanation truth = explain(collision_numbered(editor.timeline(), 1).value());
  const Verdict right = judge(truth, {{Vec2{0, 0}, Vec2{3, 0}}, 4.5});
  EXPECT_FALSE(right.mistake);
  EXPECT_EQ(right.energy_is_right, true);
  const Verdict wrong = judge(truth, {{Vec2{1, 0}, Vec2{1, 0}}});
  EXPECT_EQ(wrong.mistake.value().name, "stuck");
  EXPECT_EQ(wrong.keeps_momentum, true);
  EXPECT_EQ(wrong.energy_is_right, std::nullopt);
}

TEST_F(Editing, ARuleHoldsFromTheStartAndKeepsTheUsersTimedChanges) {
  at(1);
  set(0, {.mass = 1});
  at(5);
  const auto sticky = [](Scene& scene) { scene.pairs = {{.kinds = {"*", "*"}, .restitution = 0}}; };
  EXPECT_EQ(edit([&] { set_rules(editor, sticky); }).kind, Editor::Effects::Kind::started_again);
  EXPECT_EQ(editor.simulation().disk(0).position.x, -4);
  EXPECT_EQ(at(2).disk(0).velocity.x, 0.5);  // the mean of 2 and −1
}

TEST_F(Editing, ARuleStartsTheRunAgainFromTheLastThingThatWasDrawn) {
  at(1);
  edit([&] { draw_membrane(editor, {{6, -5}, {6, 5}}, 0); });
  at(5);
  const Editor::Effects effects = edit([&] { set_passes(editor, 0, {{PassRule{.faster_than = 9}}}); });
  EXPECT_EQ(effects.time, 1);
  EXPECT_EQ(editor.simulation().disk(0).position.x, -2);
  EXPECT_EQ(editor.simulation().scene().obstacles.at(0).traits.passes.value().at(0).faster_than, 9);
}

TEST_F(Editing, ANewRateLeavesTheThermostatsTemperaturesAtTheirTimes) {
  Scene scene = two_disks();
  scene.thermostat = Thermostat{1, 1};
  scene.changes = {{1, Change::SetThermostat{4}}};
  open(scene);
  at(2);
  edit([&] { set_rules(editor, [](Scene& it) { it.thermostat = Thermostat{4, 0.5}; }); });
  scene.thermostat->rate = 0.5;
  EXPECT_EQ(to_json(editor.simulation().scene()), to_json(scene));
}

TEST_F(Editing, AnEditThatWouldShowTheAnswerIsRefusedAndAnotherAsksAnew) {
  open(two_disks(), R"({"question": {"collision": 1}})");
  EXPECT_EQ(at(9).totals().collisions, 0U);
  at(1);
  const std::string before = editor.save(true);
  EXPECT_THROW(set(0, {.position = {0.25}}), InputError);  // touching the other
  EXPECT_EQ(editor.save(true), before);
  editor.answer({{Vec2{0, 0}, Vec2{3, 0}}});
  EXPECT_GT(at(9).totals().collisions, 0U);
  at(1);
  EXPECT_TRUE(set(0, {.mass = 1}).asks_anew);
  EXPECT_EQ(at(9).totals().collisions, 0U);
}

TEST_F(Editing, TheCensusIsTheSameHoweverTheRunIsWatched) {
  const Scene scene = parse_scene(R"({"box": {}, "gas": {"disks": 400, "packing": 0.2, "kind": "A"},
                                      "reactions": [{"from": ["A"], "to": ["B"], "rate": 0.1}]})",
                                  "test");
  const auto counts = [&](std::initializer_list<double> times) {
    open(scene);
    for (const double time : times) at(time);
    std::vector<double> all;
    for (const Census::Entry& entry : editor.timeline().census().entries()) all.push_back(entry.counts.at(0));
    return all;
  };
  const std::vector<double> at_once = counts({20});
  EXPECT_EQ(counts({3, 11, 2, 20}), at_once);
  EXPECT_GT(at_once.size(), 40U);
  EXPECT_NEAR(at_once.back(), 400 * std::exp(-2), 25);  // 3.6 standard deviations
}

TEST_F(Editing, WhatTheUserHasSetHoldsFromTheStartWithANewRule) {
  at(1);
  edit([&] { editor.change({Change::SetRestitution{0.5}, Change::ScaleVelocities{2}}); });
  edit([&] { set_rules(editor, [](Scene& it) { it.thermostat = Thermostat{1, 1e-9}; }); });
  EXPECT_EQ(editor.simulation().surroundings().restitution, 0.5);
  EXPECT_EQ(editor.simulation().disk(0).velocity.x, 2);
  EXPECT_EQ(at(1).disk(0).velocity.x, 4);
}

TEST_F(Editing, ARuleThatRemovesDisksIsNotFollowedByEditsOfThem) {
  edit([&] { set_rules(editor, [](Scene& it) { it.kinds = {{"A", ""}}; }); });
  at(1);
  set(0, {.mass = 5});
  edit([&] {
    set_rules(editor, [](Scene& it) { it.reactions = {{.from = {"A"}, .to = {}, .after = 1.5}}; });
  });
  EXPECT_EQ(editor.simulation().disk(0).mass, 5);
  EXPECT_EQ(at(9).time(), 9);
  EXPECT_EQ(editor.simulation().size(), 0U);
}

TEST_F(Editing, AKindThatAMembranePassesCanBeRemovedOnceTheUserAgrees) {
  edit([&] { set_rules(editor, [](Scene& it) { it.kinds = {{"A", ""}, {"B", ""}}; }); });
  edit([&] { draw_membrane(editor, {{0, -5}, {0, 5}}, 0); });
  const auto remove = [&] { editing::rename_kind(editor, "A", ""); };
  EXPECT_THROW(edit(remove), InputError);
  editor.edit(remove, 0, true);
  EXPECT_TRUE(editor.simulation().scene().obstacles.at(0).traits.passes.value().empty());
}

TEST_F(Editing, ANewStartGoesOnAskingAboutTheSameCollision) {
  open(two_disks(), R"({"question": {"collision": 2}})");
  const double time = editor.asked().value().time;
  at(3);
  edit([&] { editor.restart(editor.scene_from_here()); });
  EXPECT_NEAR(editor.asked().value().time, time - 3, 1e-12);
}

// The loss is μ u² (1 − e²) / 2, with the reduced mass μ = 200 / 201 and u = 10.
TEST_F(Editing, AnEnergyMustShowTheLossOfALightDisk) {
  Scene scene;
  scene.restitution = 0.2;
  scene.disks = {{{-4, 0}, {10, 0}, 1, 200, {}}, {{0, 0}, {0, 0}, 1, 1, {}}};
  open(scene);
  const Explanation truth = explain(collision_numbered(editor.timeline(), 1).value());
  EXPECT_EQ(judge(truth, {.energy = 9950}).energy_is_right, true);
  EXPECT_EQ(judge(truth, {.energy = 10000}).energy_is_right, false);
}

}  // namespace
}  // namespace carom::editing
