// Answers the page's requests. Each is a JSON object whose "do" names it (../src/engine/protocol.ts).
#pragma once

#include <string_view>

#include "editor.hpp"
#include "notebook.hpp"
#include "reply.hpp"
#include "trails.hpp"

namespace carom::web {

class Session {
 public:
  // `file` holds the bytes that "open" reads. Throws InputError, and then the scene stays as it was.
  void answer(const JsonField& request, std::string_view file, Reply& reply);
  [[nodiscard]] Timeline& timeline() { return editor_.timeline(); }

 private:
  // Returns the reader's notes, as JSON.
  std::string open(const JsonField& request, std::string_view file);

  Editor editor_;
  Notebook notebook_;
  Trails trails_;
};

// opening.cpp
Simulation open_file(const JsonField& request, std::string_view file, std::vector<Message>& notes);

}  // namespace carom::web
