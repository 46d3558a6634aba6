#include "io/image/image.h"

#include <algorithm>
#include <cerrno>
#include <list>
#include <mutex>

#include "io/image/bmp_reader.h"
#include "io/image/gif_reader.h"
#include "io/image/image_module.h"
#include "io/image/jpeg_reader.h"
#include "io/image/png_reader.h"
#include "io/image/samples.h"

namespace wfrt {
namespace {

auto owned_stream(std::FILE* stream) {
  if (stream == nullptr) throw std::runtime_error(std::generic_category().message(errno));
  return std::unique_ptr<std::FILE, void (*)(std::FILE*)>(stream, [](std::FILE* open) { std::fclose(open); });
}

bool starts_as_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool starts_as_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8"); }

Image decode_image(const std::filesystem::path& path) {
  const auto file = owned_stream(std::fopen(path.c_str(), "rb"));
  char first_bytes[4];
  const std::string_view start(first_bytes, std::fread(first_bytes, 1, sizeof first_bytes, file.get()));
  std::rewind(file.get());
  if (start.empty()) throw std::runtime_error("the file is empty");
  if (starts_as_png(start)) return read_png(file.get());
  if (starts_as_jpeg(start)) return read_jpeg(file.get());
  if (start == "GIF8") return read_gif(file.get());
  if (start.starts_with("BM")) return read_bmp(file.get());
  if (start.starts_with("II") || start.starts_with("MM")) return tiff_module().read(path);
  return image_module().read(path);
}

// Bounded, since an animation may show another image in every frame.
class ImageCache {
 public:
  std::shared_ptr<const Image> get(const std::filesystem::path& path) {
    Entry entry{canonical(path), last_write_time(path), file_size(path)};
    const std::lock_guard lock(mutex_);
    const auto known =
        std::find_if(entries_.begin(), entries_.end(), [&](auto& old) { return old.path == entry.path; });
    if (known != entries_.end()) {
      if (known->modified == entry.modified && known->file_size == entry.file_size) entry.image = known->image;
      entries_.erase(known);
    }
    if (!entry.image) entry.image = std::make_shared<const Image>(decode_image(path));
    entries_.push_front(entry);
    drop_oldest();
    return entry.image;
  }

 private:
  static constexpr std::size_t budget_bytes = std::size_t{1} << 29;

  struct Entry {
    std::filesystem::path path;
    std::filesystem::file_time_type modified;
    std::uintmax_t file_size;
    std::shared_ptr<const Image> image;
  };

  void drop_oldest() {
    std::size_t bytes = 0;
    entries_.remove_if([&](const Entry& entry) {
      const bool over = bytes > budget_bytes;
      bytes += std::visit([](const auto& samples) { return samples.size() * sizeof samples[0]; }, entry.image->samples);
      return over;
    });
  }

  std::mutex mutex_;
  std::list<Entry> entries_;  // the most recently used first
};

}  // namespace

bool Image::has_holes() const {
  if (!has_alpha()) return false;
  return std::visit(
      [this]<class Sample>(const std::vector<Sample>& values) {
        for (std::size_t i = channels - 1; i < values.size(); i += channels) {
          if (values[i] != full_sample<Sample>) return true;
        }
        return false;
      },
      samples);
}

float Image::value(int x, int y, int channel) const {
  if (channel == 3 && !has_alpha()) return 1;
  const int stored = channel == 3 ? channels - 1 : channels < 3 ? 0 : channel;
  const std::size_t at = (static_cast<std::size_t>(y) * width + x) * channels + stored;
  return std::visit(
      [at]<class Sample>(const std::vector<Sample>& values) {
        return values[at] / static_cast<float>(full_sample<Sample>);
      },
      samples);
}

Image decode_png_or_jpeg(std::span<const std::uint8_t> bytes) {
  const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const bool png = starts_as_png(start);
  if (!png && !starts_as_jpeg(start)) throw std::runtime_error("it is neither a PNG nor a JPEG");
  const auto file = owned_stream(fmemopen(const_cast<std::uint8_t*>(bytes.data()), bytes.size(), "rb"));
  return png ? read_png(file.get()) : read_jpeg(file.get());
}

std::shared_ptr<const Image> read_image(const std::filesystem::path& path, const SourceLocation& where) {
  static ImageCache cache;
  const std::string failure = "cannot read the image '" + path.string() + "': ";
  try {
    return cache.get(path);
  } catch (const std::filesystem::filesystem_error& error) {
    throw SceneError(where, failure + error.code().message());
  } catch (const std::runtime_error& error) {
    throw SceneError(where, failure + error.what());
  } catch (const std::bad_alloc&) {
    throw SceneError(where, failure + "there is not enough memory");
  }
}

}  // namespace wfrt
