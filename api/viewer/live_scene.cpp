#include "api/viewer/live_scene.h"

#include <future>

#include "api/viewer/reply.h"
#include "io/base/file_watch.h"

namespace wfrt {
namespace {

// A flat camera has a shape of its own, at which nothing is stretched.
double shape_of(const ViewedScene& viewed) {
  const Camera& camera = viewed.scene->settings.camera;
  const bool flat = camera.projection == Projection::perspective || camera.projection == Projection::orthographic;
  if (flat && !viewed.size_chosen && !viewed.adapts()) return length(camera.right) / length(camera.up);
  return static_cast<double>(viewed.size.width) / viewed.size.height;
}

}  // namespace

LiveScene::LiveScene(SceneSource source) : source_(std::move(source)), reader_([this] { keep_reading(); }) {}

LiveScene::~LiveScene() {
  stop();
  reader_.join();
}

void LiveScene::stop() {
  publish([&] { stopped_ = true; });
}

void LiveScene::publish(const std::function<void()>& change) {
  const std::lock_guard lock(mutex_);
  change();
  ++status_.news;
  changed_.notify_all();
}

SceneStatus LiveScene::status_after(int seen) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(10), [&] { return status_.news != seen || stopped_; });
  return status_;
}

std::shared_ptr<const ViewedScene> LiveScene::latest() {
  const std::lock_guard lock(mutex_);
  if (!status_.good) throw UsageError("the scene has not been read yet");
  return status_.good;
}

std::shared_ptr<const ViewedScene> LiveScene::latest_for(PictureSize size, const std::atomic<bool>& cancel) {
  for (std::unique_lock lock(mutex_); is_read_for_another(size);
       changed_.wait_for(lock, std::chrono::milliseconds(5))) {
    if (cancel) throw RenderCancelled();
    if (status_.reading || (wanted_size_ && is_read_for_another(*wanted_size_))) continue;
    wanted_size_ = size;
    changed_.notify_all();
  }
  return latest();
}

// A broken scene is not read again until it is saved.
bool LiveScene::is_read_for_another(PictureSize size) const {
  const ViewedScene* const good = status_.good.get();
  return good != nullptr && good->used_size && status_.error.empty() &&
         (good->size.width != size.width || good->size.height != size.height);
}

void LiveScene::keep_reading() {
  if (!source_.file.empty()) files_.push_back(source_.file);
  for (bool saved = true; !stopped_;) {
    if (saved) last_save_ = std::filesystem::file_time_type::clock::now();
    saved = !read(saved) || await_save();
  }
}

// False if a picture of another size needs a reading first.
bool LiveScene::await_save() {
  FileWatch watch(files_, last_save_);
  do {
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, FileWatch::interval,
                          [&] { return stopped_ || (wanted_size_ && is_read_for_another(*wanted_size_)); }))
      return false;
  } while (!watch.poll());
  return true;
}

// False if another save cut it short, which is also the way out of an endless loop in the scene.
bool LiveScene::read(bool saved) {
  std::atomic<bool> cancel = false;
  SceneReading reading{.cancel = &cancel};
  publish([&] {
    status_.reading = true;
    reading.size = wanted_size_;
  });
  // A folder would also change with what the scene writes.
  std::erase_if(files_, [](const std::filesystem::path& file) {
    std::error_code ignored;
    return is_directory(file, ignored);
  });
  FileWatch watch(files_, last_save_);
  auto result = std::async(std::launch::async, [&] { return std::make_shared<ViewedScene>(source_.read(reading)); });
  while (result.wait_for(FileWatch::interval) != std::future_status::ready) cancel = cancel || stopped_ || watch.poll();
  files_ = std::move(reading.files);
  if (cancel) return false;

  std::shared_ptr<const ViewedScene> viewed;
  const std::string error = error_of([&] { viewed = result.get(); });
  publish([&] {
    status_.reading = false;
    status_.error = error;
    if (!viewed) return;
    if (!reading.size || !viewed->used_size) status_.shape = shape_of(*viewed);
    if (!viewed->used_size) wanted_size_.reset();
    status_.revision += saved ? 1 : 0;
    status_.good = viewed;
  });
  return true;
}

}  // namespace wfrt
