// fmt's compiled part, which no system ships as WebAssembly. This file is compiled without inlining, so it
// emits each function once, and the other files are spared the time that a header-only fmt takes.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

std::string emit_fmt(fmt::string_view format, fmt::format_args arguments) {
  return fmt::vformat(format, arguments);
}
