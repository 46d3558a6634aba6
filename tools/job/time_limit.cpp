#include "tools/job/time_limit.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "api/engine/load_scene.h"
#include "io/base/error.h"

namespace wfrt {
namespace {

SceneError time_limit_error(double limit) { return {{}, fmt::format("the time limit of {} s is used up", limit)}; }

}  // namespace

TimeLimit::TimeLimit(std::optional<double> limit, double spent) : limit_(limit.value_or(0)) {
  if (!limit) return;
  deadline_ = deadline_after(*limit - spent);
  guard_ = std::thread([this] { stand_guard(); });
}

TimeLimit::~TimeLimit() {
  if (!guard_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    over_ = true;
  }
  wake_.notify_one();
  guard_.join();
}

void TimeLimit::check() const {
  if (deadline_ && std::chrono::steady_clock::now() > *deadline_) throw time_limit_error(limit_);
}

void TimeLimit::stand_guard() {
  constexpr std::chrono::seconds grace(2);
  std::unique_lock lock(mutex_);
  if (wake_.wait_until(lock, *deadline_ + grace, [this] { return over_; })) return;
  std::fprintf(stderr, "%s\n", time_limit_error(limit_).what());
  std::_Exit(1);
}

}  // namespace wfrt
