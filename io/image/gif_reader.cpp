#include "io/image/gif_reader.h"

#include <gif_lib.h>

#include "io/image/palette.h"

namespace wfrt {
namespace {

// Record by record, since DGifSlurp would decode every frame of an animation.
class GifReader {
 public:
  explicit GifReader(std::FILE* file) {
    const auto read_bytes = [](GifFileType* gif, GifByteType* bytes, int count) {
      return static_cast<int>(std::fread(bytes, 1, count, static_cast<std::FILE*>(gif->UserData)));
    };
    int error = 0;
    gif_ = DGifOpen(file, read_bytes, &error);
    if (gif_ == nullptr) fail(error);
  }
  GifReader(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  Image read() {
    for (GifRecordType record{}; check(DGifGetRecordType(gif_, &record)), record != IMAGE_DESC_RECORD_TYPE;) {
      if (record != EXTENSION_RECORD_TYPE) throw std::runtime_error("the file holds no frame");
      read_extension();
    }
    check(DGifGetImageDesc(gif_));
    Image image{.width = gif_->Image.Width, .height = gif_->Image.Height, .format = "gif"};
    check_image_size(image.width, image.height);
    image.indices = read_rows();
    look_up_palette(image, palette(), 4);
    return image;
  }

 private:
  [[noreturn]] static void fail(int error) {
    const char* const reason = GifErrorString(error);
    throw std::runtime_error(reason != nullptr ? reason : "the file is broken");
  }

  void check(int result) const {
    if (result != GIF_OK) fail(gif_->Error);
  }

  // A block's first byte is its length.
  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
  }

  // The rows grow as they decode, whatever size the header claims.
  std::vector<std::uint8_t> read_rows() {
    const std::size_t width = gif_->Image.Width, height = gif_->Image.Height;
    std::vector<std::uint8_t> stored;
    for (std::size_t y = 0; y < height; ++y) {
      stored.resize(stored.size() + width);
      check(DGifGetLine(gif_, &stored[y * width], gif_->Image.Width));
    }
    if (!gif_->Image.Interlace) return stored;
    constexpr std::pair<int, int> passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    std::vector<std::uint8_t> ordered(stored.size());
    const std::uint8_t* row = stored.data();
    for (const auto& [first, step] : passes) {
      for (std::size_t y = first; y < height; y += step, row += width) std::copy_n(row, width, &ordered[y * width]);
    }
    return ordered;
  }

  Palette palette() const {
    const ColorMapObject* const map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    if (map == nullptr) fail(D_GIF_ERR_NO_COLOR_MAP);
    Palette palette;
    for (int i = 0; i < map->ColorCount; ++i)
      palette.entries[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
    if (control_.TransparentColor != NO_TRANSPARENT_COLOR) palette.entries[control_.TransparentColor][3] = 0;
    return palette;
  }

  GifFileType* gif_ = nullptr;
  GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
};

}  // namespace

Image read_gif(std::FILE* file) { return GifReader(file).read(); }

}  // namespace wfrt
