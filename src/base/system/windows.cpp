#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <limits>
#include <map>
#include <system_error>

#include "base/system/system.hpp"

namespace carom::os {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Sets errno after a call that failed.
bool succeeded(bool result) {
  if (result) return true;
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      errno = ENOENT;
      break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      errno = EEXIST;
      break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      errno = ENOSPC;
      break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      errno = EACCES;
      break;
    case ERROR_SHARING_VIOLATION:
      errno = EBUSY;
      break;
    case ERROR_INVALID_NAME:
      errno = EINVAL;
      break;
    default:
      errno = EIO;
  }
  return false;
}

// Virus scanners, indexers and backup programs hold a file open for a moment, and meanwhile it can be neither
// replaced nor written. So a call that is refused is tried again, for some eight seconds in all.
template <class Call>
bool patiently(Call call) {
  constexpr DWORD longest_pause = 4096;  // milliseconds
  for (DWORD pause = 1; !call(); pause *= 2) {
    const DWORD error = GetLastError();
    const bool is_held =
        error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!is_held || pause > longest_pause) return succeeded(false);
    Sleep(pause);
  }
  return true;
}

HANDLE handle_of(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }
HANDLE handle_of(std::FILE* file) { return handle_of(_get_osfhandle(_fileno(file))); }

// As the C runtime splits a command line: backslashes count double only before a quote.
std::string quoted(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + "\" ";
}

// CreateProcess alone would look in the working folder first.
std::wstring on_the_path(const std::filesystem::path& program) {
  const wchar_t* const folders = _wgetenv(L"PATH");
  std::wstring found(32768, L'\0');
  found.resize(folders == nullptr ? 0
                                  : SearchPathW(folders, program.c_str(), L".exe", DWORD(found.size()),
                                                found.data(), nullptr));
  if (found.empty())
    throw std::system_error(ENOENT, std::generic_category(), "cannot start " + program.string());
  return found;
}

constexpr UINT little_utf16 = 1200;
constexpr UINT big_utf16 = 1201;

// 0 for an unknown name.
UINT code_page(const std::string& name) {
  const std::map<std::string, UINT> pages{{"utf-8", CP_UTF8},
                                          {"utf-16", little_utf16},
                                          {"utf-16le", little_utf16},
                                          {"utf-16be", big_utf16},
                                          {"ascii", 20127},
                                          {"latin1", 28591},
                                          {"iso-8859-1", 28591},
                                          {"shift_jis", 932},
                                          {"euc-jp", 20932},
                                          {"gbk", 936},
                                          {"euc-kr", 949},
                                          {"big5", 950}};
  if (pages.contains(name)) return pages.at(name);
  const std::size_t digits = name.starts_with("windows-") ? 8 : name.starts_with("cp") ? 2 : name.size();
  const auto page = UINT(std::strtoul(name.c_str() + digits, nullptr, 10));
  return page != 0 && IsValidCodePage(page) != 0 ? page : 0;
}

std::wstring utf16_units(std::string_view bytes, bool is_big) {
  is_big = is_big || bytes.starts_with("\xfe\xff");
  std::wstring units(bytes.size() / 2, L'\0');
  for (std::size_t index = 0; index < units.size(); ++index)
    units[index] = std::uint8_t(bytes[2 * index + !is_big]) << 8U | std::uint8_t(bytes[2 * index + is_big]);
  return units.substr(units.starts_with(L'\xfeff') ? 1 : 0);
}

// Calls `convert` on each line with its end, until that fails.
template <class Letter, class Convert>
bool convert_lines(std::basic_string_view<Letter> text, Convert convert) {
  while (!text.empty()) {
    const auto line = text.substr(0, std::min(text.find(Letter('\n')), text.size() - 1) + 1);
    if (!convert(line)) return false;
    text.remove_prefix(line.size());
  }
  return true;
}

}  // namespace

std::FILE* open(const std::filesystem::path& path, Opening opening) {
  struct Mode {
    DWORD access, creation;
    const char* letters;
  };
  constexpr std::array<Mode, 5> modes{
      {{GENERIC_READ, OPEN_EXISTING, "rb"},
       {GENERIC_WRITE, OPEN_EXISTING, "ab"},  // for devices, which cannot be made
       {GENERIC_WRITE, CREATE_NEW, "wb"},
       {GENERIC_WRITE, CREATE_ALWAYS, "wb"},
       {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, "r+b"}}};
  const Mode& mode = modes[static_cast<std::size_t>(opening)];
  constexpr std::array streams{"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  for (int stream = 0; stream < 3; ++stream) {
    if (path == streams[stream]) return _fdopen(_dup(stream), mode.letters);
  }
  HANDLE file = INVALID_HANDLE_VALUE;
  const auto create = [&] {
    file = CreateFileW(path.c_str(), mode.access, share_all, nullptr, mode.creation, 0, nullptr);
    return file != INVALID_HANDLE_VALUE;
  };
  // Here a denial of access is lasting, and only a held file is worth waiting for.
  if (!succeeded(create()) && !(errno == EBUSY && patiently(create))) return nullptr;
  return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY | _O_NOINHERIT),
                 mode.letters);
}

bool is_writable(const std::filesystem::path& path) {
  if (path.native().starts_with(L"/dev/std")) return true;
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (!succeeded(attributes != INVALID_FILE_ATTRIBUTES)) return false;
  errno = EACCES;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 || (attributes & FILE_ATTRIBUTE_READONLY) == 0;
}

bool is_out_of_room(int cause) { return cause == ENOSPC; }
bool seek(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, std::int64_t(offset), SEEK_SET) == 0;
}
std::uint64_t tell(std::FILE* file) { return _ftelli64(file); }
bool make_durable(std::FILE* file) { return succeeded(FlushFileBuffers(handle_of(file)) != 0); }

bool rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  return patiently([&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
  });
}

// It inherits the rights of the user's own temporary folder.
bool make_private_folder(const std::filesystem::path& path) {
  return succeeded(CreateDirectoryW(path.c_str(), nullptr) != 0);
}

std::string_view map(std::FILE* file) {
  LARGE_INTEGER size{};
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK || GetFileSizeEx(handle_of(file), &size) == 0) return {};
  const HANDLE mapping = CreateFileMappingW(handle_of(file), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return {};
  const void* const bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  return bytes == nullptr ? std::string_view()
                          : std::string_view(static_cast<const char*>(bytes), size.QuadPart);
}

// Unlocking pages that are not locked takes them out of the working set.
void release(std::string_view mapped) { VirtualUnlock(const_cast<char*>(mapped.data()), mapped.size()); }
void unmap(std::string_view mapped) { UnmapViewOfFile(mapped.data()); }

std::optional<Decoded> decode(std::string_view bytes, const std::string& encoding) {
  const UINT page = code_page(encoding);
  if (page == 0) return std::nullopt;
  std::string text;
  const auto append_units = [&](std::wstring_view units) {
    std::string line(3 * units.size(), '\0');
    line.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(), int(units.size()),
                                    line.data(), int(line.size()), nullptr, nullptr));
    text += line;
    return !line.empty();
  };
  const auto append_bytes = [&](std::string_view line) {
    std::wstring units(line.size(), L'\0');
    units.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, line.data(), int(line.size()), units.data(),
                                     int(units.size())));
    return append_units(units);
  };
  const bool is_whole = page == little_utf16 || page == big_utf16
                            ? convert_lines<wchar_t>(utf16_units(bytes, page == big_utf16), append_units) &&
                                  bytes.size() % 2 == 0
                            : convert_lines(bytes, append_bytes);
  return Decoded{std::move(text), is_whole};
}

double installed_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) != 0 ? double(status.ullTotalPhys) : address_space();
}

double address_space() { return std::numeric_limits<double>::infinity(); }
unsigned process_number() { return GetCurrentProcessId(); }

Child::Child(std::vector<std::string> words, const std::filesystem::path& log) {
  const std::wstring program = on_the_path(words[0]);
  std::string line;
  for (const std::string& word : words) line += quoted(word);
  std::wstring wide_line = os::path_of(line).wstring();

  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  HANDLE input = nullptr;
  if (!succeeded(CreatePipe(&start.hStdInput, &input, nullptr, 0) != 0))
    throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
  SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  start.hStdOutput = start.hStdError =
      CreateFileW(log.c_str(), GENERIC_WRITE, share_all, &inherited, CREATE_ALWAYS, 0, nullptr);
  PROCESS_INFORMATION process{};
  const bool has_started = succeeded(CreateProcessW(program.c_str(), wide_line.data(), nullptr, nullptr, TRUE,
                                                    CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW, nullptr,
                                                    nullptr, &start, &process) != 0);
  for (const HANDLE passed : {start.hStdInput, start.hStdOutput}) CloseHandle(passed);
  CloseHandle(has_started ? process.hThread : input);
  if (!has_started) throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
  input_ = reinterpret_cast<std::intptr_t>(input);
  process_ = reinterpret_cast<std::intptr_t>(process.hProcess);
}

Child::~Child() {
  if (process_ == 0) return;
  TerminateProcess(handle_of(process_), 1);
  ends_well();
}

bool Child::feed(std::string_view bytes) const {
  for (DWORD sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
    const auto size = DWORD(std::min<std::size_t>(bytes.size(), 1U << 30U));
    if (WriteFile(handle_of(input_), bytes.data(), size, &sent, nullptr) == 0) return false;
  }
  return true;
}

bool Child::ends_well() {
  CloseHandle(handle_of(input_));
  DWORD status = 1;
  WaitForSingleObject(handle_of(process_), INFINITE);
  GetExitCodeProcess(handle_of(process_), &status);
  CloseHandle(handle_of(process_));
  process_ = 0;
  return status == 0;
}

}  // namespace carom::os
