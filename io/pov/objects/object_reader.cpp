#include "io/pov/objects/object_reader.h"

#include "io/pov/objects/material_statements.h"

namespace wfrt::pov {
namespace {

bool starts_compound(Keyword word) {
  return word == Keyword::union_ || word == Keyword::composite || word == Keyword::merge ||
         word == Keyword::intersection || word == Keyword::difference || word == Keyword::light_group;
}

std::vector<Object> parse_objects(ObjectReader& reader) {
  std::vector<Object> objects;
  while (reader.at_object()) objects.push_back(reader.object());
  return objects;
}

Object parse_compound(ObjectReader& reader, Keyword kind) {
  Parser& parser = reader.parser;
  const Block block = parser.open(kind);
  std::vector<Object> parts = parse_objects(reader);
  if (kind == Keyword::difference) {
    for (std::size_t i = 1; i < parts.size(); ++i) parts[i].inverted = !parts[i].inverted;
  }
  Object object{SharedCompound{}};
  LightGrouping grouping = kind == Keyword::light_group ? LightGrouping::alone : LightGrouping::none;
  while (!parser.close(block)) {
    if (kind == Keyword::light_group && parser.accept(Keyword::global_lights)) {
      grouping = parser.optional_boolean() ? LightGrouping::with_global_lights : LightGrouping::alone;
    } else if (!reader.accept_modifier(object)) {
      parser.unexpected(block);
    }
  }
  const bool cuts = kind == Keyword::intersection || kind == Keyword::difference;
  object.body = make_compound(cuts                     ? Combination::intersection
                              : kind == Keyword::merge ? Combination::merge
                                                       : Combination::union_,
                              std::move(parts), grouping);
  return object;
}

// `clipped_by` or `bounded_by`. Each may name the other in place of objects.
void parse_clip_or_bound(ObjectReader& reader, Object& object, Keyword kind) {
  Parser& parser = reader.parser;
  const Block block = parser.open(kind);
  const bool clips = kind == Keyword::clipped_by;
  ClipAndBound clip_and_bound = object.clip_and_bound ? *object.clip_and_bound : ClipAndBound{};
  std::optional<Object>&own = clips ? clip_and_bound.clip : clip_and_bound.bound,
  &other = clips ? clip_and_bound.bound : clip_and_bound.clip;
  std::vector<Object> parts;
  if (parser.accept(clips ? Keyword::bounded_by : Keyword::clipped_by)) {
    if (other) parts.push_back(*other);
  } else {
    parts = reader.regions();
  }
  parser.expect_close(block);
  if (parts.empty()) return;
  if (own) parts.push_back(*own);
  own = bare_compound(Combination::intersection, std::move(parts));
  object.clip_and_bound = std::make_shared<const ClipAndBound>(std::move(clip_and_bound));
}

template <class Bits>
void set_bit(Bits& bits, std::uint32_t bit, bool on) {
  bits = static_cast<Bits>(on ? bits | bit : bits & ~bit);
}

void parse_object_photons(Parser& parser, Object& object) {
  const Block block = parser.open(Keyword::photons);
  while (!parser.close(block)) {
    if (parser.accept(Keyword::target)) {
      object.photon_spacing = max(static_cast<float>(parser.optional_number().value_or(1)), 0.0F);
    } else if (parser.accept(Keyword::collect)) {
      set_bit(object.flags, ignores_photons, !parser.optional_boolean());
    } else if (parser.accept(Keyword::pass_through)) {
      set_bit(object.flags, passes_photons, parser.optional_boolean());
    } else if (!accept_photon_switch(parser, object.flags)) {
      parser.unexpected(block);
    }
  }
}

// Between the space of the object's parent, in which interiors are written, and its body's.
SharedInterior placed_interior(const Object& object) { return transformed(object.interior, object.transform); }
void set_interior(Object& object, const SharedInterior& placed) {
  object.interior = transformed(placed, object.transform.inverse());
}

// Returns false, having taken nothing, for another keyword.
bool accept_flag(Parser& parser, Object& object) {
  const auto hides = [&](Keyword word, RayKind kind) {
    const bool found = parser.accept(word);
    if (found) set_bit(object.hidden_from, kind, parser.optional_boolean());
    return found;
  };
  const auto sets = [&](Keyword word, MaterialFlag flag) {
    const bool found = parser.accept(word);
    if (found) set_bit(object.flags, flag, parser.optional_boolean());
    return found;
  };
  if (parser.accept(Keyword::inverse)) {
    object.inverted = !object.inverted;
  } else if (parser.accept(Keyword::hollow)) {
    object.hollow = parser.optional_boolean();
  } else if (parser.accept(Keyword::split_union)) {
    parser.optional_boolean();
  } else {
    return hides(Keyword::no_shadow, shadow_ray) || hides(Keyword::no_image, direct_ray) ||
           hides(Keyword::no_reflection, reflected_ray) || hides(Keyword::no_radiosity, gathering_ray) ||
           sets(Keyword::double_illuminate, double_illuminate) || sets(Keyword::uv_mapping, uv_mapped) ||
           sets(Keyword::cutaway_textures, cutaway_textures);
  }
  return true;
}

void parse_texture_modifier(ObjectReader& reader, Object& object) {
  TextureBinding& binding = object.binding;
  // CPE 473's textures are always in the body's own space.
  if (reader.cpe473) {
    reader.textures.accept_modifier(binding.texture);
    return;
  }
  // A plain colour takes no transforms until a pattern replaces it, which then inherits them.
  const bool waiting = binding.texture && is_uniform(binding.texture) && !reader.parser.at(Keyword::texture) &&
                       (object.flags & uv_mapped) == 0;
  TextureModel texture = object.placed_texture(binding);
  reader.textures.accept_modifier(texture, waiting ? binding.placement(object.transform) : Affine3d{});
  binding = waiting && is_uniform(texture) ? TextureBinding{std::move(texture), binding.earlier}
                                           : object.bind(std::move(texture));
}

Object parse_body(ObjectReader& reader, Keyword kind, const Block& block) {
  if (kind == Keyword::bicubic_patch) return Object{make_mesh(parse_bicubic_patch(reader.parser))};
  if (kind == Keyword::text) return Object{parse_text(reader.parser, reader.files)};
  if (kind != Keyword::object) return Object{parse_shape(reader.parser, kind, {reader.textures, reader.files})};
  if (reader.parser.at_end()) reader.parser.unexpected(block);
  return reader.object();
}

}  // namespace

bool ObjectReader::at_object() {
  const Keyword word = parser.keyword();
  switch (word) {
    case Keyword::none: return parser.declared_kind() == Keyword::object;
    case Keyword::object:
    case Keyword::triangle:
    case Keyword::smooth_triangle:
    case Keyword::mesh:
    case Keyword::mesh2:
    case Keyword::bicubic_patch:
    case Keyword::text:
    case Keyword::light_source: return true;
    default: return starts_shape(word) || starts_compound(word);
  }
}

Object ObjectReader::object() {
  const Parser::Nesting nesting(parser);
  if (!at_object()) parser.unexpected("an object");
  if (parser.keyword() == Keyword::none) return *parser.accept_declared<Object>(Keyword::object);
  const Keyword kind = parser.next().keyword;
  if (kind == Keyword::triangle || kind == Keyword::smooth_triangle) return parse_triangle(*this, kind);
  if (kind == Keyword::mesh) return parse_mesh(*this);
  if (kind == Keyword::mesh2) return parse_mesh2(*this);
  if (kind == Keyword::light_source) return parse_light(*this);
  if (starts_compound(kind)) return parse_compound(*this, kind);

  const Block block = parser.open(kind);
  // POV-Ray lets any shape's block copy a declared object.
  Object result = parser.declared_kind() == Keyword::object ? object() : parse_body(*this, kind, block);
  const TextureModel before = cpe473 ? result.binding.texture : nullptr;
  modifiers(result, block);
  if (cpe473 && result.binding.texture != before) map_cpe473_images(result);
  return result;
}

std::vector<Object> ObjectReader::regions() {
  std::vector<Object> objects = parse_objects(*this);
  while (const auto map = accept_transform({})) {
    for (Object& object : objects) object.apply(*map);
  }
  return objects;
}

void ObjectReader::modifiers(Object& object, const Block& block) {
  while (!parser.close(block)) {
    if (!accept_modifier(object)) parser.unexpected(block);
  }
}

std::optional<Affine3d> ObjectReader::accept_transform(const Affine3d& so_far) {
  const Position position = parser.position();
  const auto map = parser.accept_transform();
  if (!map) return map;
  const Affine3d whole = so_far.then(*map);
  if (!std::isnormal(whole.determinant()) || !std::isfinite(dot(whole.offset, whole.offset))) {
    parser.fail(position, "this transform makes the object too large, too small or flat");
  }
  return map;
}

bool ObjectReader::accept_modifier(Object& object) {
  const Keyword word = parser.keyword();
  if (word == Keyword::texture || word == Keyword::pigment || word == Keyword::normal || word == Keyword::finish) {
    parse_texture_modifier(*this, object);
  } else if (const auto map = accept_transform(object.transform)) {
    object.apply(*map);
  } else if (parser.accept(Keyword::interior_texture)) {
    object.interior_binding = object.bind(textures.texture(object.placed_texture(object.interior_binding)));
  } else if (parser.accept(Keyword::interior)) {
    set_interior(object, parse_interior(parser, textures, placed_interior(object)));
  } else if (parser.accept(Keyword::material)) {
    MaterialModel material = parse_material(parser, textures,
                                            {object.placed_texture(object.binding),
                                             object.placed_texture(object.interior_binding), placed_interior(object)});
    object.set_texture(std::move(material.texture));
    object.interior_binding = object.bind(std::move(material.interior_texture));
    set_interior(object, material.interior);
  } else if (word == Keyword::clipped_by || word == Keyword::bounded_by) {
    parser.next();
    parse_clip_or_bound(*this, object, word);
  } else if (parser.accept(Keyword::photons)) {
    parse_object_photons(parser, object);
  } else if (parser.accept(Keyword::radiosity)) {
    parser.skip_block("radiosity");  // only tunes POV-Ray's sampling
  } else if (parser.at_colour()) {
    parser.warn(parser.position(), "this colour is ignored, as in POV-Ray; it belongs in a pigment");
    parser.colour();
  } else {
    return accept_flag(parser, object) || parse_shape_modifier(parser, std::get_if<ShapeModel>(&object.body));
  }
  return true;
}

void map_cpe473_images(Object& object) {
  TextureModel& texture = object.binding.texture;
  if (!texture || is_uniform(texture)) return;
  if (const Mesh* mesh = object.mesh()) {
    texture = mesh->face_uvs.empty() ? with_cpe473_mapping(texture, TextureMapping::spherical, mesh_centre(*mesh))
                                     : with_cpe473_mapping(texture, TextureMapping::uv);
    return;
  }
  const Bounds3d box = extent_of(Object{object.body}).surface;
  texture = with_cpe473_mapping(texture, TextureMapping::spherical, box.finite() ? box.centre() : Vec3d{});
}

}  // namespace wfrt::pov
