#include <algorithm>

#include "api/arguments.h"
#include "api/handles.h"
#include "api/settings.h"
#include "api/viewer/viewer.h"

namespace wfrt::api {

struct LiveView::Data {
  // The files that it reads are to be watched, even if the reading fails.
  static std::shared_ptr<const Scene::Data> load(const std::filesystem::path& file, LoadOptions options,
                                                 SceneReading& reading) {
    options.cancel = reading.cancel;
    if (reading.size) {
      options.width = reading.size->width;
      options.height = reading.size->height;
    }
    reading.files = {file};
    return Scene::Data::load(options, [&](ReadContext& context) {
      const auto watch = [&] {
        for (const std::filesystem::path& input : context.files)
          if (std::ranges::count(context.written, input) == 0) reading.files.push_back(input);
      };
      try {
        RenderRequest request = last_request(load_scene(file, context), file);
        watch();
        return request;
      } catch (const SceneError&) {
        watch();
        throw;
      }
    });
  }

  explicit Data(ViewerOptions options) : viewer(std::move(options)) {}

  Viewer viewer;
};

LiveView::LiveView(const Scene& scene, const RenderSettings& settings, const std::string& backend, int port,
                   const std::filesystem::path& file, const LoadOptions& options) {
  const Scene::Data& given = *scene.data_;
  CheckedSettings checked =
      with_public_errors([&] { return checked_settings(settings, given.scene, given.size, given.changes); });
  checked.options.cancel = nullptr;
  const bool own_camera = settings.camera.has_value();
  const bool size_chosen = own_camera || settings.width || settings.height || options.width || options.height;
  const PictureSize size{checked.options.width, checked.options.height};

  const auto read = [=, fixed = file.empty() ? scene.data_ : nullptr](SceneReading& reading) {
    const std::shared_ptr<const Scene::Data> data = fixed ? fixed : Data::load(file, options, reading);
    const bool follows_size = !fixed && !own_camera && data->used_size;
    return ViewedScene{.scene = {data, &data->scene},
                       .size = follows_size ? data->size : size,
                       .size_chosen = size_chosen,
                       .used_size = follows_size,
                       .camera_replaced = own_camera};
  };
  ViewerOptions viewer{.source = {file, read},
                       .changes = checked.changes,
                       .render = checked.options,
                       .engine = {.backend = checked_backend(backend)},
                       .port = Arguments("LiveView::").checked("port", port, port_limits)};
  try {
    data_ = std::make_unique<Data>(std::move(viewer));
  } catch (const std::runtime_error& error) {  // the backend or the server cannot start
    throw Error(Error::Kind::backend, error.what());
  }
}
LiveView::LiveView(LiveView&&) noexcept = default;
LiveView& LiveView::operator=(LiveView&&) noexcept = default;
LiveView::~LiveView() = default;

std::string LiveView::address() const { return data_->viewer.address(); }
bool LiveView::open_in_browser() const { return data_->viewer.open_in_browser(); }

}  // namespace wfrt::api
