#include "core/texture/nesting.h"

#include <algorithm>

#include "core/scene.h"
#include "core/texture/parameters.h"

namespace wfrt {

bool has_object_in_function(const SceneView& scene) {
  return std::any_of(scene.texturing.patterns.begin(), scene.texturing.patterns.end(), [](const Pattern& pattern) {
    return pattern.kind == PatternKind::object && (pattern.flags & within_function) != 0;
  });
}

}  // namespace wfrt
