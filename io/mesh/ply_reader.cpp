// PLY, binary or text. Its header lists elements and their properties; those that mean nothing here are skipped.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

struct PlyType {
  std::string_view name, other_name;
  std::size_t size;
  double (*decode)(const char* bytes);
  float full;  // the value of a colour at its brightest
};

template <class T>
constexpr PlyType ply_type(std::string_view name, std::string_view other_name, float full) {
  const auto decode = [](const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<double>(value);
  };
  return {name, other_name, sizeof(T), decode, full};
}

constexpr PlyType ply_types[] = {
    ply_type<std::int8_t>("char", "int8", 127),    ply_type<std::uint8_t>("uchar", "uint8", 255),
    ply_type<std::int16_t>("short", "int16", 255), ply_type<std::uint16_t>("ushort", "uint16", 65535),
    ply_type<std::int32_t>("int", "int32", 255),   ply_type<std::uint32_t>("uint", "uint32", 255),
    ply_type<float>("float", "float32", 1),        ply_type<double>("double", "float64", 1)};

class PlyReader {
 public:
  PlyReader(MeshText& text, MeshAssembler& mesh) : text_(text), mesh_(mesh) {}

  void read(const std::filesystem::path& folder, ReadContext& context) {
    read_header(folder, context);
    for (const Element& element : elements_) {
      for (std::int64_t i = 0; i < element.count && !element.properties.empty(); ++i) read_item(element, i);
    }
  }

 private:
  enum Role { x, y, z, nx, ny, nz, u, v, red, green, blue, indices, corner_uvs, unused };

  struct Property {
    const PlyType* length_type = nullptr;  // of a list
    const PlyType* type = nullptr;
    Role role = unused;
  };

  struct Element {
    std::string name;
    std::int64_t count;
    std::vector<Property> properties;
    bool has[unused + 1] = {};
  };

  static Role role_of(std::string_view name) {
    constexpr std::pair<std::string_view, Role> roles[] = {{"x", x},
                                                           {"y", y},
                                                           {"z", z},
                                                           {"nx", nx},
                                                           {"ny", ny},
                                                           {"nz", nz},
                                                           {"u", u},
                                                           {"v", v},
                                                           {"s", u},
                                                           {"t", v},
                                                           {"texture_u", u},
                                                           {"texture_v", v},
                                                           {"red", red},
                                                           {"green", green},
                                                           {"blue", blue},
                                                           {"diffuse_red", red},
                                                           {"diffuse_green", green},
                                                           {"diffuse_blue", blue},
                                                           {"vertex_indices", indices},
                                                           {"vertex_index", indices},
                                                           {"texcoord", corner_uvs}};
    for (const auto& [known, role] : roles) {
      if (name == known) return role;
    }
    return unused;
  }

  const PlyType* type_named(std::string_view name) const {
    for (const PlyType& type : ply_types) {
      if (name == type.name || name == type.other_name) return &type;
    }
    text_.fail("expected a type, such as float or uchar");
  }

  void read_header(const std::filesystem::path& folder, ReadContext& context) {
    if (!text_.next_record() || text_.word() != "ply") text_.fail("a PLY file begins with 'ply'");
    while (text_.next_record()) {
      const std::string_view kind = text_.word();
      if (kind == "format") {
        const std::string_view format = text_.word();
        binary_ = format == "binary_little_endian" || format == "binary_big_endian";
        swapped_ = (format == "binary_big_endian") != (std::endian::native == std::endian::big);
        if (!binary_ && format != "ascii") text_.fail("expected ascii, binary_little_endian or binary_big_endian");
      } else if (kind == "element") {
        elements_.push_back({std::string(text_.word()), text_.integer("a count")});
      } else if (kind == "property") {
        read_property();
      } else if (kind == "comment" && mesh_.wants_colours() && text_.word() == "TextureFile") {
        const std::string name(text_.rest());
        const Place place = text_.place(text_.offset());
        const CourseImage image{find_beside(folder, name, place, context).value_or(name), place, CourseMapping::uv,
                                true};
        if (image_ != no_index) context.diagnostics.report({image.place, "a second texture in a PLY file"});
        image_ = mesh_.add_texture(with_pigment(mesh_.base(), image_pigment(image)));
      } else if (kind == "end_header") {
        body_ = text_.following_bytes();
        return;
      }
    }
    text_.fail("the file ends within its header");
  }

  void read_property() {
    if (elements_.empty()) text_.fail("a property comes before any element");
    const std::string_view first = text_.word();
    Property property;
    if (first == "list") property.length_type = type_named(text_.word());
    property.type = type_named(first == "list" ? text_.word() : first);
    property.role = role_of(text_.word());
    elements_.back().properties.push_back(property);
    elements_.back().has[property.role] = true;
  }

  [[noreturn]] void fail(const std::string& what) const {
    if (binary_) throw SceneError(text_.file(), what);
    text_.fail(what);
  }

  double read_value(const PlyType& type) {
    if (binary_ ? body_.size() < type.size : text_.at_end() && !text_.next_record())
      fail("the file ends before all that its header lists");
    if (!binary_) return type.full == 1 ? text_.number() : static_cast<double>(text_.integer("a whole number"));
    char bytes[8];
    std::memcpy(bytes, body_.data(), type.size);
    if (swapped_) std::reverse(bytes, bytes + min(type.size, sizeof bytes));
    body_.remove_prefix(type.size);
    return type.decode(bytes);
  }

  void read_item(const Element& element, std::int64_t number) {
    float values[unused + 1] = {};
    indices_.clear();
    uvs_.clear();
    for (const Property& property : element.properties) {
      if (property.length_type == nullptr) {
        const float scale = property.role >= red && property.role <= blue ? property.type->full : 1;
        values[property.role] = static_cast<float>(read_value(*property.type)) / scale;
        continue;
      }
      const double length = read_value(*property.length_type);
      for (std::int64_t i = 0; static_cast<double>(i) < length; ++i) {
        const double value = read_value(*property.type);
        if (property.role == indices) indices_.push_back(value);
        if (property.role == corner_uvs) uvs_.push_back(static_cast<float>(value));
      }
    }
    const Index colour = element.has[red] ? mesh_.add_colour({values[red], values[green], values[blue]}) : no_index;
    if (element.name == "vertex") {
      vertices_.push_back({mesh_.add_vertex({values[x], values[y], values[z]}),
                           mesh_.add_normal({values[nx], values[ny], values[nz]}),
                           element.has[u] ? mesh_.add_uv({values[u], values[v]}) : no_index, colour});
    } else if (element.name == "face") {
      add_face(number, colour);
    } else if (element.name == "tristrips") {
      fail("a strip of triangles is not supported");
    }
  }

  void add_face(std::int64_t number, Index colour) {
    corners_.clear();
    for (const double index : indices_) {
      if (!(index >= 0 && index < static_cast<double>(vertices_.size())))
        fail(fmt::format("face {} has the index {}, but {} vertices come before it", number, index, vertices_.size()));
      FaceCorner corner = vertices_[static_cast<std::size_t>(index)];
      if (!mesh_.is_usable(corner.vertex))
        fail(fmt::format("face {} uses vertex {}, which is not finite", number, index));
      if (const std::size_t at = 2 * corners_.size(); at + 1 < uvs_.size())
        corner.uv = mesh_.add_uv({uvs_[at], uvs_[at + 1]});
      if (corner.texture == no_index) corner.texture = colour;
      if (image_ != no_index && corner.uv != no_index) corner.texture = image_;
      corners_.push_back(corner);
    }
    if (corners_.size() < 3) fail(fmt::format("face {} has fewer than 3 vertices", number));
    mesh_.add_face(corners_);
  }

  MeshText& text_;
  MeshAssembler& mesh_;
  bool binary_ = false, swapped_ = false;
  std::string_view body_;  // what is left of a binary file
  std::vector<Element> elements_;
  Index image_ = no_index;
  std::vector<FaceCorner> vertices_, corners_;
  std::vector<double> indices_;  // of the present face
  std::vector<float> uvs_;
};

}  // namespace

void read_ply(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context) {
  PlyReader(text, mesh).read(folder, context);
}

}  // namespace wfrt
