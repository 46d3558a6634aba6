// PLY, binary or text. Its header lists elements and their properties; those that mean nothing here are skipped, with a
// warning.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "io/mesh/formats.h"
#include "io/mesh/uv_image.h"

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
    // Some writers end a binary file with a line feed, or pad it.
    if (binary_ && body_.find_first_not_of(std::string_view("\0\r\n ", 4)) != std::string_view::npos)
      text_.warn(fmt::format("the {} bytes after all that the header lists are ignored", body_.size()));
    if (!binary_ && (!text_.at_end() || text_.next_record())) text_.fail("the file holds more than its header lists");
  }

 private:
  enum Role { x, y, z, nx, ny, nz, u, v, red, green, blue, alpha, indices, corner_uvs, image_number, unused };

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

  // A face's own normal only repeats what its corners say.
  static Role role_of(std::string_view element, std::string_view name, bool is_list) {
    using Name = std::pair<std::string_view, Role>;
    const auto find = [&](std::initializer_list<Name> names) {
      const auto* const found =
          std::find_if(names.begin(), names.end(), [&](const Name& one) { return one.first == name; });
      return found != names.end() ? found->second : unused;
    };
    if (element != "vertex" && element != "face") return unused;
    if (is_list)
      return element == "face"
                 ? find({{"vertex_indices", indices}, {"vertex_index", indices}, {"texcoord", corner_uvs}})
                 : unused;
    const Role own = element == "face" ? find({{"texnumber", image_number}})
                                       : find({{"x", x},
                                               {"y", y},
                                               {"z", z},
                                               {"u", u},
                                               {"v", v},
                                               {"s", u},
                                               {"t", v},
                                               {"texture_u", u},
                                               {"texture_v", v},
                                               {"texture_s", u},
                                               {"texture_t", v}});
    const Role normal =
        find({{"nx", nx}, {"ny", ny}, {"nz", nz}, {"normal_x", nx}, {"normal_y", ny}, {"normal_z", nz}});
    const Role colour = find({{"red", red},
                              {"green", green},
                              {"blue", blue},
                              {"alpha", alpha},
                              {"r", red},
                              {"g", green},
                              {"b", blue},
                              {"diffuse_red", red},
                              {"diffuse_green", green},
                              {"diffuse_blue", blue}});
    return std::min({own, normal, colour});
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
        read_element();
      } else if (kind == "property") {
        read_property();
      } else if (kind == "comment" || kind == "obj_info") {
        if (mesh_.wants_colours() && text_.keyword() == "texturefile") read_image_name(folder, context);
      } else if (kind == "end_header") {
        return end_header();
      } else {
        text_.skip_statement();
      }
    }
    text_.fail("the file ends within its header");
  }

  void read_element() {
    const Element& element = elements_.emplace_back(Element{text_.keyword(), text_.integer("a count")});
    if (element.count < 0) text_.fail("a count cannot be negative");
    if (element.count == 0 || element.name == "vertex" || element.name == "face") return;
    if (element.name == "tristrips") text_.fail("a strip of triangles is not supported");
    text_.warn("the element '" + element.name.substr(0, 30) + "' is ignored");
  }

  void read_property() {
    if (elements_.empty()) text_.fail("a property comes before any element");
    Element& element = elements_.back();
    const std::string_view first = text_.word();
    Property property;
    if (first == "list") property.length_type = type_named(text_.word());
    property.type = type_named(first == "list" ? text_.word() : first);
    const std::string name = text_.keyword();
    property.role = role_of(element.name, name, first == "list");
    if (element.has[property.role]) property.role = unused;
    if (property.role == unused && (element.name == "vertex" || element.name == "face"))
      ignored_ += (ignored_.empty() ? "" : ", ") + name;
    element.properties.push_back(property);
    element.has[property.role] = true;
  }

  void read_image_name(const std::filesystem::path& folder, ReadContext& context) {
    const std::string name(unquoted(text_.rest()));
    const auto image = find_uv_image(folder, name, text_.source_location(text_.offset()), context);
    images_.push_back(image ? mesh_.add_texture(with_pigment(mesh_.base(), image_pigment(*image))) : no_index);
  }

  void end_header() {
    if (!ignored_.empty()) text_.warn("these properties are ignored: " + ignored_.substr(0, 200));
    for (const Element& element : elements_) {
      const bool* const has = element.has;
      if (element.count == 0) continue;
      if (element.name == "vertex" && !(has[x] && has[y])) text_.fail("a vertex needs the properties x, y and z");
      if (element.name == "face" && !has[indices]) text_.fail("a face needs the list vertex_indices");
      const auto is_partial = [has](Role first, Role last) {
        return std::count(has + first, has + last + 1, has[first]) <= last - first;
      };
      if (is_partial(x, z) || is_partial(nx, nz) || is_partial(u, v) || is_partial(red, blue))
        text_.warn("a " + element.name + " lacks a part of its position, normal, uv or colour, which is taken as 0");
    }
    const auto lists_faces = [](const Element& element) { return element.name == "face" && element.count > 0; };
    only_points_ = mesh_.takes_points() && std::none_of(elements_.begin(), elements_.end(), lists_faces);
    body_ = text_.following_bytes();
    if (binary_) text_.leave_lines();
  }

  double read_value(const PlyType& type) {
    if (binary_ ? body_.size() < type.size : text_.at_end() && !text_.next_record())
      text_.fail("the file ends before all that its header lists");
    if (!binary_) return type.full == 1 ? text_.number() : static_cast<double>(text_.integer("a whole number"));
    char bytes[8];
    std::memcpy(bytes, body_.data(), type.size);
    if (swapped_) std::reverse(bytes, bytes + min(type.size, sizeof bytes));
    body_.remove_prefix(type.size);
    return type.decode(bytes);
  }

  void read_item(const Element& element, std::int64_t number) {
    double values[unused + 1] = {};
    indices_.clear();
    uvs_.clear();
    for (const Property& property : element.properties) {
      if (property.length_type == nullptr) {
        const float scale = property.role >= red && property.role <= alpha ? property.type->full : 1;
        values[property.role] = read_value(*property.type) / scale;
        continue;
      }
      const double length = read_value(*property.length_type);
      for (std::int64_t i = 0; static_cast<double>(i) < length; ++i) {
        const double value = read_value(*property.type);
        if (property.role == indices) indices_.push_back(value);
        if (property.role == corner_uvs) uvs_.push_back(value);
      }
    }
    if (element.has[alpha] && values[alpha] < 1 && mesh_.wants_colours()) text_.warn("alpha is ignored");
    const auto rgb = element.has[red] ? std::optional(Vec3d{values[red], values[green], values[blue]}) : std::nullopt;
    if (element.name == "vertex" && only_points_) return mesh_.add_point({values[x], values[y], values[z]}, rgb);
    const Index colour = rgb ? mesh_.add_colour(*rgb) : no_index;
    if (element.name == "vertex") {
      vertices_.push_back(
          {.vertex = mesh_.add_vertex({values[x], values[y], values[z]}),
           .normal = element.has[nx] ? mesh_.add_normal({values[nx], values[ny], values[nz]}) : no_index,
           .uv = element.has[u] ? mesh_.add_uv({values[u], values[v]}) : no_index,
           .texture = colour});
    } else if (element.name == "face") {
      add_face(number, colour, image_of(values[image_number]));
    }
  }

  static bool is_index(double value, std::size_t count) {
    return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
  }

  // A negative number is a face without an image.
  Index image_of(double number) {
    if (is_index(number, images_.size())) return images_[static_cast<std::size_t>(number)];
    if (number > 0 && mesh_.wants_colours()) text_.warn("a texnumber without a TextureFile is ignored");
    return no_index;
  }

  void add_face(std::int64_t number, Index colour, Index image) {
    const bool own_uvs = uvs_.size() == 2 * indices_.size();
    if (!own_uvs && !uvs_.empty()) text_.warn("a texcoord list that has not two numbers for each corner is ignored");
    corners_.clear();
    for (const double index : indices_) {
      if (!is_index(index, vertices_.size()))
        text_.fail(
            fmt::format("face {} has the index {}, but {} vertices come before it", number, index, vertices_.size()));
      FaceCorner corner = vertices_[static_cast<std::size_t>(index)];
      if (!mesh_.is_usable(corner.vertex))
        text_.fail(fmt::format("face {} uses vertex {}, which is not finite", number, index));
      if (const std::size_t at = 2 * corners_.size(); own_uvs) corner.uv = mesh_.add_uv({uvs_[at], uvs_[at + 1]});
      if (image != no_index && corner.uv == no_index) text_.warn("a face without uv does not show the TextureFile");
      const Index picture = corner.uv != no_index ? image : no_index;
      const Index choices[] = {picture, corner.texture, colour, no_index};
      if (std::count(choices, choices + 3, no_index) < 2)
        text_.warn("of a TextureFile, the vertices' colours and the face's, only the first that a face has shows");
      corner.texture = *std::find_if(choices, choices + 3, [](Index choice) { return choice != no_index; });
      corners_.push_back(corner);
    }
    mesh_.add_face(corners_);
  }

  MeshText& text_;
  MeshAssembler& mesh_;
  bool binary_ = false, swapped_ = false, only_points_ = false;
  std::string_view body_;  // what is left of a binary file
  std::vector<Element> elements_;
  std::string ignored_;  // the names of properties
  std::vector<Index> images_;
  std::vector<FaceCorner> vertices_, corners_;
  std::vector<double> indices_, uvs_;  // of the present face
};

}  // namespace

void read_ply(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context) {
  PlyReader(text, mesh).read(folder, context);
}

}  // namespace wfrt
