#include "api/viewer/strip_sender.h"

#include <nlohmann/json.hpp>

namespace wfrt {

StripSender::StripSender(Reply& reply, PictureSpec picture, int strip_rows, const char* pass)
    : reply_(reply),
      picture_(std::move(picture)),
      strip_rows_(strip_rows),
      pass_(pass),
      strips_((picture_.height + strip_rows - 1) / strip_rows) {
  picture_.receiver = [this](std::string_view bytes) { reply_.send({{"kind", "bytes"}}, bytes); };
}

void StripSender::put(const Rect& rect, const Pixel* pixels) {
  for (int index = rect.y / strip_rows_; index * strip_rows_ < rect.y + rect.height; ++index)
    put_in_strip(index, rect, pixels);
  report(pass_, static_cast<double>(traced_ += rect.area()) / picture_.width / picture_.height);
}

void StripSender::put_in_strip(int index, const Rect& rect, const Pixel* pixels) {
  const int strip_top = index * strip_rows_, strip_height = min(strip_rows_, picture_.height - strip_top);
  Strip& strip = strips_[index];
  std::call_once(strip.opened, [&] {
    PictureSpec spec = picture_;
    spec.height = strip_height;
    strip.file = open_picture(spec);
  });
  const int top = max(rect.y, strip_top), bottom = min(rect.y + rect.height, strip_top + strip_height);
  const Rect part{rect.x, top - strip_top, rect.width, bottom - top};
  strip.file->put(part, pixels + std::ptrdiff_t{top - rect.y} * rect.width);
  if ((strip.filled += part.area()) < strip_height * picture_.width) return;

  const std::lock_guard lock(mutex_);
  std::exchange(strip.file, nullptr)->commit();
  reply_.send({{"kind", "strip"}, {"top", strip_top}, {"rows", strip_height}, {"of", picture_.height}});
}

void StripSender::report(const char* pass, double share) {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_report_ < std::chrono::milliseconds(100)) return;
  last_report_ = now;
  reply_.send({{"kind", "progress"}, {"pass", pass}, {"share", share}});
}

}  // namespace wfrt
