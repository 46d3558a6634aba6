#include "tools/job/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wfrt {
namespace {

constexpr double interval = 0.1;  // the least seconds between two reports

}  // namespace

std::string readable_time(double seconds) {
  const long whole = std::lround(seconds);
  if (seconds < 9.995) return fmt::format("{:.2f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string progress_bar(double share, double seconds) {
  constexpr int length = 30;
  const std::string filled(static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * length), '#');
  std::string bar = fmt::format("[{:.<{}}] {:3}%", filled, length, static_cast<int>(share * 100));
  if (share > 0) {
    const double left = std::ceil(seconds * (1 - share) / share);
    bar += fmt::format("  {} left", left < 10 ? fmt::format("{:.0f} s", std::max(left, 0.0)) : readable_time(left));
  }
  return bar;
}

Progress::Progress(Messages& messages, const MessageOptions& options, std::size_t frames)
    : messages_(messages),
      bar_(!options.quiet && messages.on_terminal()),
      povray_lines_(!options.quiet && !bar_ && options.povray_style),
      verbose_(options.progress),
      frames_(frames) {}

void Progress::announce(const char* phase) {
  if (povray_lines_) messages_.show_status(fmt::format("{:=<76}", fmt::format("==== [{}...] ", phase)));
}

void Progress::start_reading() { announce("Parsing"); }

void Progress::start_picture(long pixels, std::size_t requests) {
  announce("Rendering");
  if (pixels_ == 0) since_start_ = {};
  share_before_ += share_of_picture_;
  share_of_picture_ = 1.0 / static_cast<double>(frames_ * requests);
  pixels_ = pixels;
  done_ = 0;
}

void Progress::show_prepass(const char* name, double share) {
  if (!verbose_ || !(bar_ || povray_lines_)) return;
  const std::lock_guard lock(mutex_);
  const double now = since_start_.seconds();
  if (now < next_report_) return;
  messages_.show_status(fmt::format("Preparing {}: {}%", name, static_cast<int>(share * 100)));
  next_report_ = now + interval;
}

void Progress::add(long pixels) {
  if (!verbose_ || !(bar_ || povray_lines_)) return;
  const std::lock_guard lock(mutex_);
  const long percent_before = done_ * 100 / pixels_;
  done_ += pixels;
  const long percent = done_ * 100 / pixels_;
  const double now = since_start_.seconds();
  if (bar_ && now >= std::max(next_report_, interval)) {
    const double share = static_cast<double>(done_) / static_cast<double>(pixels_);
    messages_.show_status(progress_bar(share_before_ + share_of_picture_ * share, now));
    next_report_ = now + interval;
  } else if (povray_lines_ && percent > percent_before && (now >= next_report_ || done_ == pixels_)) {
    messages_.show_status(fmt::format("Rendered {} of {} pixels ({}%)", done_, pixels_, percent));
    next_report_ = now + interval;
  }
}

}  // namespace wfrt
