// The answer to a request for a picture. It is a row of messages: a line of JSON each, and then as many bytes as its
// member `bytes` says.
#pragma once

#include <functional>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "api/viewer/http_module.h"

namespace wfrt {

class Reply {
 public:
  explicit Reply(const HttpWriter& write) : write_(write) {}

  // From any thread. Throws RenderCancelled if the page has gone.
  void send(nlohmann::json message, std::string_view bytes = {});

 private:
  const HttpWriter& write_;
  std::mutex mutex_;
};

// Bytes that are not UTF-8 are replaced.
std::string json_text(const nlohmann::json& value);

// The message of what the work throws, as the page shows it. Empty if it succeeds or is cancelled.
std::string error_of(const std::function<void()>& work);

}  // namespace wfrt
