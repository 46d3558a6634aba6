#include "api/viewer/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

namespace wfrt {
namespace {

std::string environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// In a session of its own, so that Ctrl-C leaves it alone, and with none of this process's files or ignored signals.
bool start_detached(std::string program, std::string argument) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  char* const words[] = {program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const bool started = posix_spawnp(&child, words[0], &files, &attributes, words, environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

}  // namespace

bool open_in_browser(const std::string& address) {
  // xdg-open also understands the lists and arguments that $BROWSER may hold.
  const std::string chosen = environment_value("BROWSER");
  if (!chosen.empty() && start_detached(chosen, address)) return true;
  const bool on_desktop = !environment_value("DISPLAY").empty() || !environment_value("WAYLAND_DISPLAY").empty();
  return on_desktop && start_detached("xdg-open", address);
}

}  // namespace wfrt
