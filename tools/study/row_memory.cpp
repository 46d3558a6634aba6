#include "tools/study/row_memory.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "api/engine/engine.h"
#include "io/base/error.h"
#include "tools/job/stats.h"
#include "tools/study/levels.h"

namespace wfrt {
namespace {

struct RowJob {
  BackendKind backend;
  RenderOptions options;
  Settings settings;
};

// One end of the socket between the two processes, which it closes. Both make the same calls of `pass`, one as the
// sender and one as the receiver.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { close(socket_); }

  // A const value is sent, and any other is received.
  template <class T>
  void pass(T* values, std::size_t count = 1) const {
    static_assert(std::is_trivially_copyable_v<T>);
    for (std::size_t done = 0, size = count * sizeof(T); done < size;) {
      ssize_t passed = 0;
      if constexpr (std::is_const_v<T>)
        passed = send(socket_, reinterpret_cast<const char*>(values) + done, size - done, MSG_NOSIGNAL);
      else
        passed = recv(socket_, reinterpret_cast<char*>(values) + done, size - done, 0);
      if (passed < 0 && errno == EINTR) continue;
      if (passed <= 0) throw std::runtime_error("the process that measures a row's memory lost its connection");
      done += passed;
    }
  }

  template <class T>
  void pass_table(Span<T> table) const {
    const std::size_t count = table.size();
    pass(&count);
    pass(table.data(), count);
  }
  template <class T>
  void pass_table(Vector<T>& table) const {
    std::size_t count = 0;
    pass(&count);
    table.resize(count);
    pass(table.data(), count);
  }

 private:
  int socket_;
};

// This program once more, with `socket` as its standard input. The destructor waits for its end.
class RowProcess {
 public:
  RowProcess() = default;
  RowProcess(const RowProcess&) = delete;
  RowProcess& operator=(const RowProcess&) = delete;
  ~RowProcess() {
    if (id_ > 0) waitpid(id_, nullptr, 0);
  }

  void start(int socket) {
    std::string name = "wfrt", argument = row_memory_argument;
    const std::array<char*, 3> words{name.data(), argument.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    const int error = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(socket);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process to measure memory");
  }

 private:
  pid_t id_ = 0;
};

}  // namespace

std::size_t measure_row_memory(const Scene& scene, RenderOptions options, BackendKind backend) {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a process to measure memory");
  RowProcess process;  // outlives the channel, whose closing ends a process that still waits for input
  const Channel channel(sockets[0]);
  process.start(sockets[1]);

  const SceneView view = as_asked(scene.view(), options);
  options.lights.reset();  // they travel as the scene's
  const RowJob job{backend, options, scene.settings};
  channel.pass(&job);
  std::apply([&](const auto&... tables) { (channel.pass_table(tables), ...); }, SceneView::arrays(view));
  std::size_t peak = 0;
  channel.pass(&peak);
  return peak;
}

int serve_row_memory() {
  try {
    const Channel channel(STDIN_FILENO);
    RowJob job{};
    channel.pass(&job);
    Scene scene;
    scene.settings = job.settings;
    std::apply([&](auto&... tables) { (channel.pass_table(tables), ...); }, Scene::arrays(scene));
    DiscardedPixels nowhere;
    make_backend(job.backend)->render(scene, job.options, nowhere);
    const std::size_t peak = peak_memory_of_process();
    channel.pass(&peak);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", format_message({}, "error", error.what()).c_str());
    return 1;
  }
}

}  // namespace wfrt
