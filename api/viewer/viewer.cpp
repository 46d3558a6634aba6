// Below the token are the page's files and these questions. Each is a GET, with JSON in its parameter `q`.
//
//   status                          the scene's name, error and shape, once they are news to the page
//   lens                            the focus and aperture that make a point of the picture sharp
//   coarse, final, refined, file    a picture of the view for that ShotUse, as the messages of reply.h
#include "api/viewer/viewer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/viewer/browser.h"
#include "api/viewer/camera_block.h"
#include "api/viewer/errands.h"
#include "api/viewer/gate.h"
#include "api/viewer/live_scene.h"
#include "api/viewer/page_files.h"
#include "api/viewer/view_renderer.h"
#include "io/flatten/scene_space.h"

namespace wfrt {

using nlohmann::json;

class Viewer::Site {
 public:
  explicit Site(ViewerOptions options)
      : options_(std::move(options)),
        renderer_(options_),
        server_(http_module().serve(options_.port, [this](const HttpRequest& request) { return answer(request); })) {}

  ~Site() {
    errands_.stop();
    scene_.stop();
  }

  int port() const { return server_->port(); }
  Gate& gate() { return gate_; }

 private:
  HttpResponse answer(const HttpRequest& request) {
    if (gate_.redeem_ticket(request)) return {.status = 303, .location = gate_.root()};
    const std::optional<std::string> name = gate_.admit(request);
    if (!name) return {.status = 403, .body = "Open the whole address that wfrt printed.\n"};
    for (const PageFile& file : page_files)
      if (file.name == (name->empty() ? "index.html" : *name))
        return {.type = std::string(file.type), .body = std::string(file.text)};
    HttpResponse response{.status = 400};
    const std::string error = error_of([&] { response = answer_question(*name, request.query); });
    if (!error.empty()) response.body = error;
    return response;
  }

  HttpResponse answer_question(const std::string& name, const std::string& query) {
    const json question = query.empty() ? json::object() : json::parse(query);
    if (name == "status") return {.type = "application/json", .body = json_text(status(question))};
    if (name == "lens") return {.type = "application/json", .body = json_text(lens(question))};
    if (name == "coarse") return picture(question, ShotUse::coarse);
    if (name == "final") return picture(question, ShotUse::final);
    if (name == "refined") return picture(question, ShotUse::refined);
    if (name == "file") return picture(question, ShotUse::file);
    return {.status = 404, .body = "There is no such page.\n"};
  }

  json status(const json& question) {
    const SceneStatus status = scene_.status_after(question.value("seen", -1));
    const std::filesystem::path& file = options_.source.file;
    const Settings settings = status.good ? status.good->scene->settings : Settings();
    return {{"news", status.news},
            {"revision", status.revision},
            {"reading", status.reading},
            {"error", status.error},
            {"name", file.empty() ? "scene" : visible_text(file.filename().string())},
            {"view", view_as_json(options_.changes)},
            {"shape", status.shape},
            {"adapts", status.good && status.good->adapts()},
            {"studio", settings.staging.studio},
            {"blurred", settings.camera.blurred()}};
  }

  // Null if no object is at the point. A closed lens opens as it does for `--focus auto`.
  json lens(const json& question) {
    Shot shot = shot_from_json(question, options_.changes);
    if (shot.changes.aperture == 0.0F) shot.changes.aperture.reset();
    shot.changes.auto_focus = true;
    const std::shared_ptr<const ViewedScene> viewed = scene_.latest();
    Director director(*viewed->scene);  // the renderer's own may be busy
    const RenderOptions directed =
        director.direct(shot.changes, {.width = shot.size.width, .height = shot.size.height});
    const auto share = [&](const char* name) { return clamp(question.at(name).get<double>(), 0.0, 1.0); };
    const std::optional<double> focus = director.distance_at(directed, share("x"), share("y"));
    const Camera camera = to_file_space(directed.settings->camera, *directed.settings);
    return focus ? json{{"focus", *focus}, {"aperture", aperture_of(camera)}} : json();
  }

  HttpResponse picture(const json& question, ShotUse use) {
    const Shot shot = shot_from_json(question, options_.changes);
    const auto stream = [this, shot, use, cancel = errands_.begin(question.at("page"))](const HttpWriter& write) {
      Reply reply(write);
      const std::string error = error_of([&] {
        const auto scene = use == ShotUse::coarse ? scene_.latest() : scene_.latest_for(shot.size, *cancel);
        renderer_.render(scene, shot, use, *cancel, reply);
      });
      if (!error.empty()) error_of([&] { reply.send({{"kind", "error"}, {"text", error}}); });
    };
    return {.type = "application/octet-stream", .stream = stream};
  }

  ViewerOptions options_;
  Gate gate_;
  ViewRenderer renderer_;
  LiveScene scene_{options_.source};
  Errands errands_;
  std::unique_ptr<HttpServer> server_;  // the last, so that it stops before what its requests use
};

Viewer::Viewer(ViewerOptions options) : site_(std::make_unique<Site>(std::move(options))) {}
Viewer::~Viewer() = default;

int Viewer::port() const { return site_->port(); }

std::string Viewer::address() const { return origin() + site_->gate().root(); }

// Other users of the machine can read a program's arguments, so the browser's is good for one visit only.
bool Viewer::open_in_browser() const { return wfrt::open_in_browser(origin() + site_->gate().issue_ticket()); }

std::string Viewer::origin() const { return fmt::format("http://{}:{}", loopback_address, port()); }

}  // namespace wfrt
