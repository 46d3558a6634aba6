// The work in hand for each open page. A page's new request cancels its earlier ones, and leaves other pages' alone.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace wfrt {

class Errands {
 public:
  using Flag = std::shared_ptr<std::atomic<bool>>;

  // Gives the flag that cancels the new errand, which lasts as long as the flag does.
  Flag begin(const std::string& page) {
    const std::lock_guard lock(mutex_);
    in_hand_.remove_if([](const Errand& errand) { return errand.cancel.expired(); });
    for (const Errand& errand : in_hand_)
      if (errand.page == page) errand.end();
    Flag cancel = std::make_shared<std::atomic<bool>>(stopped_);
    in_hand_.push_back({page, cancel});
    return cancel;
  }

  // Cancels all, also those to come.
  void stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    for (const Errand& errand : in_hand_) errand.end();
  }

 private:
  struct Errand {
    std::string page;
    Flag::weak_type cancel;

    void end() const {
      if (const Flag flag = cancel.lock()) *flag = true;
    }
  };

  std::mutex mutex_;
  std::list<Errand> in_hand_;
  bool stopped_ = false;
};

}  // namespace wfrt
