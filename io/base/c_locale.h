#pragma once

#include <clocale>

namespace wfrt {

// While it lives, this thread has another locale. Other threads, and so the host program, keep their own.
class ThreadLocale {
 public:
  explicit ThreadLocale(locale_t locale) : earlier_(uselocale(locale)) {}
  ~ThreadLocale() { uselocale(earlier_); }
  ThreadLocale(const ThreadLocale&) = delete;
  ThreadLocale& operator=(const ThreadLocale&) = delete;

 private:
  locale_t earlier_;
};

// Lua and the C library read and write numbers, dates and letter case by the locale; a scene means the same everywhere.
inline locale_t c_locale() {
  static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
  return locale;
}

}  // namespace wfrt
