#include "io/pov/language/mapped_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <mutex>
#include <system_error>
#include <vector>

namespace wfrt::pov {
namespace {

// Reading past the end of a file that was cut short raises SIGBUS. It is handled only while files are mapped.
struct Mappings {
  std::mutex mutex;  // safe in the handler: no mapped byte is read while it is held
  std::vector<MappedFile*> files;
  struct sigaction earlier_action {};
};

Mappings& mappings() {
  static Mappings all;
  return all;
}

std::size_t whole_pages(std::size_t size) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return size / page * page;
}

}  // namespace

MappedFile::MappedFile(std::filesystem::path path, int descriptor, const struct stat& status)
    : path_(std::move(path)), status_(status), size_(status.st_size), mapped_size_(whole_pages(size_)) {
  void* const room = mmap(nullptr, size_ + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  start_ = static_cast<char*>(room);
  char* const tail = start_ + mapped_size_;
  const std::size_t tail_size = size_ - mapped_size_;
  if (mmap(start_, mapped_size_, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED ||
      mprotect(tail, tail_size + 1, PROT_READ | PROT_WRITE) != 0 ||
      pread(descriptor, tail, tail_size, static_cast<off_t>(mapped_size_)) < 0) {
    const int reason = errno;
    munmap(start_, size_ + 1);
    throw std::system_error(reason, std::generic_category());
  }

  Mappings& all = mappings();
  const std::lock_guard lock(all.mutex);
  all.files.push_back(this);
  if (all.files.size() > 1) return;
  struct sigaction action {};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &all.earlier_action);
}

MappedFile::~MappedFile() {
  Mappings& all = mappings();
  const std::lock_guard lock(all.mutex);
  std::erase(all.files, this);
  if (all.files.empty()) sigaction(SIGBUS, &all.earlier_action, nullptr);
  munmap(start_, size_ + 1);
}

// On return the read is tried again: it then finds zeros, or, if the fault is another's, the earlier handler.
void MappedFile::on_bus_error(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const char* const address = static_cast<const char*>(info->si_addr);
  Mappings& all = mappings();
  const std::lock_guard lock(all.mutex);
  for (MappedFile* file : all.files) {
    if (address < file->start_ || address >= file->start_ + file->mapped_size_) continue;
    file->cut_short_ = true;
    if (mmap(file->start_, file->mapped_size_, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
      return;
  }
  sigaction(SIGBUS, &all.earlier_action, nullptr);
}

void MappedFile::release(const char* end) const { madvise(start_, whole_pages(end - start_), MADV_DONTNEED); }

bool MappedFile::has_changed() const {
  if (cut_short_) return true;
  struct stat now {};
  if (stat(path_.c_str(), &now) != 0 || now.st_dev != status_.st_dev || now.st_ino != status_.st_ino) return false;
  return now.st_size != status_.st_size || now.st_mtim.tv_sec != status_.st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != status_.st_mtim.tv_nsec;
}

}  // namespace wfrt::pov
