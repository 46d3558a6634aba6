// Which requests a viewer answers.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/viewer/http_module.h"

namespace wfrt {

// Other users of the machine lack the token, and a web page that points its own name at 127.0.0.1 lacks a local Host.
class Gate {
 public:
  Gate();

  // "/TOKEN/", with which every path must start.
  const std::string& root() const { return root_; }
  // The rest of the path, or nothing if the request is refused.
  std::optional<std::string> admit(const HttpRequest& request) const;

  // A new path that may be traded for the root, once.
  std::string issue_ticket();
  bool redeem_ticket(const HttpRequest& request);

 private:
  std::string root_;
  std::mutex mutex_;
  std::vector<std::string> tickets_;
};

}  // namespace wfrt
