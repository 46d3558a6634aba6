#include "io/image/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <vector>

#include "io/image/picture_writer.h"

namespace wfrt {
namespace {

constexpr std::size_t output_buffer_size = 1 << 17;
constexpr int first_free_descriptor = STDERR_FILENO + 1;

// Random, since the ranks of a cluster share folders and can share process ids.
std::filesystem::path temporary_name_in(const std::filesystem::path& folder) {
  std::random_device random;
  return folder / (".wfrt-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path, Mode mode) : name_(std::move(path)), mode_(mode) {
  std::error_code error;
  const auto state = status(name_, error);
  if (name_ == "-" || name_ == "/dev/stdout" || name_ == "/dev/stderr") {
    const int stream = name_ == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO;
    stream_ = Descriptor(checked(fcntl(stream, F_DUPFD_CLOEXEC, first_free_descriptor)));
  } else if (exists(state) && !is_regular_file(state)) {
    stream_ = Descriptor(checked(open(name_.c_str(), O_WRONLY | O_CLOEXEC)));
  } else {
    if (access(name_.c_str(), W_OK) != 0 && errno != ENOENT) checked(-1);
    target_ = weakly_canonical(absolute(name_, error), error);
    if (error) fail(error.message());
  }
  if (mode_ == Mode::replace || !exists(state)) open_spool();  // which shows that the folder can be written
}

void OutputFile::open_spool() {
  std::error_code error;
  const auto folder = target_.empty() ? std::filesystem::temp_directory_path(error) : target_.parent_path();
  const auto temporary = temporary_name_in(folder);
  spool_ = create(temporary);
  unlink(temporary.c_str());
}

void OutputFile::fail(const std::string& reason) const {
  throw OutputError("cannot write " + (name_ == "-" ? "to standard output" : "'" + name_.string() + "'") + ": " +
                    reason);
}

void OutputFile::as_output_error(const std::function<void()>& work) const {
  try {
    work();
  } catch (const OutputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    fail(error.what());
  }
}

long OutputFile::checked(long result) const {
  if (result < 0) fail(std::generic_category().message(errno));
  return result;
}

Descriptor OutputFile::create(const std::filesystem::path& path) const {
  Descriptor file(checked(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)));
  // In the place of a closed standard stream, the file would get whatever the program prints.
  if (file.get() >= first_free_descriptor) return file;
  return Descriptor(checked(fcntl(file.get(), F_DUPFD_CLOEXEC, first_free_descriptor)));
}

void OutputFile::append(const void* bytes, std::size_t count) {
  if (tail_.size() + count > output_buffer_size) return write_at(size_ + tail_.size(), bytes, count);
  tail_.append(static_cast<const char*>(bytes), count);
}

void OutputFile::write_at(std::size_t offset, const void* bytes, std::size_t count) {
  spool(size_, tail_.data(), tail_.size());
  tail_.clear();
  spool(offset, bytes, count);
}

void OutputFile::take_back_spool() { size_ = checked(lseek(spool_.get(), 0, SEEK_END)); }

void OutputFile::spool(std::size_t offset, const void* bytes, std::size_t count) {
  if (spool_.get() < 0) open_spool();
  for (std::size_t done = 0; done < count;)
    done += checked(pwrite(spool_.get(), static_cast<const char*>(bytes) + done, count - done, offset + done));
  size_ = std::max(size_, offset + count);
}

void OutputFile::copy_to(const Receiver& receiver) const {
  std::vector<char> buffer(std::min(size_, output_buffer_size));
  for (std::size_t done = 0; done < size_;) {
    const auto count = static_cast<std::size_t>(checked(pread(spool_.get(), buffer.data(), buffer.size(), done)));
    receiver({buffer.data(), count});
    done += count;
  }
  receiver(tail_);
}

void OutputFile::copy_to(const Descriptor& target) const {
  copy_to([&](std::string_view bytes) {
    while (!bytes.empty())
      bytes.remove_prefix(checked(TEMP_FAILURE_RETRY(write(target.get(), bytes.data(), bytes.size()))));
  });
}

void OutputFile::commit() {
  if (receiver_)
    copy_to(receiver_);
  else if (target_.empty())
    copy_to(stream_);
  else if (mode_ == Mode::extend && access(target_.c_str(), F_OK) == 0)
    extend_target();
  else
    replace_target();
  mode_ = Mode::extend;
  spool_ = {};
  size_ = 0;
  tail_.clear();
}

void OutputFile::extend_target() const {
  Descriptor file(checked(open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)));
  const long old_size = checked(lseek(file.get(), 0, SEEK_END));
  try {
    copy_to(file);
    checked(close(file.release()));
  } catch (...) {
    std::error_code ignored;
    resize_file(target_, old_size, ignored);
    throw;
  }
}

void OutputFile::replace_target() const {
  const auto temporary = temporary_name_in(target_.parent_path());
  Descriptor copy = create(temporary);
  try {
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(copy.get(), old.st_mode & 0777);
    copy_to(copy);
    checked(close(copy.release()));  // network file systems report a full disk only here
    checked(rename(temporary.c_str(), target_.c_str()));
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
}

}  // namespace wfrt
