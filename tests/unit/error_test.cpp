#include "carom/error.hpp"

#include <gtest/gtest.h>

#include "carom/scene_json.hpp"

namespace carom {
namespace {

TEST(Message, FillsItsTemplateAndLeavesAUsersBracesAlone) {
  const Message inner{"third_of", "{1} is {0:.2g}. Pass {@radius R} or {@separate}.", 1 / 3.0, "{} {@mass}"};
  const Message outer{"on_line", "line {}: {cause}", 14, inner};
  EXPECT_EQ(outer.text, "line 14: {} {@mass} is 0.33. Pass `radius = R` or `separate`.");
  EXPECT_EQ(outer.options, (std::vector<std::string>{"radius", "separate"}));
  EXPECT_EQ(outer.cause().code, "third_of");
  EXPECT_EQ(outer.cause().arguments.at(0).number, 1 / 3.0);
}

TEST(InputError, KeepsItsCodeThroughTheFieldAndTheFile) {
  try {
    parse_scene(R"({"disks": [{"position": [0, 0], "radius": 1, "mass": -2}]})", "a.json");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "a.json:1: disks.0.mass is -2, but must be positive.");
    EXPECT_EQ(error.field(), "disks.0.mass");
    EXPECT_EQ(error.message().cause().code, "not_positive");
    EXPECT_EQ(error.message().cause().arguments.at(0).number, -2);
  }
}

TEST(InputError, TakesAPlainTextAsItIs) {
  const InputError error("no {} here", "box");
  EXPECT_STREQ(error.what(), "no {} here");
  EXPECT_EQ(error.field(), "box");
  EXPECT_EQ(error.message().code, "");
}

}  // namespace
}  // namespace carom
