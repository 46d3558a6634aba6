#include "core/surface.h"

#include "core/shapes/solid_normals.h"

namespace wfrt {
namespace {

WFRT_HD inline Vec2f weights_in_triangle(const SceneView& scene, Index triangle, Vec3d point) {
  const auto& vertices = scene.geometry.vertices;
  const Index3 corners = scene.geometry.triangles[triangle].vertices;
  const Vec3d a = widen(vertices[corners.x]), ab = widen(vertices[corners.y]) - a, ac = widen(vertices[corners.z]) - a;
  const Vec3d normal = cross(ab, ac), scaled = normal / dot(normal, normal);
  return {static_cast<float>(dot(cross(point - a, ac), scaled)), static_cast<float>(dot(cross(ab, point - a), scaled))};
}

WFRT_HD inline Vec2d uv_in_triangle(const SceneView& scene, Index triangle, Vec2f weights) {
  const auto& geometry = scene.geometry;
  const TriangleRun& run = geometry.triangle_runs[geometry.triangles[triangle].run];
  const Index3 corners = corners_of(scene, run, run.uvs, triangle);
  if (corners.x == no_index) return {};
  const Vec2f a = geometry.uvs[corners.x];
  const Vec2f uv = a + (geometry.uvs[corners.y] - a) * weights.x + (geometry.uvs[corners.z] - a) * weights.y;
  return {uv.x, uv.y};
}

WFRT_HD inline void find_simple_surface(const SceneView& scene, const Ray& ray, const Hit& hit,
                                        SurfaceDetail& surface) {
  const auto& geometry = scene.geometry;
  const Index index = index_of(hit.primitive);
  const Vec3f point = ray.origin + ray.direction * hit.t;
  Surface& found = surface;
  switch (kind_of(hit.primitive)) {
    case PrimitiveKind::triangle:
      found = facet_of(scene, index).surface(hit.u, hit.v);
      surface.triangle = index;
      surface.weights = {hit.u, hit.v};
      break;
    case PrimitiveKind::sphere: found = sphere_surface(geometry.spheres[index], point); break;
    case PrimitiveKind::rod: found = rod_surface(geometry.rods[index], point); break;
    default:
      found = plane_surface(geometry.planes[index], point);
      surface.group_point = exact_plane_point(geometry.planes[index], ray, hit.t);
      return;
  }
  surface.group_point = widen(surface.position);
}

WFRT_HD inline void leave_instance(const SceneView& scene, const Instance& instance, SurfaceDetail& surface) {
  // One step of refinement makes up for `from_group` being in single precision.
  surface.exact_point = widen(instance.from_group.point(surface.position));
  surface.exact_point +=
      widen(instance.from_group.vector(narrow(surface.group_point - instance.to_group.point(surface.exact_point))));
  surface.position = narrow(surface.exact_point);
  const Vec3d face = instance.to_group.transposed(widen(surface.face));
  surface.face = narrow(normalize(face));
  surface.normal = narrow(normalize(instance.to_group.transposed(widen(surface.normal))));
  const Vec3f magnitude = abs(surface.position) + abs(instance.from_group.offset);
  surface.error =
      static_cast<float>(surface.error / length(face)) + surface_rounding * dot(abs(surface.face), magnitude);

  const Skin& outer = scene.skins[instance.skin];
  surface.worn.light_group = outer.light_group;
  surface.inherits = surface.worn.texture == no_index;
  if (!surface.inherits) return;
  surface.worn.texture = outer.texture;
  surface.worn.texture_frame = outer.texture_frame;
  if (surface.worn.interior_texture == no_index) surface.worn.interior_texture = outer.interior_texture;
  surface.worn.flags |= outer.flags & (uv_mapped | needs_uv);
}

WFRT_HD inline Vec2d uv_of_surface(const SceneView& scene, const Hit& hit, const SurfaceDetail& surface) {
  if (surface.triangle != no_index) return uv_in_triangle(scene, surface.triangle, surface.weights);
  if (surface.solid != no_index) {
    const Solid& solid = scene.geometry.solids[surface.solid];
    if (has_own_uv(solid.shape.kind)) {
      return shape_uv(scene, solid.shape, solid.to_shape.point(surface.group_point),
                      std::bit_cast<std::uint32_t>(hit.v));
    }
  }
  return {surface.exact_point.x + scene.settings.origin.x, surface.exact_point.y + scene.settings.origin.y};
}

// Collects the layers of a surface's textures.
struct LayerCollector {
  const SceneView& scene;
  const SurfaceDetail& surface;
  Vec3f direction, normal;
  bool bumps;
  LayerSample* layers;
  int count = 0;

  WFRT_HD void add_plain(const Rgbft& colour, Index finish, float share) {
    if (count < max_layer_samples) layers[count++] = {colour, normal, finish, share, true};
  }

  // `frame` starts from the group's space, or else from the scene's.
  WFRT_HD void add(Index texture, Index frame, bool from_group, float share) {
    const Texture& record = scene.texturing.textures[texture];
    if (record.plain()) return add_plain(record.colour, record.finish, share);
    if (count + record.most_layers > max_layer_samples) return;
    TextureSite site{frame == no_index ? Affine3d{} : scene.frames[frame],
                     surface.exact_point,
                     normal,
                     direction,
                     surface.uv,
                     (surface.worn.flags & uv_mapped) != 0};
    if (from_group && surface.instance != no_index)
      site.to_texture = scene.geometry.instances[surface.instance].to_group.then(site.to_texture);
    const int end = count + sample_texture(scene, texture, site, bumps, layers + count);
    for (; count < end; ++count) layers[count].share *= share;
  }

  WFRT_HD void add_own(float share) { add(surface.worn.texture, surface.worn.texture_frame, !surface.inherits, share); }
  WFRT_HD void add_part(Index texture, float share) { add(texture, surface.worn.part_frame, true, share); }

  WFRT_HD bool add_corners() {
    const Index3 corners = corner_textures(scene, surface.triangle);
    if (corners.x == no_index) return false;
    const Vec3f shares{1 - surface.weights.x - surface.weights.y, surface.weights.x, surface.weights.y};
    const auto& textures = scene.texturing.textures;
    const Texture &a = textures[corners.x], &b = textures[corners.y], &c = textures[corners.z];
    if (corners.x == corners.y && corners.x == corners.z) {
      add_part(corners.x, 1);
    } else if (mix_as_colours(scene, corners)) {
      add_plain(a.colour + (b.colour - a.colour) * shares.y + (c.colour - a.colour) * shares.z, a.finish, 1);
    } else {
      for (int i = 0; i < 3; ++i) add_part(corners[i], shares[i]);
    }
    return true;
  }

  WFRT_HD bool add_components(const Solid& solid) {
    TextureShare shares[max_texture_shares];
    const int found = shape_textures(scene, solid.shape, solid.to_shape.point(surface.group_point), shares);
    for (int i = 0; i < found; ++i)
      shares[i].texture == no_index ? add_own(shares[i].share) : add_part(shares[i].texture, shares[i].share);
    return found > 0;
  }

  // The mean of the textured solids that hold the point, from the nearest intersection above that has any.
  WFRT_HD bool add_cutaway(const Solid& cutter) {
    const auto& nodes = scene.geometry.csg_nodes;
    Index skins[max_texture_shares];
    int found = 0;
    for (Index at = nodes[cutter.node].parent; at != no_index && found == 0; at = nodes[at].parent) {
      if (nodes[at].op != CsgOp::intersection) continue;
      for (Index leaf = at + 1; leaf < nodes[at].end && found < max_texture_shares; ++leaf) {
        if (nodes[leaf].op != CsgOp::leaf || nodes[leaf].inverted) continue;
        const Index skin = scene.geometry.solids[nodes[leaf].solid].skin;
        const bool textured =
            (scene.skins[skin].flags & cutaway_textures) == 0 && scene.skins[skin].texture != no_index;
        if (textured && node_contains(scene, leaf, surface.group_point)) skins[found++] = skin;
      }
    }
    for (int i = 0; i < found; ++i)
      add(scene.skins[skins[i]].texture, scene.skins[skins[i]].texture_frame, true, 1.0F / static_cast<float>(found));
    return found > 0;
  }
};

}  // namespace

WFRT_OUTLINE void find_solid_surface(const SceneView& scene, const Ray& ray, const Hit& hit, SurfaceDetail& surface) {
  surface.solid = index_of(hit.primitive);
  const Solid& solid = scene.geometry.solids[surface.solid];
  const auto part = std::bit_cast<std::uint32_t>(hit.v);
  surface.group_point = widen(ray.origin) + widen(ray.direction) * (static_cast<double>(hit.t) + hit.u);
  const Vec3d local = solid.to_shape.point(surface.group_point);
  ShapeNormals normals;
  if (solid.shape.kind == ShapeKind::mesh) {
    surface.triangle = part;
    surface.weights = weights_in_triangle(scene, part, local);
    const Surface flat = facet_of(scene, part).surface(surface.weights.x, surface.weights.y);
    normals = {widen(flat.normal), widen(flat.face)};
  } else {
    normals = solid_normals(scene, solid, local, part);
  }
  const Vec3d face = solid.to_shape.transposed(normals.face);
  surface.position = narrow(surface.group_point);
  surface.face = narrow(normalize(face));
  surface.normal =
      normals.shading == normals.face ? surface.face : narrow(normalize(solid.to_shape.transposed(normals.shading)));
  // At a singular point, such as a cone's tip, any normal will do.
  if (!(dot(surface.face, surface.face) > 0.5F)) surface.face = -normalize(ray.direction);
  if (!(dot(surface.normal, surface.normal) > 0.5F)) surface.normal = surface.face;
  surface.error = surface_rounding * dot(abs(surface.face), abs(surface.position));
  if (normals.uncertainty > 0 && dot(face, face) > 0)
    surface.error += static_cast<float>(normals.uncertainty * length(normals.face) / length(face));
}

WFRT_OUTLINE void find_surface(const SceneView& scene, const Ray& ray, const Hit& hit, SurfaceDetail& surface) {
  surface.triangle = surface.solid = no_index;
  surface.instance = hit.instance;
  surface.inherits = false;
  const Ray local = hit.instance == no_index ? ray : ray_in_group(scene.geometry.instances[hit.instance], ray);
  if (kind_of(hit.primitive) == PrimitiveKind::solid)
    find_solid_surface(scene, local, hit, surface);
  else
    find_simple_surface(scene, local, hit, surface);
  surface.worn = scene.skins[skin_of(scene, hit.primitive)];
  surface.exact_point = surface.group_point;
  if (hit.instance != no_index) leave_instance(scene, scene.geometry.instances[hit.instance], surface);
  if ((surface.worn.flags & needs_uv) != 0) surface.uv = uv_of_surface(scene, hit, surface);
}

WFRT_OUTLINE int sample_surface(const SceneView& scene, const SurfaceDetail& surface, Vec3f direction, bool bumps,
                                LayerSample* layers) {
  const bool from_behind = dot(surface.normal, direction) > 0;
  LayerCollector collector{scene, surface, direction, from_behind ? -surface.normal : surface.normal, bumps, layers};
  const Skin& skin = surface.worn;
  if (from_behind && skin.interior_texture != no_index) {
    collector.add(skin.interior_texture, skin.texture_frame, !surface.inherits, 1);
    return collector.count;
  }
  if (surface.triangle != no_index && collector.add_corners()) return collector.count;
  if (surface.solid != no_index) {
    const Solid& solid = scene.geometry.solids[surface.solid];
    if (solid.shape.kind == ShapeKind::blob && collector.add_components(solid)) return collector.count;
    if ((skin.flags & cutaway_textures) != 0 && solid.node != no_index && collector.add_cutaway(solid))
      return collector.count;
  }
  collector.add_own(1);
  return collector.count;
}

}  // namespace wfrt
