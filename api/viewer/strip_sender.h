#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <vector>

#include "api/viewer/reply.h"
#include "io/image/picture_writer.h"

namespace wfrt {

// Sends a picture to the page while it is traced. Each strip of rows is a file of its own, which goes out once it is
// whole. Between them go reports of progress.
class StripSender : public PixelSink {
 public:
  // `pass` names the picture in those reports.
  StripSender(Reply& reply, PictureSpec picture, int strip_rows, const char* pass);

  void put(const Rect& rect, const Pixel* pixels) override;
  void report_prepass(const char* name, double share) override { report(name, share); }

 private:
  struct Strip {
    std::once_flag opened;
    std::unique_ptr<PictureWriter> file;
    std::atomic<int> filled = 0;  // pixels
  };

  void put_in_strip(int index, const Rect& rect, const Pixel* pixels);
  void report(const char* pass, double share);

  Reply& reply_;
  PictureSpec picture_;
  int strip_rows_;
  const char* pass_;
  std::vector<Strip> strips_;
  std::atomic<int> traced_ = 0;  // pixels
  std::mutex mutex_;             // keeps a strip's messages together, and guards the next
  std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace wfrt
