// RenderSettings, checked and in the form that the engine takes.
#pragma once

#include "api/engine/load_scene.h"
#include "api/wfrt/wfrt.h"

namespace wfrt::api {

struct CheckedSettings {
  RenderOptions options;  // before a Director has seen them
  SceneChanges changes;
};

// `size` is the one that the scene was loaded with. Throws an Error or a UsageError.
CheckedSettings checked_settings(const RenderSettings& settings, const wfrt::Scene& scene, PictureSize size,
                                 const SceneChanges& loaded_with);

BackendKind checked_backend(const std::string& name);

}  // namespace wfrt::api
