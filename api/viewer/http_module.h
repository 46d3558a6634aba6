// The entry point of the module around cpp-httplib, which brings OpenSSL and Brotli with it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "io/base/module.h"

namespace wfrt {

// Its body is never read.
struct HttpRequest {
  std::string method, host, path;
  std::string query;  // the value of the parameter `q`
};

// Sends the next bytes of a body. It gives false once the client has gone.
using HttpWriter = std::function<bool(std::string_view)>;

struct HttpResponse {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::string location;                           // of a redirection
  std::function<void(const HttpWriter&)> stream;  // if set, it writes the body instead; it must not throw
};

// Called from several threads at once.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

// Its destructor waits for the requests in hand.
class HttpServer {
 public:
  virtual ~HttpServer() = default;
  virtual int port() const = 0;
};

inline constexpr const char* loopback_address = "127.0.0.1";

struct HttpModule {
  // Listens at `loopback_address`; the port 0 is any that is free. Throws a std::runtime_error if it cannot.
  std::unique_ptr<HttpServer> (*serve)(int port, HttpHandler handler);
};

inline const HttpModule& http_module() {
  return *static_cast<const HttpModule*>(load_module("http", "cpp-httplib", "the viewer"));
}

}  // namespace wfrt
