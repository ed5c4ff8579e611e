#pragma once

#include "editing/edits/cue.hpp"
#include "reply.hpp"

namespace carom::web {

CueShot read_shot(const JsonField& json);
// Makes the edit that the request names. Throws InputError, and then has changed nothing.
Editor::Effects make_edit(Editor& editor, const JsonField& request);

}  // namespace carom::web
