#include "carom/examples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "carom/error.hpp"
#include "command.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

std::string catalogue() {
  std::size_t width = 0;
  for (const Example& example : examples()) width = std::max(width, example.name.size());
  std::string text;
  for (const Example& example : examples())
    text += fmt::format("{:<{}}  {}\n", example.name, width, example.title);
  return text;
}

class ExamplesCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {{"NAME", "", "Print this example's scene, to start one of your own from it", store(name_)}};
  }

  int execute() override {
    if (!name_) {
      print(catalogue());
      return done;
    }
    const Example* example = find_example(*name_);
    if (example == nullptr) throw InputError("there is no example \"" + *name_ + "\". See carom examples.");
    print(std::string(example->json));
    return done;
  }

 private:
  std::optional<std::string> name_;
};

const Registration<ExamplesCommand> examples_registration(30, "examples", "List the built-in scenes",
                                                          R"(Examples:
  carom examples
  carom examples brownian > mine.json)");

}  // namespace
}  // namespace carom::cli
