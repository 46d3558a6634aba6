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

bool leads_to(const HttpRequest& request, std::string_view secret) {
  return request.method == "GET" && is_local_host(request.host) && starts_with_secret(request.path, secret);
}

std::string random_path() {
  std::array<unsigned char, 16> token{};
  if (getentropy(token.data(), token.size()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a random token");
  return fmt::format("/{:02x}/", fmt::join(token, ""));
}

}  // namespace

Gate::Gate() : root_(random_path()) {}

std::optional<std::string> Gate::admit(const HttpRequest& request) const {
  if (!leads_to(request, root_)) return std::nullopt;
  return request.path.substr(root_.size());
}

std::string Gate::issue_ticket() {
  const std::lock_guard lock(mutex_);
  return tickets_.emplace_back(random_path());
}

bool Gate::redeem_ticket(const HttpRequest& request) {
  const std::lock_guard lock(mutex_);
  return std::erase_if(tickets_, [&](const std::string& ticket) { return leads_to(request, ticket); }) > 0;
}

}  // namespace wfrt
