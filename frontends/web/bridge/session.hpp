// Answers the page's requests. Each is a JSON object whose "do" names it (../src/engine/protocol.ts).
#pragma once

#include <optional>
#include <string_view>

#include "editing/editor.hpp"
#include "editing/timeline/trails.hpp"
#include "reply.hpp"

namespace carom::web {

class Session {
 public:
  // `file` holds the bytes that "open" reads. Throws InputError, and then the scene stays as it was.
  void answer(const JsonField& request, std::string_view file, Reply& reply);
  [[nodiscard]] Timeline& timeline() { return editor_.timeline(); }

 private:
  // Returns false unless the request is one that may alter the scene, the kept points or the question.
  bool alter(const std::string& verb, const JsonField& request, std::string_view file, Reply& reply);
  // An edit may have changed the collision that is asked about.
  void find_question();
  // The time that the clock must not pass.
  [[nodiscard]] double limit() const;

  Editor editor_;
  Trails trails_;

  // While a collision is hidden, the clock stops short of it.
  struct Question {
    std::uint64_t serial = 0;  // of the scene that it belongs to
    std::uint64_t number = 0;  // 0: none
    bool is_hidden = false;
    std::optional<Collision> collision = {};
  } question_;
};

// edit_requests.cpp: makes the edit that the request names. Throws InputError, and then has changed nothing.
Editor::Effects make_edit(Editor& editor, const JsonField& request);

}  // namespace carom::web
