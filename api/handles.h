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
};

struct Picture::Data {
  PictureSpec spec;
  std::vector<float> rgba;
  Statistics statistics;

  std::vector<Pixel> row(int y) const;
};

}  // namespace wfrt::api
