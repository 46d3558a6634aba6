#include "io/pov/scene_reader.h"

#include <algorithm>

#include "core/texture/patterns/noise_tables.h"
#include "io/flatten/camera_meshes.h"
#include "io/flatten/csg_flattener.h"
#include "io/flatten/object_probe.h"
#include "io/flatten/scene_assembler.h"
#include "io/flatten/stated_bounds.h"
#include "io/function/function.h"
#include "io/pov/inserts.h"
#include "io/pov/language/symbols.h"
#include "io/pov/objects/material_statements.h"
#include "io/pov/objects/media_statement.h"
#include "io/pov/objects/object_reader.h"
#include "io/pov/settings/atmosphere_statements.h"
#include "io/pov/settings/camera_statement.h"
#include "io/pov/settings/global_settings.h"

namespace wfrt::pov {
namespace {

template <class T>
Declared declared_as(Keyword kind, T value) {
  return {kind, std::make_shared<const T>(std::move(value))};
}

std::shared_ptr<const Object> object_in(const Declared& declared) {
  return std::static_pointer_cast<const Object>(declared.value);
}

void use_cpe473_rules(Settings& settings) {
  settings.max_trace_level = 6;
  settings.adc_bailout = 0;
  settings.surface_offset = 0.001F;
  settings.refraction = RefractionRule::normals;
  settings.shadows = ShadowRule::darkest;
}

class SceneReader final : public Statements {
 public:
  SceneReader(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context)
      : cpe473_(context.options.dialect == Dialect::cpe473),
        assembler_(context.diagnostics, context.options.quick_colours),
        parser_(file, std::move(text), context, *this),
        textures_(parser_, cpe473_, [this] { return pattern_object(); }),
        objects_{parser_, textures_, cpe473_} {
    if (cpe473_) use_cpe473_rules(assembler_.scene().settings);
  }

  Scene read(const InsertHandler& inserts) {
    while (!parser_.at_end()) {
      if (!inserts || !accept_insert(inserts)) parse_statement();
    }
    parser_.finish();
    finish_settings();
    return assembler_.finish();
  }

  std::optional<Declared> parse_declared(Parser& parser) override {
    if (objects_.at_object()) return declared_as(Keyword::object, objects_.object());
    const Keyword kind = parser.keyword();
    if (parser.accept(Keyword::camera)) return declared_as(kind, camera());
    if (parser.accept(Keyword::fog)) return declared_as(kind, parse_fog(parser));
    if (parser.accept(Keyword::sky_sphere)) return declared_as(kind, parse_sky_sphere(parser, textures_));
    if (parser.accept(Keyword::rainbow)) return declared_as(kind, parse_rainbow(parser, textures_));
    if (parser.accept(Keyword::material)) return declared_as(kind, parse_material(parser, textures_));
    if (parser.accept(Keyword::interior)) return Declared{kind, parse_interior(parser, textures_, nullptr)};
    if (parser.accept(Keyword::media)) return declared_as(kind, parse_medium(parser, textures_));
    return textures_.parse_declared();
  }

  void parse_default(Parser& parser) override {
    const Block block = parser.open("#default");
    while (!parser.close(block)) {
      if (parser.accept(Keyword::camera)) {
        default_camera_ = camera();
      } else if (parser.accept(Keyword::radiosity)) {
        parser.skip_block("radiosity");  // its `importance` only steers POV-Ray's sampling
      } else if (!textures_.accept_default()) {
        parser.unexpected(block);
      }
    }
  }

  FunctionTexture parse_function_texture(Parser& /*parser*/) override {
    return textures_.function_texture(globals_.assumed_gamma);
  }

  std::optional<SurfacePoint> trace(const Declared& object, Vec3d origin, Vec3d direction) override {
    const auto contact = probes_.trace(object_in(object), origin, direction, noise_generator());
    return contact ? std::optional(SurfacePoint{contact->point, contact->normal}) : std::nullopt;
  }

  bool inside(const Declared& object, Vec3d point) override {
    return probes_.contains(object_in(object), point, noise_generator());
  }

  Bounds3d extent(const Declared& value) override {
    if (value.kind != Keyword::object) return {Vec3d{}, TextureReader::image_extent(value)};
    const Object& object = *object_in(value);
    const Bounds3d box = stated_bounds_.of(object);
    if (object.light() != nullptr || !is_bounded(box)) return {Vec3d::all(-1e10), Vec3d::all(1e10)};
    return box.empty() ? Bounds3d{Vec3d{}, Vec3d{}} : box;
  }

  Vec3d from_srgb(Parser& parser, Vec3d colour) override {
    return cpe473_ ? colour : globals_.from_srgb(colour, scene_version(parser));
  }
  int noise_generator() const override { return globals_.noise_generator_of(scene_version(parser_)); }

 private:
  CameraModel camera() { return parse_camera(objects_, default_camera_); }

  void add_object(Position position) {
    Object object = objects_.object();
    const auto* shape = std::get_if<ShapeModel>(&object.body);
    if (shape != nullptr && shape->packed() != nullptr && shape->packed()->unseen_until_moved &&
        object.transform == Affine3d{}) {
      return parser_.warn(position,
                          "this shape is left out, as in POV-Ray, whose bounds lose it unless it is transformed");
    }
    assembler_.set_default_texture(textures_.default_texture());
    assembler_.add(std::move(object), [this, position] { return parser_.source_location(position); });
  }

  void add_rainbow(Position position) {
    const RainbowModel model = parse_rainbow(parser_, textures_);
    if (!model.colours) return parser_.warn(position, "this rainbow is left out, since it has no color_map");
    Rainbow rainbow = model.record();
    rainbow.pigment = assembler_.textures().add(colour_map_pigment(model.colours));
    if (rainbow.width != 0) assembler_.scene().rainbows.push_back(rainbow);
  }

  void add_fog(Position position) {
    Fog fog = parse_fog(parser_);
    if (fog.distance == 0) return;
    if (fog.altitude == 0) {
      if (fog.ground) parser_.warn(position, "this ground fog has no fog_alt, so it ends sharply at its fog_offset");
      fog.altitude = 1e-6F;  // heights are divided by it
    }
    assembler_.scene().fogs.push_back(fog);
  }

  bool accept_insert(const InsertHandler& inserts) {
    const Token& token = parser_.peek();
    if (token.kind != TokenKind::undeclared) return false;
    const TextureModel& default_texture = textures_.default_texture();
    assembler_.set_default_texture(default_texture);
    if (!inserts(token.name->text, {.assembler = assembler_,
                                    .camera = camera_,
                                    .default_camera = default_camera_,
                                    .default_texture = default_texture,
                                    .cpe473 = cpe473_}))
      return false;
    parser_.next();
    return true;
  }

  void parse_statement() {
    Scene& scene = assembler_.scene();
    const Position position = parser_.position();
    if (objects_.at_object()) {
      add_object(position);
    } else if (parser_.accept(Keyword::camera)) {
      camera_ = camera();
      scene.settings.staging.framed = false;
    } else if (parser_.accept(Keyword::global_settings)) {
      globals_.parse(parser_, scene.settings);
    } else if (parser_.accept(Keyword::background)) {
      const Block block = parser_.open(Keyword::background);
      scene.settings.sky.background = parser_.at('}') ? Rgbft{} : parser_.colour();
      parser_.expect_close(block);
    } else if (parser_.accept(Keyword::fog)) {
      add_fog(position);
    } else if (parser_.accept(Keyword::sky_sphere)) {
      sky_ = parse_sky_sphere(parser_, textures_);
    } else if (parser_.accept(Keyword::rainbow)) {
      add_rainbow(position);
    } else if (parser_.accept(Keyword::default_)) {
      parse_default(parser_);
    } else if (parser_.accept(Keyword::media)) {
      assembler_.add(parse_medium(parser_, textures_));
    } else if (!GlobalSettings::accept_trace_limit(parser_, scene.settings)) {
      parser_.unexpected("an object or another statement");
    }
  }

  void finish_settings() {
    Scene& scene = assembler_.scene();
    Settings& settings = scene.settings;
    TextureBuilder& textures = assembler_.textures();
    const double version = scene_version(parser_);
    settings.before_3_7 = version < 3.7 && !cpe473_;
    settings.noise_generator = noise_generator();
    settings.output = cpe473_ ? OutputCurve{.srgb = false} : globals_.output_curve(version);
    if (!cpe473_) textures.set_gamma(version, globals_.assumed_gamma);

    settings.camera = camera_.record();
    if (!settings.staging.framed) settings.staging.sky = narrow(camera_.sky);
    if (camera_.normal.pattern) settings.camera.normal = textures.add(camera_.normal);
    if (camera_.bokeh) settings.camera.bokeh = textures.add(*camera_.bokeh);
    if (camera_.projection == Projection::mesh) add_camera_meshes(scene, camera_);

    settings.sky.emission = sky_.emission;
    settings.sky.to_pigments = sky_.transform.inverse();
    for (auto pigment = sky_.pigments.rbegin(); pigment != sky_.pigments.rend(); ++pigment)
      scene.sky_pigments.push_back(textures.add(*pigment));
    const auto turbulent = [](const Fog& fog) { return !(fog.turbulence_scale == Vec3f{}); };
    if (std::any_of(scene.fogs.begin(), scene.fogs.end(), turbulent)) add_noise_tables(scene);
  }

  PatternObject pattern_object() {
    const Position start = parser_.position();
    const std::vector<Object> regions = objects_.regions();
    if (regions.size() != 1) parser_.fail(start, "an object pattern needs exactly one object");
    const Object& object = regions.front();
    const auto add = [object](TextureBuilder& builder) {
      SolidBuilder solids(builder);
      return add_unseen(solids, object);
    };
    return {add, function_depth_of(object)};
  }

  bool cpe473_;
  SceneAssembler assembler_;
  GlobalSettings globals_;
  CameraModel camera_, default_camera_;
  SkyModel sky_;
  ProbeCache probes_;
  StatedBounds stated_bounds_;
  Parser parser_;
  TextureReader textures_;
  ObjectReader objects_;
};

}  // namespace

Scene read_pov(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context,
               const InsertHandler& inserts) {
  return SceneReader(file, std::move(text), context).read(inserts);
}

}  // namespace wfrt::pov
