#include "io/pov/settings/camera_statement.h"

#include "io/pov/language/simple_items.h"

namespace wfrt::pov {
namespace {

// From version 3.5 on the order of a camera's items does not matter. Before, each acts at once.
class CameraReader {
 public:
  CameraReader(ObjectReader& objects, CameraModel start)
      : parser_(objects.parser), objects_(objects), cpe473_(objects.cpe473), camera_(std::move(start)) {}

  CameraModel parse() {
    const Block block = parser_.open(Keyword::camera);
    const auto declared = parser_.accept_declared<CameraModel>(Keyword::camera);
    if (declared) camera_ = *declared;
    at_once_ = !cpe473_ && (declared || parser_.version() < 3.5);
    while (!parser_.close(block)) {
      if (!accept_projection() && !accept_view_item() && !accept_lens_item()) parser_.unexpected(block);
    }
    if (camera_.projection == Projection::mesh) return camera_;
    if (!at_once_) {
      if (camera_.angle) zoom();
      if (look_at_) aim();
      if (camera_.projection == Projection::orthographic && (asks_for_angle_ || !has_size_)) camera_.widen_to_look_at();
    }
    if (focal_point_) camera_.focus_distance = length(*focal_point_ - camera_.location);
    move(transform_);
    if (camera_.direction == Vec3d{} || camera_.right == Vec3d{} || camera_.up == Vec3d{}) {
      parser_.fail(block.position, "the camera's direction, right and up must not be zero");
    }
    return camera_;
  }

 private:
  bool accept_projection() {
    constexpr std::pair<Keyword, Projection> names[] = {
        {Keyword::perspective, Projection::perspective}, {Keyword::orthographic, Projection::orthographic},
        {Keyword::fisheye, Projection::fisheye},         {Keyword::ultra_wide_angle, Projection::ultra_wide_angle},
        {Keyword::omnimax, Projection::omnimax},         {Keyword::panoramic, Projection::panoramic},
        {Keyword::spherical, Projection::spherical}};
    for (const auto& [word, projection] : names) {
      if (!parser_.accept(word)) continue;
      camera_.projection = projection;
      if (at_once_ && projection == Projection::orthographic) camera_.widen_to_look_at();
      return true;
    }
    const Position position = parser_.position();
    if (parser_.accept(Keyword::cylinder)) {
      const int type = parser_.integer();
      if (type < 1 || type > 4) parser_.fail(position, "a cylinder camera's type is 1, 2, 3 or 4");
      camera_.projection = static_cast<Projection>(static_cast<int>(Projection::cylinder_1) + type - 1);
      return true;
    }
    if (!parser_.accept(Keyword::mesh_camera)) return false;
    parse_meshes();
    return true;
  }

  void parse_meshes() {
    constexpr int most_rays = 65'536;
    const Block block = parser_.open(Keyword::mesh_camera);
    const Index rays = parse_within(parser_, Keyword::mesh_camera, 1, most_rays);
    parser_.comma();
    const int type = parser_.integer();
    if (type < 0 || type > 3) parser_.fail(block.position, "a mesh_camera's distribution is 0, 1, 2 or 3");
    parser_.comma();
    camera_.projection = Projection::mesh;
    camera_.mesh = {.distribution = static_cast<FaceDistribution>(type),
                    .rays = type == 0 ? rays : 1,
                    .reach = static_cast<float>(parser_.optional_number().value_or(0))};
    camera_.meshes.clear();
    while (!parser_.close(block)) {
      const Position position = parser_.position();
      if (parser_.accept(Keyword::smooth)) {
        camera_.smooth = true;
      } else if (const Object object = objects_.object(); object.mesh() != nullptr) {
        camera_.meshes.push_back({std::get<SharedMesh>(object.body), object.transform});
      } else {
        parser_.fail(position, "a mesh_camera holds only meshes");
      }
    }
    if (camera_.meshes.empty()) parser_.fail(block.position, "a mesh_camera needs at least one mesh");
  }

  bool accept_view_item() {
    const Position position = parser_.position();
    has_size_ = has_size_ || parser_.at(Keyword::right) || parser_.at(Keyword::up);
    if (parser_.accept(Keyword::look_at)) {
      camera_.look_at = parser_.vector3();
      look_at_ = position;
      if (at_once_) aim();
    } else if (parser_.accept(Keyword::angle)) {
      asks_for_angle_ = true;
      angle_position_ = position;
      if (const auto angle = parser_.optional_number()) camera_.angle = angle;
      parser_.comma();
      camera_.vertical_angle = parser_.optional_number();
      if (at_once_ && camera_.angle) zoom();
    } else if (const auto map = parser_.accept_transform()) {
      if (at_once_)
        move(*map);
      else
        transform_ = transform_.then(*map);
    } else {
      return accept_vectors(parser_, {{Keyword::location, &camera_.location},
                                      {Keyword::direction, &camera_.direction},
                                      {Keyword::right, &camera_.right},
                                      {Keyword::up, &camera_.up},
                                      {Keyword::sky, &camera_.sky}});
    }
    return true;
  }

  bool accept_lens_item() {
    if (parser_.accept(Keyword::aperture)) {
      camera_.aperture = parser_.number();
    } else if (parser_.accept(Keyword::focal_point)) {
      focal_point_ = parser_.vector3();
      if (at_once_) camera_.focus_distance = length(*std::exchange(focal_point_, {}) - camera_.location);
    } else if (parser_.accept(Keyword::blur_samples)) {
      camera_.blur_samples = parser_.integer();
      parser_.comma();
      camera_.least_blur_samples = parser_.at_expression() ? std::exchange(camera_.blur_samples, parser_.integer()) : 0;
    } else if (parser_.accept(Keyword::normal)) {
      camera_.normal = objects_.textures.normal();
    } else if (parser_.accept(Keyword::bokeh)) {
      const Block block = parser_.open(Keyword::bokeh);
      parser_.expect(Keyword::pigment);
      camera_.bokeh = objects_.textures.pigment();
      parser_.expect_close(block);
    } else {
      return accept_numbers(parser_, {{Keyword::confidence, &camera_.blur_confidence},
                                      {Keyword::variance, &camera_.blur_variance}}) ||
             accept_ignored(parser_, {Keyword::smooth});
    }
    return true;
  }

  void zoom() {
    if (camera_.projection != Projection::perspective && camera_.projection != Projection::orthographic) return;
    const double angle = *camera_.angle;
    if (angle == 0) return;  // as if there were none
    if (!(angle > 0 && angle < 180))
      parser_.fail(angle_position_, "this camera's angle must be between 0 and 180 degrees");
    camera_.zoom();
  }

  void aim() {
    if (length(camera_.look_at - camera_.location) < 1e-10)
      parser_.fail(*look_at_, "the camera's location and look_at are the same point");
    camera_.aim(cpe473_);
  }

  void move(const Affine3d& map) {
    camera_.location = map.point(camera_.location);
    for (Vec3d* axis : {&camera_.direction, &camera_.right, &camera_.up}) *axis = map.vector(*axis);
  }

  Parser& parser_;
  ObjectReader& objects_;
  bool cpe473_;
  bool at_once_ = false, has_size_ = false, asks_for_angle_ = false;
  CameraModel camera_;
  Affine3d transform_;
  std::optional<Vec3d> focal_point_;
  std::optional<Position> look_at_;
  Position angle_position_;
};

}  // namespace

CameraModel parse_camera(ObjectReader& objects, const CameraModel& start) {
  return CameraReader(objects, start).parse();
}

}  // namespace wfrt::pov
