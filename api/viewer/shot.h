// One picture that the page asks for, as JSON and as a command line.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "api/engine/load_scene.h"

namespace wfrt {

struct Shot {
  PictureSize size;
  SceneChanges changes;
  bool adds_anti_aliasing = false;
};

// The page's `view`.
nlohmann::json view_as_json(const SceneChanges& changes);
// From `width`, `height` and `view`. What the page cannot set is as in `first`. Throws a UsageError, or an exception of
// the JSON library.
Shot shot_from_json(const nlohmann::json& question, const SceneChanges& first);

// `command` and the shot's options, quoted for a POSIX shell.
std::string command_line(std::vector<std::string> command, const Shot& shot);

}  // namespace wfrt
