// Shows a page to the user.
#pragma once

#include <string>

namespace carom::cli {

// One that only this user can read. It outlives the program, since a browser reads it later.
std::string make_temporary_folder();

// False if there is no display, or nothing to open a file with.
bool open_in_browser(const std::string& path);

}  // namespace carom::cli
