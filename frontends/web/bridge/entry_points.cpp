// The functions that the WebAssembly module exports (../src/engine/module.ts calls them).
#include <cstddef>
#include <exception>
#include <new>

#include "session.hpp"

#ifdef __wasm__
#define CAROM_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))
#else
#define CAROM_EXPORT(name) extern "C"
#endif

namespace {

std::string input;  // a request, and then a file
carom::web::Reply reply;

carom::web::Session& session() {
  static carom::web::Session only;
  return only;
}

}  // namespace

CAROM_EXPORT(input_space) char* input_space(std::size_t size) {
  input = std::string(size, '\0');
  return input.data();
}

// Returns whether it went well. If not, the reply's text is a message that says why.
CAROM_EXPORT(answer) bool answer(std::size_t request_size) {
  using carom::web::json_message;
  // The page puts the names of its controls in these places (../src/text/language.ts).
  carom::spell_option = [](auto name, auto value) {
    return "{@" + std::string(name == "set" ? value : name) + "}";
  };
  reply.text = {};
  reply.numbers.clear();
  try {
    const std::string_view bytes = input;
    const carom::JsonValue request = carom::parse_json(bytes.substr(0, request_size));
    session().answer(carom::JsonField(&request, carom::Field()), bytes.substr(request_size), reply);
    return true;
  } catch (const carom::JsonSyntaxError& error) {
    reply.text = json_message(error.message);
  } catch (const carom::InputError& error) {
    reply.text = json_message(error.message());
  } catch (const std::bad_alloc&) {
    reply.text = json_message({"browser_out_of_memory", "the browser has too little memory for this."});
  } catch (const std::exception& error) {
    reply.text = json_message(error.what());
  }
  return false;
}

CAROM_EXPORT(reply_text) const char* reply_text() { return reply.text.data(); }
CAROM_EXPORT(reply_text_size) std::size_t reply_text_size() { return reply.text.size(); }
CAROM_EXPORT(reply_numbers) const double* reply_numbers() { return reply.numbers.data(); }
CAROM_EXPORT(reply_numbers_size) std::size_t reply_numbers_size() { return reply.numbers.size(); }

// Works towards the timeline's goal for a moment. Returns whether there is more to do.
CAROM_EXPORT(work) bool work() {
  session().timeline().work();
  return session().timeline().busy();
}

CAROM_EXPORT(found_nothing) bool found_nothing() { return session().timeline().found_nothing(); }
