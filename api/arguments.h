// The library's boundary: arguments are checked under the names that the caller knows, and all failures become Errors.
#pragma once

#include <optional>
#include <string>

#include "api/engine/options.h"
#include "api/wfrt/wfrt.h"
#include "io/base/error.h"
#include "io/image/picture_writer.h"

namespace wfrt::api {

inline constexpr double shortest_length = 1e-10;  // points that are closer count as one, as in .pov scenes

inline Vec3d to_vec3(const std::array<double, 3>& v) { return {v[0], v[1], v[2]}; }
// In POV-Ray's syntax, with all the digits that reading it back needs.
std::string written(const std::array<double, 3>& v);
inline std::string written(Vec3d v) { return written(Vector{v.x, v.y, v.z}); }

// A parameter or a member, or one element of an array.
struct ArgumentName {
  ArgumentName(const char* of, std::optional<std::size_t> at = {}) : name(of), index(at) {}

  const char* name;
  std::optional<std::size_t> index;
};

// Checks the arguments of one call. Each check throws an Error of the kind `usage`.
class Arguments {
 public:
  // `prefix` goes before each name, as "LoadOptions::" or "SceneBuilder::sphere: " would.
  explicit Arguments(const char* prefix) : prefix_(prefix) {}

  template <class Number>
  Number checked(ArgumentName name, Number value, Limits<Number> limits) const {
    if (!limits.admit(value)) fail_range(name, value, limits.low, limits.high);
    return value;
  }
  template <class Number>
  std::optional<Number> checked(ArgumentName name, std::optional<Number> value, Limits<Number> limits) const {
    if (value) checked(name, *value, limits);
    return value;
  }

  // The choice that `parse` finds for the text, or nothing if it is empty.
  template <class Choice>
  std::optional<Choice> chosen(ArgumentName name, const std::string& text, Choice (*parse)(std::string_view)) const {
    if (text.empty()) return std::nullopt;
    try {
      return parse(text);
    } catch (const UsageError& error) {
      fail(name, error.what());
    }
  }

  void check_finite(ArgumentName name, const std::array<double, 3>& v) const;
  void check_direction(ArgumentName name, const Vector& v) const;
  void check_view(const Vector& location, const Vector& look_at, double angle) const;
  void check_array(ArgumentName name, const void* array, std::size_t count) const;

  [[noreturn]] void fail(ArgumentName name, const std::string& expected, const std::string& found) const;

 private:
  [[noreturn]] void fail(ArgumentName name, const std::string& what) const;
  [[noreturn]] void fail_range(ArgumentName name, double value, double low, double high) const;

  const char* prefix_;
};

template <class Work>
auto with_public_errors(Work work) {
  try {
    return work();
  } catch (const SceneError& error) {
    throw Error(Error::Kind::file, error.what());
  } catch (const OutputError& error) {
    throw Error(Error::Kind::file, visible_text(error.what()));
  } catch (const RenderLimitError& error) {
    throw Error(Error::Kind::file, error.what());
  } catch (const UsageError& error) {
    throw Error(Error::Kind::usage, visible_text(error.what()));
  } catch (const BackendError& error) {
    throw Error(Error::Kind::backend, error.what());
  } catch (const RenderCancelled& error) {
    throw Error(Error::Kind::cancelled, error.what());
  }
}

}  // namespace wfrt::api
