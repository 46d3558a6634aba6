#include "tools/study/thumbnail.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <png.h>

#include "api/engine/engine.h"
#include "tools/study/levels.h"

namespace wfrt {

std::string thumbnail_url(const Scene& scene, RenderOptions options) {
  constexpr int longest_side = 240;
  const int shrink = (max(options.width, options.height) - 1) / longest_side + 1;
  options.width = max(options.width / shrink, 1);
  options.height = max(options.height / shrink, 1);
  options.samples = min(shrink, 2);
  options.region.reset();
  options.accel.reset();
  PictureLevels picture(options, scene.settings.output);
  make_backend(BackendKind::cpu)->render(scene, options, picture);

  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(options.width),
                  .height = static_cast<png_uint_32>(options.height),
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<std::uint8_t> png(size);
  if (png_image_write_to_memory(&image, png.data(), &size, 0, picture.rgba.data(), 0, nullptr) == 0)
    throw OutputError(fmt::format("cannot make the page's picture: {}", image.message));
  png.resize(size);
  return fmt::format("data:image/png,%{:02x}", fmt::join(png, "%"));
}

}  // namespace wfrt
