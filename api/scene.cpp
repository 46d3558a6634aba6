#include "api/arguments.h"
#include "api/engine/names.h"
#include "api/handles.h"
#include "io/base/c_locale.h"

namespace wfrt::api {
namespace {

ReadOptions checked_read_options(const LoadOptions& options) {
  const Arguments arguments("LoadOptions::");
  ReadOptions read{.dialect = arguments.chosen("dialect", options.dialect, parse_dialect), .one_picture = true};
  read.cancel = options.cancel;
  read.shadows = arguments.chosen("shadows", options.shadows, parse_shadow_rule);
  read.width = arguments.checked("width", options.width, picture_side_limits);
  read.height = arguments.checked("height", options.height, picture_side_limits);
  if (options.clock) read.clock = {.on = true, .value = arguments.checked("clock", *options.clock, any_finite)};
  if (options.time_limit)
    read.deadline = deadline_after(arguments.checked("time_limit", *options.time_limit, time_limits));
  for (const std::filesystem::path& folder : options.library_paths) {
    if (folder.empty()) continue;
    read.library_paths.push_back(folder);
    read.access.trust(folder);
  }
  for (const auto& [name, value] : options.declares) {
    if (!is_identifier(name)) arguments.fail("declares", "an identifier", "'" + name + "'");
    if (value.empty()) arguments.fail("declares", "a value for " + name, "none");
    read.declares.emplace_back(name, value);
  }
  return read;
}

SceneChanges checked_changes(const LoadOptions& options) {
  const Arguments arguments("LoadOptions::");
  const auto soft_shadows = static_cast<float>(arguments.checked("soft_shadows", options.soft_shadows, non_negative));
  return {.depth = arguments.checked("depth", options.depth, depth_limits),
          .soft_shadows = soft_shadows > 0 ? std::optional(soft_shadows) : std::nullopt,
          .aperture = arguments.checked("aperture", options.aperture, non_negative),
          .focus = arguments.checked("focus", options.focus, above_zero),
          .gi = options.gi};
}

// Readers run in the C locale, but the host's callback must see its own.
std::function<void(const std::string&)> in_host_locale(const std::function<void(const std::string&)>& callback) {
  return [&callback, host_locale = uselocale(nullptr)](const std::string& text) {
    const ThreadLocale locale(host_locale);
    if (callback) callback(visible_text(text));
  };
}

// Readers report a cancelled read as they do a time limit.
RenderRequest read_unless_cancelled(const std::function<RenderRequest(ReadContext&)>& read, ReadContext& context) {
  try {
    return read(context);
  } catch (const SceneError&) {
    if (context.options.cancel != nullptr && *context.options.cancel)
      throw Error(Error::Kind::cancelled, "the reading was cancelled");
    throw;
  }
}

}  // namespace

std::array<double, 3> srgb_of(const std::string& name) {
  const Rgb colour = with_public_errors([&] { return parse_colour(name); });
  return {colour.x, colour.y, colour.z};
}

std::shared_ptr<const Scene::Data> Scene::Data::load(const LoadOptions& options, const Read& read) {
  return with_public_errors([&] {
    const SceneChanges changes = checked_changes(options);
    ReadContext context;
    context.options = checked_read_options(options);
    context.diagnostics.lenient = options.lenient;
    context.diagnostics.print = in_host_locale(options.on_message);
    if (options.on_warning) context.diagnostics.print_warning = in_host_locale(options.on_warning);
    context.before_using_size = options.on_size_read;
    RenderRequest request = read_unless_cancelled(read, context);
    check_changes(changes, request.scene, context.diagnostics);
    const PictureSize size = picture_size(context.options, request);
    return std::make_shared<const Data>(Data{std::move(request.scene), size, changes, context.used_size});
  });
}

Scene Scene::load(const std::filesystem::path& file, const LoadOptions& options) {
  return Scene(
      Data::load(options, [&](ReadContext& context) { return last_request(load_scene(file, context), file); }));
}

Scene Scene::parse(const std::string& text, const LoadOptions& options) {
  return Scene(Data::load(options, [&](ReadContext& context) { return load_pov_text(text, context); }));
}

int Scene::width() const { return data_->size.width; }
int Scene::height() const { return data_->size.height; }

Vector Scene::up() const {
  const Vec3f sky = data_->scene.settings.staging.sky;
  return {sky.x, sky.y, sky.z};
}

}  // namespace wfrt::api
