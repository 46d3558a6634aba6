#include "api/viewer/http_module.h"

#include <httplib.h>

#include <future>
#include <system_error>

namespace wfrt {
namespace {

// The page may load only from its own server, and tells no other its address.
const httplib::Headers guarding_headers{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
     "form-action 'none'"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-store"}};

// The library's own choice is SO_REUSEPORT, with which a second server would silently get half of the requests.
void reuse_address_only(socket_t socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

void respond(HttpResponse answer, httplib::Response& response) {
  response.status = answer.status;
  if (!answer.location.empty()) response.set_header("Location", answer.location);
  if (!answer.stream) return response.set_content(answer.body, answer.type);
  response.set_chunked_content_provider(
      answer.type, [stream = std::move(answer.stream)](std::size_t, httplib::DataSink& sink) {
        stream([&](std::string_view bytes) { return sink.write(bytes.data(), bytes.size()); });
        sink.done();
        return true;
      });
}

class LoopbackServer final : public HttpServer {
 public:
  LoopbackServer(int port, HttpHandler handler) {
    // Each open connection holds a thread, and a browser opens up to six.
    server_.new_task_queue = [] { return new httplib::ThreadPool(24); };
    server_.set_socket_options(reuse_address_only).set_tcp_nodelay(true).set_default_headers(guarding_headers);
    server_.set_keep_alive_max_count(10'000).set_keep_alive_timeout(1);  // stopping waits for idle connections
    server_.set_pre_routing_handler([handler = std::move(handler)](const httplib::Request& request,
                                                                   httplib::Response& response) {
      respond(handler({request.method, request.get_header_value("Host"), request.path, request.get_param_value("q")}),
              response);
      return httplib::Server::HandlerResponse::Handled;
    });

    port_ = port == 0 ? server_.bind_to_any_port(loopback_address)
                      : (server_.bind_to_port(loopback_address, port) ? port : -1);
    if (port_ < 0)
      throw std::system_error(errno, std::generic_category(), "cannot listen on port " + std::to_string(port));
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    // Until then stop() would do nothing.
    while (!server_.is_running() && listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
  }
  ~LoopbackServer() override { server_.stop(); }

  int port() const override { return port_; }

 private:
  httplib::Server server_;
  int port_;
  std::future<void> listening_;
};

std::unique_ptr<HttpServer> serve_loopback(int port, HttpHandler handler) {
  return std::make_unique<LoopbackServer>(port, std::move(handler));
}

}  // namespace
}  // namespace wfrt

extern "C" const wfrt::HttpModule wfrt_module{wfrt::serve_loopback};
