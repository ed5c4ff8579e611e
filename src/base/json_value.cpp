#include "base/json_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/words.hpp"

namespace carom {
namespace {

constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t most_keys = 256;

// Hands the text to the parser and counts lines, which the parser reports only with its own errors.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::size_t* line;  // of the last character taken; a line's end belongs to it
  bool after_line_end = false;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    if (after_line_end) ++*line;
    after_line_end = *at++ == '\n';
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }
};

// The usual slips of a file that was typed, or printed by Python. `token` ends where the parser stopped.
Message advice_on(std::string_view cause, std::string_view token) {
  if (cause.starts_with("unexpected '}'; expected string") ||
      cause.starts_with("unexpected ']'; expected '['")) {
    return {"trailing_comma", " Remove the comma before it."};
  }
  if (cause.starts_with("invalid number") || cause.starts_with("unexpected number") || token.ends_with('.') ||
      token.ends_with('+')) {
    return {"number_spelling", " Write numbers as 0.5, -2 or 1e-3, with commas only between them."};
  }
  if (!cause.starts_with("invalid literal")) return "";
  return {"literal_spelling",
          " Keys and text go in double quotes; true and false in lower case; and numbers must be finite."};
}

// The parser calls these as it reads.
class TreeBuilder {
 public:
  TreeBuilder(const std::size_t& line, const DiskSink& sink) : line_(line), sink_(sink) {}

  bool null() { return add(make(JsonValue::Type::null)); }
  bool boolean(bool truth) {
    JsonValue value = make(JsonValue::Type::boolean);
    value.truth = truth;
    return add(std::move(value));
  }
  bool number_integer(std::int64_t number) { return add_number(static_cast<double>(number), {}); }
  bool number_unsigned(std::uint64_t number) { return add_number(static_cast<double>(number), number); }
  bool number_float(double number, const std::string& /*spelling*/) { return add_number(number, {}); }
  bool string(std::string& text) {
    JsonValue value = make(JsonValue::Type::text);
    value.text = text;
    return add(std::move(value));
  }
  static bool binary(nlohmann::json::binary_t& /*not in JSON text*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonValue::Type::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonValue::Type::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (const JsonValue* earlier = open_.back().find(name)) {
      refuse({"repeated_key", "the key {} is given twice, first on line {}. Keep one.", json_text(name),
              earlier->line});
    }
    if (open_.back().items.size() == most_keys)
      refuse({"too_many_keys", "an object has over {} keys.", most_keys});
    key_ = name;
    return true;
  }

  // The message reads "[json.exception.…] parse error at line 1, column 2: syntax error while … - cause".
  bool parse_error(std::size_t /*byte*/, const std::string& token, const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    std::string told(cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200)));
    if (cause.starts_with("invalid literal") && !token.empty() && token.back() > ' ' && token.back() != '>') {
      told = fmt::format("unexpected {}", json_text(token.substr(token.size() - 1)));
    }
    // The cause may quote the file, which may hold any bytes.
    std::string quoted = json_text(told);
    quoted = nlohmann::json::parse(quoted).get<std::string>();
    refuse({"invalid_json", "this is not valid JSON: {}.{}", quoted, advice_on(cause, token)});
  }

  JsonValue take_result() { return std::move(result_); }

 private:
  [[noreturn]] void refuse(Message message) const { throw JsonSyntaxError{line_, std::move(message)}; }

  JsonValue make(JsonValue::Type type) {
    JsonValue value;
    value.type = type;
    value.line = line_;
    value.key = std::exchange(key_, {});
    return value;
  }

  bool add_number(double number, std::optional<std::uint64_t> whole) {
    JsonValue value = make(JsonValue::Type::number);
    value.number = number;
    value.whole = whole;
    return add(std::move(value));
  }

  bool add(JsonValue&& value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (sink_ && open_.size() == 2 && open_[1].type == JsonValue::Type::list &&
               open_[1].key == "disks") {
      sink_(value);
    } else {
      open_.back().items.push_back(std::move(value));
    }
    return true;
  }

  bool open(JsonValue::Type type) {
    if (open_.size() == deepest_nesting)
      refuse({"nested_too_deep", "brackets nest over {} deep.", deepest_nesting});
    open_.push_back(make(type));
    open_.back().items.reserve(type == JsonValue::Type::list ? 2 : 4);
    return true;
  }

  bool close() {
    JsonValue value = std::move(open_.back());
    open_.pop_back();
    return add(std::move(value));
  }

  const std::size_t& line_;
  const DiskSink& sink_;
  std::string key_;
  std::vector<JsonValue> open_;
  JsonValue result_;
};

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
  if (type != Type::object) return nullptr;
  const auto item =
      std::find_if(items.begin(), items.end(), [&](const JsonValue& it) { return it.key == name; });
  return item == items.end() ? nullptr : &*item;
}

JsonValue parse_json(std::string_view json, const DiskSink& sink) {
  // The parser would take a zero byte for the end of the text.
  if (json.find('\0') != std::string_view::npos) {
    throw JsonSyntaxError{1, not_utf8()};
  }
  std::size_t line = 1;
  TreeBuilder builder(line, sink);
  nlohmann::json::sax_parse(Cursor{json.data(), &line}, Cursor{json.data() + json.size(), &line}, &builder,
                            nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return builder.take_result();
}

std::string json_text(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double number) {
  if (!std::isfinite(number)) return "null";
  if (number == 0 && std::signbit(number)) return "-0.0";  // "-0" is an integer, which has no sign
  return fmt::format("{}", number);
}

std::string json_vector(Vec2 vector) {
  return "[" + json_number(vector.x) + ", " + json_number(vector.y) + "]";
}

std::string json_mass(double mass) { return mass == infinite_mass ? "\"infinite\"" : json_number(mass); }

JsonObject& JsonObject::add_any(std::string_view key, std::string_view value) {
  const std::string quoted = json_text(key);
  return add(std::string_view(quoted).substr(1, quoted.size() - 2), value);
}

JsonObject& JsonObject::add(std::string_view key, std::string_view value) {
  members_.append(members_.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
  return *this;
}

}  // namespace carom
