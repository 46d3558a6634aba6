#include "io/pov/scene_reader.h"

#include <algorithm>

#include "io/model/builder.h"
#include "io/model/csg_flattener.h"
#include "io/model/function.h"
#include "io/model/object_probe.h"
#include "io/pov/atmosphere_statements.h"
#include "io/pov/camera_statement.h"
#include "io/pov/global_settings.h"
#include "io/pov/material_statements.h"
#include "io/pov/object_reader.h"

namespace wfrt::pov {
namespace {

template <class T>
Declared declared_as(Keyword kind, T value) {
  return {kind, std::make_shared<const T>(std::move(value))};
}

const Object& object_in(const Declared& declared) { return *static_cast<const Object*>(declared.value.get()); }

void use_course_rules(Settings& settings) {
  settings.max_trace_level = 6;
  settings.adc_bailout = 0;
  settings.surface_offset = 0.001F;
  settings.refraction = RefractionRule::normals;
  settings.shadows = ShadowRule::darkest;
}

class SceneReader final : public Statements {
 public:
  SceneReader(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context)
      : course_(context.options.dialect == Dialect::cpe473),
        builder_(context.diagnostics, context.options.quick_colours),
        parser_(file, std::move(text), context, *this),
        textures_(parser_, course_, [this] { return pattern_object(); }),
        objects_{parser_, textures_, *this, course_} {
    if (course_) use_course_rules(builder_.scene().settings);
  }

  Scene read() {
    while (!parser_.at_end()) parse_statement();
    parser_.finish();
    finish_settings();
    return builder_.finish();
  }

  std::optional<Declared> parse_declared(Parser& parser) override {
    if (objects_.at_object()) return declared_as(Keyword::object, objects_.object());
    const Keyword kind = parser.keyword();
    if (parser.accept(Keyword::camera)) return declared_as(kind, parse_camera(parser, textures_, course_));
    if (parser.accept(Keyword::fog)) return declared_as(kind, parse_fog(parser));
    if (parser.accept(Keyword::sky_sphere)) return declared_as(kind, parse_sky_sphere(parser, textures_));
    if (parser.accept(Keyword::rainbow)) return declared_as(kind, parse_rainbow(parser, textures_));
    if (parser.accept(Keyword::material)) return declared_as(kind, parse_material(parser, textures_));
    if (parser.accept(Keyword::interior)) return Declared{kind, parse_interior(parser, nullptr)};
    if (parser.accept(Keyword::media) || parser.accept(Keyword::density) || parser.accept(Keyword::density_map)) {
      parser.skip_block(spelling(kind));
      return declared_as(kind, true);
    }
    return textures_.parse_declared();
  }

  void parse_default(Parser& /*parser*/) override { textures_.parse_default(); }
  FunctionTexture parse_function_texture(Parser& /*parser*/) override {
    return textures_.function_texture(globals_.assumed_gamma);
  }

  std::optional<SurfacePoint> trace(const Declared& object, Vec3d origin, Vec3d direction) override {
    const auto contact = probe(object).trace(origin, direction);
    return contact ? std::optional(SurfacePoint{contact->point, contact->normal}) : std::nullopt;
  }

  bool inside(const Declared& object, Vec3d point) override { return probe(object).contains(point); }

  Bounds3d extent(const Declared& value) override {
    if (value.kind != Keyword::object) return {Vec3d{}, TextureReader::image_extent(value)};
    const Object& object = object_in(value);
    Bounds3d box = extent_of(object).surface;
    if (object.trim && object.trim->bound) box = box.overlap(extent_of(*object.trim->bound).inside);
    if (object.light() != nullptr || !is_bounded(box)) return {Vec3d::all(-1e10), Vec3d::all(1e10)};
    return box.empty() ? Bounds3d{Vec3d{}, Vec3d{}} : box;
  }

  Vec3d from_srgb(Parser& parser, Vec3d colour) override {
    return course_ ? colour : globals_.from_srgb(colour, scene_version(parser));
  }
  int noise_generator() const override { return globals_.noise_generator_of(scene_version(parser_)); }

 private:
  void parse_statement() {
    Scene& scene = builder_.scene();
    const Position position = parser_.position();
    if (objects_.at_object()) {
      Object object = objects_.object();
      builder_.set_default_texture(textures_.default_texture());
      builder_.add(std::move(object), [this, position] { return parser_.place(position); });
    } else if (parser_.accept(Keyword::camera)) {
      camera_ = parse_camera(parser_, textures_, course_);
    } else if (parser_.accept(Keyword::global_settings)) {
      globals_.parse(parser_, scene.settings);
    } else if (parser_.accept(Keyword::background)) {
      const Block block = parser_.open(Keyword::background);
      scene.settings.sky.background = parser_.colour();
      parser_.expect_close(block);
    } else if (parser_.accept(Keyword::fog)) {
      if (const Fog fog = parse_fog(parser_); fog.distance != 0) scene.fogs.push_back(fog);
    } else if (parser_.accept(Keyword::sky_sphere)) {
      sky_ = parse_sky_sphere(parser_, textures_);
    } else if (parser_.accept(Keyword::rainbow)) {
      const RainbowModel model = parse_rainbow(parser_, textures_);
      Rainbow rainbow = model.record();
      rainbow.pigment = builder_.textures().add(colour_map_pigment(model.colours));
      if (rainbow.width != 0) scene.rainbows.push_back(rainbow);
    } else if (parser_.accept(Keyword::default_)) {
      textures_.parse_default();
    } else if (parser_.accept(Keyword::media)) {
      parser_.context().diagnostics.report(*parser_.lack(position, "media"));
      parser_.skip_block("media");
    } else if (!GlobalSettings::accept_trace_limit(parser_, scene.settings)) {
      parser_.unexpected("an object or another statement");
    }
  }

  void finish_settings() {
    Scene& scene = builder_.scene();
    Settings& settings = scene.settings;
    TextureBuilder& textures = builder_.textures();
    const double version = scene_version(parser_);
    settings.before_3_7 = version < 3.7 && !course_;
    settings.noise_generator = noise_generator();
    settings.output = course_ ? OutputCurve{.srgb = false} : globals_.output_curve(version);
    if (!course_) textures.set_gamma(version, globals_.assumed_gamma);
    builder_.ask_for_photons(globals_.photons);

    if (camera_.lack) parser_.context().diagnostics.report(*camera_.lack);
    settings.camera = camera_.record();
    if (camera_.normal.pattern) settings.camera.normal = textures.add(camera_.normal);
    if (camera_.bokeh) settings.camera.bokeh = textures.add(*camera_.bokeh);

    settings.sky.emission = sky_.emission;
    settings.sky.to_pigments = sky_.transform.inverse();
    for (auto pigment = sky_.pigments.rbegin(); pigment != sky_.pigments.rend(); ++pigment)
      scene.sky_pigments.push_back(textures.add(*pigment));
    const auto turbulent = [](const Fog& fog) { return !(fog.turbulence_scale == Vec3f{}); };
    if (std::any_of(scene.fogs.begin(), scene.fogs.end(), turbulent)) textures.need_noise();
  }

  PatternObject pattern_object() {
    const Position start = parser_.position();
    const std::vector<Object> regions = objects_.regions();
    if (regions.size() != 1) parser_.fail(start, "an object pattern needs exactly one object");
    const Object& object = regions.front();
    return {[object](Scene& scene) { return add_unseen(scene, object); }, function_depth_of(object)};
  }

  // Loops ask about the same few objects again and again.
  const ObjectProbe& probe(const Declared& object) {
    constexpr std::size_t most_kept = 16;
    auto known =
        std::find_if(probes_.begin(), probes_.end(), [&](const auto& entry) { return entry.first == object.value; });
    if (known == probes_.end()) {
      if (probes_.size() == most_kept) probes_.pop_back();
      known = probes_.emplace(probes_.end(), object.value,
                              std::make_unique<ObjectProbe>(object_in(object), noise_generator()));
    }
    std::rotate(probes_.begin(), known, known + 1);
    return *probes_.front().second;
  }

  bool course_;
  SceneBuilder builder_;
  GlobalSettings globals_;
  CameraModel camera_;
  SkyModel sky_;
  std::vector<std::pair<std::shared_ptr<const void>, std::unique_ptr<ObjectProbe>>> probes_;  // the latest first
  Parser parser_;
  TextureReader textures_;
  ObjectReader objects_;
};

}  // namespace

Scene read_pov(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context) {
  return SceneReader(file, std::move(text), context).read();
}

}  // namespace wfrt::pov
