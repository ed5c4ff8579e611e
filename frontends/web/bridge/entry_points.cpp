// What the applet's module exports beside the functions of calls.hpp (../src/engine/module.ts calls them).
#include "session.hpp"

namespace carom::web {
namespace {

Session& session() {
  static Session only;
  return only;
}

}  // namespace

// The input is a request, and then a file.
CAROM_EXPORT(answer) bool answer(std::size_t request_size) {
  // The page puts the names of its controls in these places (../src/text/language.ts).
  spell_option = [](auto name, auto value) { return "{@" + std::string(name == "set" ? value : name) + "}"; };
  return answer_with([&] {
    const std::string_view bytes = input;
    const JsonValue request = parse_json(bytes.substr(0, request_size));
    session().answer(JsonField(&request, Field()), bytes.substr(request_size), reply);
  });
}

// Works towards the timeline's goal for a moment. Returns whether there is more to do.
CAROM_EXPORT(work) bool work() {
  session().timeline().work();
  return session().timeline().busy();
}

CAROM_EXPORT(found_nothing) bool found_nothing() { return session().timeline().found_nothing(); }

}  // namespace carom::web
