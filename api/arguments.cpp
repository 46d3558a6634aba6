#include "api/arguments.h"

#include <fmt/format.h>

namespace wfrt::api {

std::string written(const std::array<double, 3>& v) { return fmt::format("<{}, {}, {}>", v[0], v[1], v[2]); }

void Arguments::check_finite(ArgumentName name, const std::array<double, 3>& v) const {
  if (!any_finite.admit(v[0]) || !any_finite.admit(v[1]) || !any_finite.admit(v[2]))
    fail(name, fmt::format("numbers from {} to {}", any_finite.low, any_finite.high), written(v));
}

void Arguments::check_direction(ArgumentName name, const Vector& v) const {
  check_finite(name, v);
  if (length(to_vec3(v)) == 0) fail(name, "a direction", written(v));
}

void Arguments::check_view(const Vector& location, const Vector& look_at, double angle) const {
  check_finite("location", location);
  check_finite("look_at", look_at);
  if (length(to_vec3(look_at) - to_vec3(location)) < shortest_length)
    fail("look_at", "a point other than the location", written(look_at));
  if (!(angle > 0 && angle < 180)) fail("angle", "degrees between 0 and 180", fmt::to_string(angle));
}

void Arguments::check_array(ArgumentName name, const void* array, std::size_t count) const {
  if (array == nullptr && count > 0) fail(name, fmt::format("an array of {}", count), "null");
}

void Arguments::fail(ArgumentName name, const std::string& expected, const std::string& found) const {
  fail(name, fmt::format("expected {}, found {}", expected, found));
}

void Arguments::fail(ArgumentName name, const std::string& what) const {
  const std::string index = name.index ? fmt::format("[{}]", *name.index) : "";
  throw Error(Error::Kind::usage, visible_text(fmt::format("{}{}{}: {}", prefix_, name.name, index, what)));
}

void Arguments::fail_range(ArgumentName name, double value, double low, double high) const {
  fail(name, fmt::format("a number from {} to {}", low, high), fmt::to_string(value));
}

}  // namespace wfrt::api
