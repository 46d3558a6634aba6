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

// Random, since the ranks of a cluster share folders and can share process ids.
std::filesystem::path temporary_name_in(const std::filesystem::path& folder) {
  std::random_device random;
  return folder / (".wfrt-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

}  // namespace

OutputFile::Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

OutputFile::OutputFile(std::filesystem::path path) : name_(std::move(path)) {
  std::error_code error;
  const auto state = status(name_, error);
  if (name_ == "-") {
    stream_ = Descriptor(checked(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)));
  } else if (exists(state) && !is_regular_file(state)) {
    stream_ = Descriptor(checked(open(name_.c_str(), O_WRONLY | O_CLOEXEC)));
  } else {
    if (access(name_.c_str(), W_OK) != 0 && errno != ENOENT) checked(-1);
    target_ = weakly_canonical(absolute(name_, error), error);
    if (error) fail(error.message());
  }
  const auto folder = target_.empty() ? std::filesystem::temp_directory_path(error) : target_.parent_path();
  const auto spool = temporary_name_in(folder);
  spool_ = create(spool);
  unlink(spool.c_str());
}

void OutputFile::fail(const std::string& reason) const {
  throw OutputError("cannot write " + (name_ == "-" ? "to standard output" : "'" + name_.string() + "'") + ": " +
                    reason);
}

long OutputFile::checked(long result) const {
  if (result < 0) fail(std::generic_category().message(errno));
  return result;
}

OutputFile::Descriptor OutputFile::create(const std::filesystem::path& path) const {
  return Descriptor(checked(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)));
}

void OutputFile::write_at(std::size_t offset, const void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count;)
    done += checked(pwrite(spool_.get(), static_cast<const char*>(bytes) + done, count - done, offset + done));
  size_ = std::max(size_, offset + count);
}

void OutputFile::copy_to(const Descriptor& target) const {
  std::vector<char> buffer(1 << 17);
  for (std::size_t done = 0; done < size_;) {
    const long count = checked(pread(spool_.get(), buffer.data(), buffer.size(), done));
    done += checked(TEMP_FAILURE_RETRY(write(target.get(), buffer.data(), count)));
  }
}

void OutputFile::commit() {
  if (target_.empty()) return copy_to(stream_);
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
