#include "api/viewer/view_renderer.h"

#include <nlohmann/json.hpp>

#include "api/viewer/camera_block.h"
#include "api/viewer/strip_sender.h"
#include "io/flatten/scene_space.h"

namespace wfrt {
namespace {

constexpr int rows_of_strip = 64;

EngineOptions for_many_pictures(EngineOptions options) {
  options.pictures = 10'000;
  return options;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

ViewRenderer::ViewRenderer(const ViewerOptions& options)
    : options_(options), engine_(for_many_pictures(options.engine)) {
  check_accel(options.engine.backend, options.render.accel);
}

// One pixel of a large picture has the accelerator built with the care that such pictures are worth.
void ViewRenderer::set_stage(const std::shared_ptr<const ViewedScene>& scene) {
  if (stage_ && stage_->viewed == scene && stage_->prepared) return;
  stage_.emplace(scene);
  struct : PixelSink {
    void put(const Rect& /*rect*/, const Pixel* /*pixels*/) override {}
  } nowhere;
  const RenderOptions& chosen = options_.render;
  const RenderOptions options{.width = 4096,
                              .height = 4096,
                              .region = Rect{0, 0, 1, 1},
                              .quality = 0,
                              .accel = chosen.accel,
                              .threads = chosen.threads};
  backend_ = engine_.render(*scene->scene, stage_->prepared, options, nowhere).backend;
}

RenderOptions ViewRenderer::direct(const Shot& shot, const std::atomic<bool>& cancel) {
  RenderOptions options = options_.render;
  options.width = shot.size.width;
  options.height = shot.size.height;
  options.region.reset();
  options.cancel = &cancel;
  if (shot.adds_anti_aliasing) options.anti_aliasing.emplace();
  return stage_->director.direct(shot.changes, options);
}

void ViewRenderer::render(const std::shared_ptr<const ViewedScene>& scene, const Shot& shot, ShotUse use,
                          const std::atomic<bool>& cancel, Reply& reply) {
  const std::lock_guard lock(mutex_);
  if (cancel) throw RenderCancelled();
  set_stage(scene);
  const auto start = std::chrono::steady_clock::now();
  if (use == ShotUse::coarse) {
    const PictureSize size = send_coarse(shot, cancel, reply);
    stage_->pacer.record(size, seconds_since(start));
  } else if (use == ShotUse::file) {
    send_picture(direct(shot, cancel), PictureFormat::png, shot.size.height, "picture", reply);
  } else {
    send_final(shot, use == ShotUse::refined, cancel, reply);
  }
  reply.send({{"kind", "done"}, {"seconds", seconds_since(start)}, {"backend", backend_}});
}

PictureSize ViewRenderer::send_coarse(Shot shot, const std::atomic<bool>& cancel, Reply& reply) {
  shot.size = stage_->pacer.coarse_size(shot.size);
  shot.changes.auto_focus = false;  // a draft is sharp anyway
  const Draft draft(direct(shot, cancel), stage_->pacer.bare());
  // JPEG is small enough for a tunnel over a slow line.
  send_picture(draft.options, draft.options.alpha ? PictureFormat::png : PictureFormat::jpeg, shot.size.height, "draft",
               reply);
  return shot.size;
}

void ViewRenderer::send_final(const Shot& shot, bool with_draft, const std::atomic<bool>& cancel, Reply& reply) {
  const RenderOptions options = direct(shot, cancel);
  const Settings& settings = *options.settings;
  const Camera camera = to_file_space(settings.camera, settings);
  reply.send({{"kind", "about"},
              {"command", command_line(options_.command, shot)},
              {"camera", camera_block(settings)},
              {"aperture", camera.blurred() ? aperture_of(camera) : 0},
              {"focus", camera.focus_distance},
              {"ao", settings.look.occlusion_reach > 0},
              {"anti_aliased_anyway", options.anti_aliasing && !shot.adds_anti_aliasing}});
  if (const Draft draft(options, stage_->pacer.bare()); with_draft && draft.much_faster)
    send_picture(draft.options, PictureFormat::png, rows_of_strip, "draft", reply);
  send_picture(options, PictureFormat::png, rows_of_strip, "picture", reply);
}

void ViewRenderer::send_picture(const RenderOptions& options, PictureFormat format, int strip_rows, const char* pass,
                                Reply& reply) {
  StripSender sender(reply,
                     {.format = format,
                      .width = options.width,
                      .height = options.height,
                      .alpha = options.alpha,
                      .curve = options.settings->output,
                      .jpeg_quality = 85},
                     strip_rows, pass);
  engine_.render(*stage_->viewed->scene, stage_->prepared, options, sender);
}

}  // namespace wfrt
