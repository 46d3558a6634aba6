// Reads the frames of a job in order, each while the one before it is traced.
//
// Reads never overlap each other, so what a frame writes with #write is there for the next. A frame that names the
// picture of the frame before it waits until that picture is written.
#pragma once

#include <filesystem>
#include <future>
#include <string>
#include <vector>

#include "tools/render/resume.h"

namespace wfrt {

struct Frame {
  int number = 0;
  std::vector<RenderRequest> requests;  // none if the frame is only replayed
  double read_seconds = 0;
  bool keeps_state = false;      // it writes files, or names the picture of another frame
  std::optional<Camera> camera;  // in the file's coordinates, with the job's moves: the one that a row of models shares
};

class FrameReader {
 public:
  FrameReader(const Job& job, Messages& messages, JobFiles& files, const FramePlan& plan)
      : job_(job), messages_(messages), files_(files), plan_(plan) {}
  ~FrameReader();

  // Starts to read `number` in the background. The frame given before it is done with at the next get().
  void read_ahead(int number);
  // The frame that is being read ahead, or else `number` read now.
  Frame get(int number);

 private:
  Frame read(int number, const std::shared_future<void>& earlier_picture);
  bool is_picture_of_other_frame(const std::filesystem::path& name, int number) const;
  std::optional<Camera> camera_of_first_model(const Frame& frame);
  void release();

  const Job& job_;
  Messages& messages_;
  JobFiles& files_;
  const FramePlan& plan_;
  std::vector<UnsupportedFeature> missing_;  // so that each is reported once
  std::optional<Camera> shared_camera_;
  std::promise<void> picture_written_;
  std::future<Frame> ahead_;
};

}  // namespace wfrt
