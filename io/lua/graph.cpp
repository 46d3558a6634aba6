#include "io/lua/graph.h"

#include <map>
#include <set>
#include <tuple>

namespace wfrt {
namespace {

class GraphWalk {
 public:
  GraphWalk(TransformOrder order, const SourceLocation& where) : order_(order), where_(where) {}

  std::optional<Object> visit(const LuaNode& node, const LuaMaterial* material, const ImageTexture* image) {
    if (node.material != nullptr) material = node.material;
    if (node.material != nullptr || node.image != nullptr) image = node.image;
    if (node.children.empty()) return placed(node, shape_of(node, material, image));

    const std::tuple key{&node, material, image};
    if (const auto known = groups_.find(key); known != groups_.end()) return known->second;
    if (!path_.insert(&node).second) throw SceneError(where_, "the node '" + node.name + "' is its own descendant");
    if (path_.size() > deepest)
      throw SceneError(where_, "nodes are nested more than " + std::to_string(deepest) + " deep");
    std::vector<Object> parts;
    if (auto own = shape_of(node, material, image)) parts.push_back(std::move(*own));
    for (const LuaNode* child : node.children) {
      if (auto part = visit(*child, material, image)) parts.push_back(std::move(*part));
    }
    path_.erase(&node);
    if (parts.empty()) return groups_[key];
    return groups_[key] = placed(
               node, parts.size() == 1 ? parts[0] : Object{make_compound(Combination::union_, std::move(parts))});
  }

 private:
  static constexpr std::size_t deepest = 1000;

  std::optional<Object> placed(const LuaNode& node, std::optional<Object> object) const {
    if (object)
      object->apply(order_ == TransformOrder::first_call_first ? node.first_call_first : node.last_call_first);
    return object;
  }

  std::optional<Object> shape_of(const LuaNode& node, const LuaMaterial* material, const ImageTexture* image) {
    if (!node.body) return std::nullopt;
    if (material == nullptr) material = &default_material_;
    Object object{*node.body};
    const bool has_uv = object.mesh() != nullptr && !object.mesh()->face_uvs.empty();
    TextureModel& texture = textures_[{material, image, has_uv}];
    if (!texture) texture = texture_of(*material, image, has_uv ? TextureMapping::uv : TextureMapping::spherical);
    object.set_texture(has_uv ? texture : transformed(texture, translation(node.centre)));
    object.apply(translation(node.origin));
    if (material->transparency > 0)
      object.interior = std::make_shared<InteriorModel>(InteriorModel{{.ior = material->ior}});
    return object;
  }

  static TextureModel texture_of(const LuaMaterial& material, const ImageTexture* image, TextureMapping mapping) {
    const auto mapped = [mapping](ImageTexture picture) {
      picture.mapping = mapping;
      return picture;
    };
    if (image == nullptr && material.image) image = &*material.image;
    const PigmentModel pigment = image != nullptr ? image_pigment(mapped(*image), 0, material.transparency)
                                                  : PigmentModel{{material.diffuse, 0, material.transparency}};
    const Finish finish{.ambient = white(),
                        .diffuse = 1,
                        .gathered_diffuse = 1,
                        .phong = material.specular == Rgb{} ? 0.0F : 1.0F,
                        .phong_size = material.shininess,
                        .highlight_tint = material.specular,
                        .reflection_min = Rgb::all(material.reflection),
                        .reflection_max = Rgb::all(material.reflection)};
    return make_texture(pigment, finish, material.bumps ? image_bumps(mapped(*material.bumps)) : NormalModel{});
  }

  TransformOrder order_;
  const SourceLocation& where_;
  LuaMaterial default_material_;
  std::set<const LuaNode*> path_;
  std::map<std::tuple<const LuaNode*, const LuaMaterial*, const ImageTexture*>, std::optional<Object>> groups_;
  std::map<std::tuple<const LuaMaterial*, const ImageTexture*, bool>, TextureModel> textures_;
};

}  // namespace

void LuaMaterial::set_optics(std::span<const double> numbers) {
  if (numbers.empty()) return;
  const double a = numbers[0];
  double r = a, t = 0, index = ior;
  if (numbers.size() == 1) {
    if (a > 1) std::tie(r, t, index) = std::tuple(0, 1, a);
  } else if (const double b = numbers[1]; numbers.size() == 2) {
    std::tie(t, index) = b <= 1 ? std::pair(b, index) : std::pair(1 - a, b);
  } else {
    const double c = numbers[2];
    std::tie(t, index) = b >= 1 && c <= 1 ? std::pair(c, b) : std::pair(b, c);
  }
  reflection = static_cast<float>(clamp(r, 0.0, 1.0));
  transparency = static_cast<float>(clamp(t, 0.0, 1.0));
  ior = static_cast<float>(max(index, 1.0));
}

std::optional<Object> graph_to_object(const LuaNode& root, TransformOrder order, const SourceLocation& where) {
  return GraphWalk(order, where).visit(root, nullptr, nullptr);
}

}  // namespace wfrt
