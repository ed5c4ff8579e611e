#include "base/files/growing_file.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include "base/system/system.hpp"

namespace carom {

GrowingFile::GrowingFile(std::string path, Appear appear) : path_(std::move(path)), appear_(appear) {
  stream_.exceptions(std::ios::badbit);  // or the stream would swallow what its buffer throws
}

GrowingFile::~GrowingFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void GrowingFile::transfer(Archive& archive) {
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

bool GrowingFile::open() {
  const bool stream = is_stream(path_);
  if (!restored_ && appear_ == Appear::when_closed) {
    hidden_.emplace(path_);
    return true;
  }
  check_outputs({path_});
  using enum os::Opening;
  file_ = os::open(os::path_of(path_), stream ? append : restored_ ? update : overwrite);
  if (file_ == nullptr) throw_write_error(path_);
  if (restored_ && !stream) {
    std::error_code error;
    std::filesystem::resize_file(os::path_of(path_), size_, error);
    if (error) throw std::system_error(error, "cannot write " + path_);
    if (!os::seek(file_, size_)) throw_write_error(path_);
  }
  return !restored_;
}

void GrowingFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  if (hidden_) return hidden_->overwrite(offset, bytes);
  sync();
  if (!os::write_at(file_, offset, bytes)) throw_write_error(path_);
  overwritten_ = true;
  tail_.clear();
}

void GrowingFile::let_append(const Appender& append) {
  if (hidden_) {
    size_ += hidden_->let_append(append);
    tail_.clear();
    return;
  }
  sync();
  size_ += append(std::filesystem::absolute(os::path_of(path_)).string(), size_);
  if (!os::seek(file_, size_)) throw_write_error(path_);
  if (!overwritten_) tail_ = read_tail(std::min<std::uint64_t>(size_, tail_size));
}

void GrowingFile::close() {
  if (hidden_) hidden_->commit();
  make_durable();
}

std::string GrowingFile::name() const { return os::path_of(path_).filename().string(); }

std::streamsize GrowingFile::xsputn(const char* bytes, std::streamsize count) {
  const std::string_view text(bytes, count);
  if (hidden_) {
    hidden_->stream().write(bytes, count);
  } else if (std::fwrite(bytes, 1, text.size(), file_) != text.size()) {
    throw_write_error(path_);
  }
  size_ += text.size();
  if (!overwritten_) tail_ += text.substr(text.size() - std::min(text.size(), tail_size));
  if (tail_.size() > tail_size) tail_.erase(0, tail_.size() - tail_size);
  return count;
}

GrowingFile::int_type GrowingFile::overflow(int_type byte) {
  const char letter = traits_type::to_char_type(byte);
  if (byte != traits_type::eof()) xsputn(&letter, 1);
  return traits_type::not_eof(byte);
}

int GrowingFile::sync() {
  if (file_ != nullptr && std::fflush(file_) != 0) throw_write_error(path_);
  return 0;
}

void GrowingFile::make_durable() {
  sync();
  if (file_ != nullptr && !is_stream(path_) && !os::make_durable(file_)) throw_write_error(path_);
}

bool GrowingFile::holds_what_was_written() const {
  std::error_code absent;
  if (std::filesystem::file_size(os::path_of(path_), absent) < size_ || absent) return false;
  return read_tail(tail_.size()) == tail_;
}

std::string GrowingFile::read_tail(std::size_t count) const {
  return os::read_bytes(path_, size_ - count, count);
}

}  // namespace carom
