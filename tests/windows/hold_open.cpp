// Holds a file open as a virus scanner does, for so many milliseconds: hold_open FILE MILLISECONDS
#include <windows.h>

#include <cstdio>
#include <string>

int main(int /*count*/, char** words) {
  const HANDLE file =
      CreateFileA(words[1], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  std::puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
  std::fflush(stdout);
  Sleep(std::stoul(words[2]));
}
