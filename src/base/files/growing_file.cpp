#include "base/files/growing_file.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/files/output_file.hpp"
#include "base/system/system.hpp"

namespace carom {

class GrowingFile::Buffer : public std::streambuf {
 public:
  Buffer(std::string path, Appear appear) : path_(std::move(path)), appear_(appear) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() override {
    if (file_ != nullptr) std::fclose(file_);
  }

  void transfer(Archive& archive) {
    if (!archive.reading()) make_durable();
    archive(size_, tail_);
    archive.require(tail_.size() <= size_, "an output file's length");
    if (!archive.reading()) return;
    restored_ = true;
    if (is_stream(path_) || holds_what_was_written()) return;
    refuse({"cannot_continue",
            "cannot continue {}: it lacks what this run wrote there before ({} bytes). Put that file back, "
            "or choose another file name.",
            path_, size_});
  }

  bool open() {
    const bool stream = is_stream(path_);
    if (!restored_ && appear_ == Appear::when_closed) {
      hidden_.emplace(path_);
      return true;
    }
    check_outputs({path_});
    using enum os::Opening;
    file_ = os::open(os::path_of(path_), stream ? append : restored_ ? update : overwrite);
    if (file_ == nullptr) fail();
    if (restored_ && !stream) {
      std::error_code error;
      std::filesystem::resize_file(os::path_of(path_), size_, error);
      if (error) throw std::system_error(error, "cannot write " + path_);
      if (!os::seek(file_, size_)) fail();
    }
    return !restored_;
  }

  void overwrite(std::uint64_t offset, std::string_view bytes) {
    if (hidden_) return hidden_->overwrite(offset, bytes);
    sync();
    if (!os::write_at(file_, offset, bytes)) fail();
    overwritten_ = true;
    tail_.clear();
  }

  void let_append(const Appender& append) {
    if (hidden_) {
      size_ += hidden_->let_append(append);
      tail_.clear();
      return;
    }
    sync();
    size_ += append(std::filesystem::absolute(os::path_of(path_)).string(), size_);
    if (!os::seek(file_, size_)) fail();
    if (!overwritten_) tail_ = read_tail(std::min<std::uint64_t>(size_, tail_size));
  }

  void close() {
    if (hidden_) hidden_->commit();
    make_durable();
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const std::string& path() const { return path_; }

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    const std::string_view text(bytes, count);
    if (hidden_) {
      hidden_->stream().write(bytes, count);
    } else if (std::fwrite(bytes, 1, text.size(), file_) != text.size()) {
      fail();
    }
    size_ += text.size();
    if (!overwritten_) tail_ += text.substr(text.size() - std::min(text.size(), tail_size));
    if (tail_.size() > tail_size) tail_.erase(0, tail_.size() - tail_size);
    return count;
  }

  int_type overflow(int_type byte) override {
    const char letter = traits_type::to_char_type(byte);
    if (byte != traits_type::eof()) xsputn(&letter, 1);
    return traits_type::not_eof(byte);
  }

  int sync() override {
    if (file_ != nullptr && std::fflush(file_) != 0) fail();
    return 0;
  }

 private:
  static constexpr std::size_t tail_size = 64;

  void make_durable() {
    sync();
    if (file_ != nullptr && !is_stream(path_) && !os::make_durable(file_)) fail();
  }

  [[nodiscard]] bool holds_what_was_written() const {
    std::error_code absent;
    if (std::filesystem::file_size(os::path_of(path_), absent) < size_ || absent) return false;
    return read_tail(tail_.size()) == tail_;
  }

  [[nodiscard]] std::string read_tail(std::size_t count) const {
    std::ifstream in(os::path_of(path_), std::ios::binary);
    std::string found(count, '\0');
    in.seekg(std::streamoff(size_ - count)).read(found.data(), std::streamsize(count));
    return found;
  }

  [[noreturn]] void fail() const {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + path_);
  }

  std::string path_;
  Appear appear_;
  std::FILE* file_ = nullptr;
  std::optional<OutputFile> hidden_;  // in place of file_
  std::uint64_t size_ = 0;
  std::string tail_;  // the last bytes, by which the file is known again, unless they may be overwritten
  bool overwritten_ = false;
  bool restored_ = false;
};

GrowingFile::GrowingFile(std::string path, Appear appear)
    : buffer_(std::make_unique<Buffer>(std::move(path), appear)), stream_(buffer_.get()) {
  stream_.exceptions(std::ios::badbit);  // or the stream would swallow what the buffer throws
}

GrowingFile::~GrowingFile() = default;

void GrowingFile::transfer(Archive& archive) { buffer_->transfer(archive); }
bool GrowingFile::open() { return buffer_->open(); }
void GrowingFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  buffer_->overwrite(offset, bytes);
}
void GrowingFile::let_append(const Appender& append) { buffer_->let_append(append); }
std::uint64_t GrowingFile::size() const { return buffer_->size(); }
std::string GrowingFile::name() const { return os::path_of(buffer_->path()).filename().string(); }
void GrowingFile::close() { buffer_->close(); }

}  // namespace carom
