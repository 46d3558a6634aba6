#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "io/base/descriptor.h"

namespace wfrt {

// A file that appears whole or not at all. Its bytes gather in a file with no name, which vanishes however the process
// ends; commit() copies them to a temporary name and renames that. Standard output ("-"), devices and pipes get the
// copy directly. Every failure is an OutputError.
class OutputFile {
 public:
  // With `extend`, the bytes go to the end of a file that exists: again all of them or none.
  enum class Mode { replace, extend };

  explicit OutputFile(std::filesystem::path path, Mode mode = Mode::replace);
  // In place of a file, commit() gives the bytes to a function, piece by piece.
  using Receiver = std::function<void(std::string_view)>;
  explicit OutputFile(Receiver receiver) : name_("a temporary file"), receiver_(std::move(receiver)) {}

  void append(const void* bytes, std::size_t count);
  void write_at(std::size_t offset, const void* bytes, std::size_t count);
  // In place of those two, another process may write the bytes to this descriptor, until it is taken back.
  int lend_spool() const { return spool_.get(); }
  void take_back_spool();
  // Bytes that come after a commit extend the file at the next one.
  void commit();
  [[noreturn]] void fail(const std::string& reason) const;
  // Does the work, and fails with the message of any std::runtime_error.
  void as_output_error(const std::function<void()>& work) const;

 private:
  // Gives back a system call's result, or fails with its errno.
  long checked(long result) const;
  Descriptor create(const std::filesystem::path& path) const;
  void open_spool();
  void spool(std::size_t offset, const void* bytes, std::size_t count);
  void copy_to(const Receiver& receiver) const;
  void copy_to(const Descriptor& target) const;
  void replace_target() const;
  void extend_target() const;

  std::filesystem::path name_;    // as the user gave it
  std::filesystem::path target_;  // with links followed; empty for a stream
  Mode mode_ = Mode::replace;
  Receiver receiver_;
  Descriptor stream_, spool_;
  std::size_t size_ = 0;  // of the spool
  std::string tail_;      // what follows the spool; it saves a system call for each small piece
};

}  // namespace wfrt
