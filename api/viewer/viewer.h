// The live view of a scene: a web server on the loopback interface, and the page that it serves.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "api/engine/engine.h"
#include "api/viewer/scene_source.h"

namespace wfrt {

inline constexpr Limits<int> port_limits{0, 65535};

// The options of the command line that the page sets.
inline constexpr std::array page_options{"--width", "--height", "--orbit",    "--zoom",       "--pan",
                                         "--fit",   "--focus",  "--aperture", "--ao",         "--no-ao",
                                         "--gi",    "--floor",  "--outline",  "--background", "--soft-shadows"};

struct ViewerOptions {
  SceneSource source;
  SceneChanges changes;  // those that the page starts with
  RenderOptions render;  // the page chooses the size
  EngineOptions engine;
  // The command that renders the scene, without the options of page_options. The page adds those, and copies it.
  std::vector<std::string> command;
  int port = 0;  // 0 for any that is free
};

// Serves from threads of its own until it is destroyed. It prints nothing.
class Viewer {
 public:
  // Returns at once, while the scene is read. Throws a BackendError, or a std::runtime_error if it cannot listen.
  explicit Viewer(ViewerOptions options);
  ~Viewer();

  int port() const;
  // The page's address. It holds the token that every request needs.
  std::string address() const;
  // False if there is no browser.
  bool open_in_browser() const;

 private:
  std::string origin() const;

  class Site;
  std::unique_ptr<Site> site_;
};

}  // namespace wfrt
