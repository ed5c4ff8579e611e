#include "base/files/output_file.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "base/system/system.hpp"
#include "base/words.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const std::string& path, const Message& cause) {
  refuse({"cannot_write", "cannot write {}: {}.", path, cause});
}

std::string last_error() { return std::generic_category().message(errno); }

// The file that a write to `path` reaches. Links are followed, even to a file that is yet to be made.
fs::path destination(const std::string& path) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path target = fs::absolute(os::path_of(path), error);
  for (int links = 0; links < most_links && fs::is_symlink(target, error); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  target = fs::weakly_canonical(target, error);
  if (error) refuse_to_write(path, error.message());
  return target;
}

void check_writable(const std::string& path) {
  if (path.empty()) refuse({"empty_output_name", "the name of an output file is empty."});
  if (path == "-") refuse_to_write(path, {"dash_as_output", "for standard output, give /dev/stdout"});
  if (fs::is_directory(os::status_of(path))) refuse_to_write(path, {"output_is_folder", "it is a folder"});
  if (!os::is_writable(os::path_of(path)) && errno != ENOENT) refuse_to_write(path, last_error());
  if (is_stream(path)) return;
  const fs::path folder = destination(path).parent_path();
  if (std::error_code absent; !fs::is_directory(folder, absent))
    refuse_to_write(path, {"no_such_folder", "there is no folder {}", folder.string()});
  if (!os::is_writable(folder)) refuse_to_write(path, last_error());
}

bool same_file(const std::string& output, const std::string& other) {
  std::error_code absent;
  return !is_stream(output) && fs::equivalent(os::path_of(output), os::path_of(other), absent);
}

}  // namespace

void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    check_writable(*output);
    for (const std::string& input : inputs) {
      if (same_file(*output, input))
        refuse_to_write(*output, {"overwrites_input", "that would overwrite the input. Choose another name"});
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (!is_stream(*output) && !is_stream(*earlier) && destination(*output) == destination(*earlier)) {
        refuse_to_write(*output, {"output_given_twice", "two outputs are given this one file"});
      }
    }
  }
}

std::string extension_of(const std::string& path) {
  return lower_case(os::path_of(path).extension().string());
}

void check_extension(const std::string& path, const std::string& wanted) {
  const std::string extension = extension_of(path);
  if (extension.empty() || extension == wanted) return;
  refuse({"wrong_extension", "cannot write {} as {}. Give it the extension {}.", path, extension, wanted});
}

bool is_stream(const std::string& path) {
  return fs::is_other(os::status_of(path)) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
}

void throw_write_error(const std::string& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path);
}

std::string make_temporary_folder(const std::string& name) {
  for (std::random_device random;;) {
    const fs::path path = fs::absolute(fs::temp_directory_path()) / fmt::format("{}-{:08x}", name, random());
    if (os::make_private_folder(path)) return path.string();
    if (errno != EEXIST)
      throw std::system_error(errno, std::generic_category(), "cannot make the folder " + path.string());
  }
}

OutputFile::OutputFile(const std::string& path) : path_(path) {
  stream_.exceptions(std::ios::badbit);  // or the stream would swallow what its buffer throws
  check_writable(path);
  if (is_stream(path)) {
    file_ = os::open(os::path_of(path), os::Opening::append);
  } else {
    open_temporary();
  }
  if (file_ != nullptr) return;
  if (os::is_out_of_room(errno)) throw_write_error(path_);
  refuse_to_write(path, last_error());
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  sync();
  if (!os::write_at(file_, offset, bytes)) throw_write_error(path_);
}

std::uint64_t OutputFile::let_append(const Appender& append) {
  sync();
  const std::uint64_t offset = os::tell(file_);
  std::uint64_t count = 0;
  try {
    count = append(temporary_.string(), offset);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path_);
  }
  if (!os::seek(file_, offset + count)) throw_write_error(path_);
  return count;
}

void OutputFile::commit() {
  sync();
  if (temporary_.empty()) return;
  if (!os::make_durable(file_)) throw_write_error(path_);
  const fs::path finished = std::exchange(temporary_, {});
  if (!os::rename(finished, target_)) keep_beside_target(finished);
}

std::streamsize OutputFile::xsputn(const char* bytes, std::streamsize count) {
  if (std::fwrite(bytes, 1, count, file_) != std::size_t(count)) throw_write_error(path_);
  return count;
}

OutputFile::int_type OutputFile::overflow(int_type byte) {
  if (byte != traits_type::eof() && std::fputc(byte, file_) == EOF) throw_write_error(path_);
  return traits_type::not_eof(byte);
}

int OutputFile::sync() {
  if (std::fflush(file_) != 0 || std::ferror(file_) != 0) throw_write_error(path_);
  return 0;
}

void OutputFile::open_temporary() {
  static std::atomic<unsigned> serial{0};
  target_ = destination(path_);
  do {
    temporary_ = target_.parent_path() / fmt::format("carom-{}-{}.partial", os::process_number(), serial++);
    file_ = os::open(temporary_, os::Opening::create_new);
  } while (file_ == nullptr && errno == EEXIST);
  if (file_ == nullptr) return;
  std::error_code absent;
  const fs::file_status older = fs::status(target_, absent);
  if (!absent) fs::permissions(temporary_, older.permissions() & fs::perms::all, absent);
}

// The work is whole, so it stays, if possible under a name that says what it is and that no clean-up takes.
void OutputFile::keep_beside_target(const fs::path& finished) const {
  const int cause = errno;
  fs::path kept = target_.parent_path() / target_.stem();
  kept += "-" + finished.stem().string();
  kept += target_.extension();
  std::error_code absent;
  if (fs::exists(kept, absent) || !os::rename(finished, kept)) kept = finished;
  throw std::system_error(
      cause, std::generic_category(),
      fmt::format("the finished file is kept as {}, since it cannot replace {}", kept.string(), path_));
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  OutputFile file(path);
  write(file.stream());
  file.commit();
}

void write_file(const std::string& path, std::string_view bytes) {
  write_file(path, [&](std::ostream& out) { out << bytes; });
}

}  // namespace carom
