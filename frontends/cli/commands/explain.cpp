#include "carom/explain.hpp"

#include "command.hpp"
#include "scene_arguments.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

class ExplainCommand : public Command {
 public:
  std::vector<Option> options() override {
    return source_.after({
        {"--collision", "K", "Which disk-disk collision, counted from 1 (default 1)",
         store(number_, parse_count, 1)},
        {"--contact", "K", "The same, counting contacts with walls and obstacles too",
         store(contact_, parse_count, 1)},
        {"--json", "", "Print the numbers as one JSON object", set_flag(json_)},
    });
  }

  int execute() override {
    if (number_ && contact_) throw InputError("give either --collision or --contact.");
    const std::optional<Explanation> explanation =
        source_.explained(contact_.value_or(number_.value_or(1)), contact_.has_value());
    if (!explanation) return cannot_go_on;
    const std::string text = json_ ? to_json(*explanation) : to_text(*explanation);
    print(text.ends_with('\n') ? text : text + '\n');
    return done;
  }

 private:
  SceneArguments source_;
  std::optional<std::uint64_t> number_;
  std::optional<std::uint64_t> contact_;
  bool json_ = false;
};

const Registration<ExplainCommand> explain_registration(20, "explain",
                                                        "Work through one collision with its numbers",
                                                        R"(Examples:
  carom explain glancing
  carom explain brownian --collision 1000 --json)");

}  // namespace
}  // namespace carom::cli
