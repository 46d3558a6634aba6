// Where a viewer gets its scene from.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "api/engine/load_scene.h"

namespace wfrt {

struct SceneReading {
  std::optional<PictureSize> size;            // to read the scene for, in place of the usual one
  const std::atomic<bool>* cancel = nullptr;  // for ReadOptions::cancel
  std::vector<std::filesystem::path> files;   // to be filled with those to watch, also if the reading fails
};

struct ViewedScene {
  std::shared_ptr<const Scene> scene;
  PictureSize size{800, 600};    // that it was read for
  bool size_chosen = false;      // by the user, so the view has its shape rather than the camera's
  bool used_size = false;        // ReadContext::used_size: the scene is read again for a picture of another size
  bool camera_replaced = false;  // by SceneChanges::camera, which has the shape of `size`

  // Whether a picture of any shape shows it unstretched.
  bool adapts() const { return !camera_replaced && (used_size || scene->settings.staging.framed); }
};

struct SceneSource {
  std::filesystem::path file;  // empty for a scene in memory
  // Called on one thread at a time. The page shows the message of any std::exception.
  std::function<ViewedScene(SceneReading&)> read;
};

}  // namespace wfrt
