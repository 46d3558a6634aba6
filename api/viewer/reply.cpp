#include "api/viewer/reply.h"

#include <nlohmann/json.hpp>

#include "io/base/error.h"
#include "wavefront/backend.h"

namespace wfrt {

void Reply::send(nlohmann::json message, std::string_view bytes) {
  if (!bytes.empty()) message["bytes"] = bytes.size();
  const std::string text = (json_text(message) + "\n").append(bytes);
  const std::lock_guard lock(mutex_);
  if (!write_(text)) throw RenderCancelled();
}

std::string json_text(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const RenderCancelled&) {
    return "";
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return visible_text(error.what());
  }
  return "";
}

}  // namespace wfrt
