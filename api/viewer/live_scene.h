// A scene that is read again whenever one of its files is saved.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "api/viewer/scene_source.h"

namespace wfrt {

struct SceneStatus {
  int news = 0;      // counts the changes of this status
  int revision = 0;  // counts the saves that gave a good scene
  bool reading = true;
  std::string error;                        // of the last reading
  std::shared_ptr<const ViewedScene> good;  // from the last reading without one; null before the first
  double shape = 0;                         // the width of that scene's pictures over their height
};

// Reads on a thread of its own, so the last good scene can be shown meanwhile.
class LiveScene {
 public:
  explicit LiveScene(SceneSource source);
  ~LiveScene();

  // Once its news are not `seen`, or after some seconds.
  SceneStatus status_after(int seen);
  // The last good scene. Throws a UsageError if there is none yet.
  std::shared_ptr<const ViewedScene> latest();
  // The same, but read again first if it depends on the picture's size. It may throw RenderCancelled.
  std::shared_ptr<const ViewedScene> latest_for(PictureSize size, const std::atomic<bool>& cancel);
  // Ends all waiting and reading.
  void stop();

 private:
  void keep_reading();
  bool read(bool saved);
  bool await_save();
  void publish(const std::function<void()>& change);
  bool is_read_for_another(PictureSize size) const;

  SceneSource source_;
  std::vector<std::filesystem::path> files_;
  std::filesystem::file_time_type last_save_;  // when the reading after it began
  std::mutex mutex_;                           // guards the next three
  std::condition_variable changed_;
  SceneStatus status_;
  std::optional<PictureSize> wanted_size_;
  std::atomic<bool> stopped_ = false;
  std::thread reader_;
};

}  // namespace wfrt
