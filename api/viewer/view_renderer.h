// Renders what pages ask for, one picture at a time, and keeps the scene prepared between them.
#pragma once

#include <mutex>
#include <optional>

#include "api/engine/director.h"
#include "api/viewer/draft.h"
#include "api/viewer/reply.h"
#include "api/viewer/shot.h"
#include "api/viewer/viewer.h"
#include "io/image/picture_writer.h"

namespace wfrt {

enum class ShotUse {
  coarse,   // a small draft, in one piece
  final,    // the command's picture, in strips
  refined,  // the same, after a draft of its size where that is much faster
  file,     // the command's picture, in one piece
};

class ViewRenderer {
 public:
  // The options must outlive it.
  explicit ViewRenderer(const ViewerOptions& options);

  // Sends the picture and a `done`, and before strips an `about`. Throws what a render does.
  void render(const std::shared_ptr<const ViewedScene>& scene, const Shot& shot, ShotUse use,
              const std::atomic<bool>& cancel, Reply& reply);

 private:
  struct Stage {
    explicit Stage(std::shared_ptr<const ViewedScene> scene) : viewed(std::move(scene)), director(*viewed->scene) {}

    std::shared_ptr<const ViewedScene> viewed;
    Director director;
    std::unique_ptr<PreparedScene> prepared;
    Pacer pacer;
  };

  void set_stage(const std::shared_ptr<const ViewedScene>& scene);
  RenderOptions direct(const Shot& shot, const std::atomic<bool>& cancel);
  PictureSize send_coarse(Shot shot, const std::atomic<bool>& cancel, Reply& reply);
  void send_final(const Shot& shot, bool with_draft, const std::atomic<bool>& cancel, Reply& reply);
  void send_picture(const RenderOptions& options, PictureFormat format, int strip_rows, const char* pass, Reply& reply);

  const ViewerOptions& options_;
  std::mutex mutex_;
  Engine engine_;
  std::optional<Stage> stage_;
  std::string backend_;  // that the engine has chosen
};

}  // namespace wfrt
