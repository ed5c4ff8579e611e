#include "command.hpp"
#include "scene/json/from_json.hpp"

namespace carom::cli {
namespace {

class SchemaCommand : public Command {
 public:
  std::vector<Option> options() override { return {}; }

  int execute() override {
    print(scene_schema() + '\n');
    return done;
  }
};

const Registration<SchemaCommand> schema_registration(90, "schema",
                                                      "Print a JSON Schema of scenes, for editors",
                                                      R"(Example:
  carom schema > scene.schema.json)");

}  // namespace
}  // namespace carom::cli
