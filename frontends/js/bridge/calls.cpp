#include "calls.hpp"

#include <exception>
#include <new>

namespace carom::js {
namespace {

// As a number if it is one.
std::string json_argument(const Message& argument) {
  return argument.number && std::isfinite(*argument.number) ? json_number(*argument.number)
                                                            : json_text(argument.text);
}

std::string json_error(std::string_view name, const Message& message, const std::string& field = {}) {
  return JsonObject()
      .add("name", json_text(name))
      .add("reason", json_message(message))
      .add("code", json_text(message.cause().code))
      .add("arguments", json_list(message.cause().arguments, json_argument))
      .add("field", json_text(field))
      .str();
}

}  // namespace

std::string input;
Reply reply;

std::string json_message(const Message& message) {
  return JsonObject()
      .add("code", json_text(message.code))
      .add("text", json_text(message.text))
      .add("arguments", json_list(message.arguments, json_message))
      .add("options", json_list(message.options, json_text))
      .str();
}

void reply_with_error() {
  try {
    throw;
  } catch (const Stuck& error) {
    reply.text = json_error("CannotGoOn", error.trouble);
  } catch (const JsonSyntaxError& error) {
    reply.text = json_error("InputError", error.message);
  } catch (const InputError& error) {
    reply.text = json_error("InputError", error.message(), error.field());
  } catch (const std::bad_alloc&) {
    reply.numbers = std::vector<double>();
    reply.text =
        json_error("InputError", {"browser_out_of_memory", "the browser has too little memory for this."});
  } catch (const std::exception& error) {
    reply.text = json_error("InputError", error.what());
  }
}

CAROM_EXPORT(make_input_space) bool make_input_space(std::size_t size) {
  constexpr std::size_t always_kept = 1U << 20U;
  return answer_with([size] {
    if (input.capacity() > always_kept && size < input.capacity() / 2) input = std::string(size, '\0');
    input.resize(size);
  });
}
CAROM_EXPORT(input_space) char* input_space() { return input.data(); }
CAROM_EXPORT(reply_text) const char* reply_text() { return reply.text.data(); }
CAROM_EXPORT(reply_text_size) std::size_t reply_text_size() { return reply.text.size(); }
CAROM_EXPORT(reply_numbers) const double* reply_numbers() { return reply.numbers.data(); }
CAROM_EXPORT(reply_numbers_size) std::size_t reply_numbers_size() { return reply.numbers.size(); }

}  // namespace carom::js
