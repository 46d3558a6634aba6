// The data behind the public Scene and Picture.
#pragma once

#include "api/engine/load_scene.h"
#include "api/wfrt/wfrt.h"
#include "io/image/picture_writer.h"

namespace wfrt::api {

struct Scene::Data {
  using Read = std::function<RenderRequest(ReadContext&)>;

  // Checks the options, and calls `read` with their typed form. Throws an Error.
  static std::shared_ptr<const Data> load(const LoadOptions& options, const Read& read);

  wfrt::Scene scene;
  PictureSize size;
  SceneChanges changes;
  bool used_size;
};

struct Picture::Data {
  PictureSpec spec;
  std::vector<float> rgba;
  Statistics statistics;
};

// Puts every row, and commits.
void write_picture(const Picture& picture, PictureWriter& writer);

}  // namespace wfrt::api
