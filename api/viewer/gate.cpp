#include "api/viewer/gate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace wfrt {
namespace {

// With any port, since a tunnel's may differ from the server's.
bool is_local_host(std::string_view host) {
  const std::size_t before_digits = host.find_last_not_of("0123456789");
  if (before_digits != std::string_view::npos && host[before_digits] == ':') host = host.substr(0, before_digits);
  return host == loopback_address || host == "localhost" || host == "[::1]";
}

// It takes the same time wherever they differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= text[i] ^ secret[i];
  return differences == 0;
}

}  // namespace

Gate::Gate() {
  std::array<unsigned char, 16> token{};
  if (getentropy(token.data(), token.size()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a random token");
  root_ = fmt::format("/{:02x}/", fmt::join(token, ""));
}

std::optional<std::string> Gate::admit(const HttpRequest& request) const {
  if (request.method != "GET" || !is_local_host(request.host) || !starts_with_secret(request.path, root_))
    return std::nullopt;
  return request.path.substr(root_.size());
}

}  // namespace wfrt
