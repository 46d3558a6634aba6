#include "io/movie/ffmpeg.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace wfrt {
namespace {

[[noreturn]] void fail_to_start(int error) {
  throw std::system_error(error, std::generic_category(), "cannot start ffmpeg");
}

}  // namespace

std::filesystem::path find_ffmpeg() {
  const char* const search_path = std::getenv("PATH");
  std::istringstream folders(search_path != nullptr ? search_path : "/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code ignored;
    std::filesystem::path program = absolute(std::filesystem::path(folder) / "ffmpeg", ignored);
    if (is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return program;
  }
  return {};
}

FfmpegProcess::FfmpegProcess(const std::filesystem::path& program, std::vector<std::string> arguments, int output) {
  // A socket, since writing to a pipe whose reader has died would raise SIGPIPE in the caller's process.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  input_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  messages_ = Descriptor(memfd_create("ffmpeg", MFD_CLOEXEC));
  if (messages_.get() < 0) fail_to_start(errno);

  arguments.insert(arguments.begin(), program);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, other_end.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages_.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to_start(error);
}

FfmpegProcess::~FfmpegProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

void FfmpegProcess::send(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(::send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      finish();
      fail("stopped reading");
    }
    bytes = bytes.subspan(sent);
  }
}

void FfmpegProcess::finish() {
  if (id_ == 0) fail("has ended");
  shutdown(input_.get(), SHUT_WR);
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(id, &status, 0)) < 0) fail("ended with an unknown status, since SIGCHLD is ignored");
  if (WIFSIGNALED(status)) fail(fmt::format("was ended by signal {}", WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) fail(fmt::format("failed with status {}", WEXITSTATUS(status)));
}

void FfmpegProcess::fail(const std::string& how) const {
  constexpr std::size_t most_shown = 1000;
  std::string said(most_shown, '\0');
  said.resize(std::max<ssize_t>(pread(messages_.get(), said.data(), said.size(), 0), 0));
  said.erase(said.find_last_not_of('\n') + 1);
  throw std::runtime_error("ffmpeg " + how + (said.empty() ? "" : ":\n" + said));
}

}  // namespace wfrt
