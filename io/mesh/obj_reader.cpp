// Wavefront OBJ files. They and their materials are read here because tinyobjloader takes a malformed or infinite
// number for 0 without a word, and gives no line for a bad index.
#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "io/mesh/formats.h"
#include "io/mesh/mtl_reader.h"

namespace wfrt {
namespace {

bool has_obj_faces(MeshText& text) {
  if (text.bytes().rfind("\nf ") != std::string_view::npos) return true;  // which spares most files the search below
  bool found = false;
  while (!found && text.next_record()) {
    const std::string kind = text.keyword();
    found = kind == "f" || kind == "surf";
  }
  text.rewind();
  return found;
}

// After a vertex's position comes a weight, which only curves use, or a colour.
std::optional<Vec3d> read_obj_colour(MeshText& text) {
  if (text.at_end()) return std::nullopt;
  const double red = text.number();
  if (text.at_end()) return std::nullopt;
  const Vec3d colour{red, text.number(), text.number()};
  text.end_record();
  return colour;
}

void read_obj_points(MeshText& text, MeshAssembler& mesh) {
  while (text.next_record()) {
    const std::string kind = text.keyword();
    if (kind == "v") {
      const Vec3d position = text.triple();
      mesh.add_point(position, read_obj_colour(text));
    } else if (kind != "p" && kind != "vn" && kind != "vt" && kind != "o" && kind != "g") {
      text.skip_statement();
    }
  }
}

class ObjReader {
 public:
  ObjReader(MeshText& text, std::filesystem::path folder, MeshAssembler& mesh, ReadContext& context)
      : text_(text), folder_(std::move(folder)), mesh_(mesh), context_(context) {}

  void read() {
    while (text_.next_record()) {
      const std::string kind = text_.keyword();
      if (kind == "v") {
        read_vertex();
      } else if (kind == "f") {
        read_face();
      } else if (kind == "vn") {
        normals_.push_back(mesh_.add_normal(text_.triple()));
        text_.end_record();
      } else if (kind == "vt") {
        uvs_.push_back(mesh_.add_uv({text_.number(), text_.at_end() ? 0 : text_.number()}));
      } else if (kind == "mtllib") {
        if (mesh_.wants_colours()) read_libraries();
      } else if (kind == "usemtl") {
        if (mesh_.wants_colours()) use_material(std::string(text_.rest()));
      } else if (kind == "s") {
        const std::string group = text_.keyword();
        smoothing_ = group != "off" && group != "0" && !group.empty();
      } else if (kind == "l" || kind == "p" || kind == "curv") {
        text_.warn("lines, curves and points have no surface, and are skipped");
      } else if (kind == "surf") {
        if (!std::exchange(has_surfaces_, true)) context_.diagnostics.report({here(), "a free-form surface"});
      } else if (kind != "o" && kind != "g") {
        text_.skip_statement();
      }
    }
  }

 private:
  struct Library {
    std::filesystem::path path;
    std::unique_ptr<MaterialLibrary> materials;
  };

  SourceLocation here() const { return text_.source_location(text_.offset()); }

  void read_vertex() {
    const std::size_t offset = text_.offset();
    const Index vertex = mesh_.add_vertex(text_.triple());
    if (!mesh_.is_usable(vertex)) unusable_.emplace(vertex, offset);
    const std::optional<Vec3d> colour = read_obj_colour(text_);
    if (!colour) return;
    colours_.resize(vertex, no_index);
    colours_.push_back(mesh_.add_colour(*colour));
  }

  // Indices count from 1, or back from the latest.
  Index read_index(std::size_t count, const char* kind) {
    const std::int64_t written = text_.integer("an index"), size = count;
    if (written == 0 || written > size || written < -size)
      text_.fail(
          fmt::format("{} index {} is out of range: {} come before this line, counted from 1", kind, written, count));
    return written > 0 ? written - 1 : size + written;
  }

  // Some exporters name uv and normals that they never write.
  Index read_attribute(const std::vector<Index>& list, const char* kind) {
    if (!list.empty()) return list[read_index(list.size(), kind)];
    text_.word("/");
    text_.warn(fmt::format("a {} index is ignored, since none come before it", kind));
    return no_index;
  }

  FaceCorner read_corner() {
    FaceCorner corner{.vertex = read_index(mesh_.vertex_count(), "vertex"), .texture = texture_};
    if (!mesh_.is_usable(corner.vertex))
      throw SceneError(text_.source_location(unusable_[corner.vertex]), "a coordinate of this vertex is not finite");
    if (corner.vertex < colours_.size() && colours_[corner.vertex] != no_index) {
      if (material_.has_colour || material_.has_images) {
        text_.warn("the colours of vertices give way to those of their material");
      } else {
        corner.texture = colours_[corner.vertex];
      }
    }
    if (!text_.take('/') || !text_.field_goes_on()) return corner;
    if (!text_.take('/')) {
      corner.uv = read_attribute(uvs_, "uv");
      if (!text_.take('/')) return corner;
    }
    if (text_.field_goes_on()) corner.normal = read_attribute(normals_, "normal");
    return corner;
  }

  void read_face() {
    corners_.clear();
    while (!text_.at_end()) corners_.push_back(read_corner());
    if (smoothing_ && !corners_.empty() && corners_[0].normal == no_index)
      text_.warn("smoothing groups are ignored; a face without normals is flat");
    mesh_.add_face(corners_, material_.has_images);
  }

  bool add_library(std::string_view name) {
    const auto path = find_beside(folder_, std::string(unquoted(name)), here(), context_);
    if (!path) return false;
    const auto known = std::find_if(libraries_.begin(), libraries_.end(),
                                    [&](const Library& library) { return is_same_file(library.path, *path); });
    if (known != libraries_.end()) {
      libraries_.splice(libraries_.begin(), libraries_, known);
    } else {
      libraries_.push_front({*path, std::make_unique<MaterialLibrary>(*path, here(), context_)});
    }
    return true;
  }

  // The line holds one name, which may have spaces, or several.
  void read_libraries() {
    const std::string names(text_.rest());
    if (add_library(names)) return;
    for (text_.seek(text_.offset()); !text_.at_end();) {
      if (add_library(text_.word())) continue;
      text_.warn("cannot find the materials '" + names.substr(0, 200) + "'; their faces are plain");
      lacks_library_ = true;
    }
  }

  const ObjMaterial* find_material(const std::string& name) {
    for (const Library& library : libraries_) {
      if (const ObjMaterial* material = library.materials->find(name)) return material;
    }
    if (std::exchange(looked_ahead_, true)) return nullptr;
    // Its library may be named further down.
    const std::size_t offset = text_.offset();
    while (text_.next_record()) {
      if (text_.keyword() == "mtllib") read_libraries();
    }
    text_.seek(offset);
    return find_material(name);
  }

  void use_material(const std::string& name) {
    const ObjMaterial* const material = find_material(name);
    material_ = material != nullptr ? *material : ObjMaterial{};
    texture_ = no_index;
    if (material != nullptr) {
      const auto [entry, is_new] = textures_.try_emplace(material);
      if (is_new) entry->second = mesh_.add_texture(material->texture);
      texture_ = entry->second;
    } else if (!lacks_library_) {
      text_.warn("the material '" + name.substr(0, 200) + "' is not defined; its faces are plain");
    }
  }

  MeshText& text_;
  std::filesystem::path folder_;
  MeshAssembler& mesh_;
  ReadContext& context_;
  std::vector<Index> normals_, uvs_, colours_;       // the mesh's index for each of the file's
  std::unordered_map<Index, std::size_t> unusable_;  // vertices that no face may use, and where they are written
  std::vector<FaceCorner> corners_;
  std::list<Library> libraries_;  // the one named last comes first
  std::unordered_map<const ObjMaterial*, Index> textures_;
  ObjMaterial material_;  // the present one, and its texture
  Index texture_ = no_index;
  bool smoothing_ = false, has_surfaces_ = false, lacks_library_ = false, looked_ahead_ = false;
};

}  // namespace

void read_obj(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context) {
  if (mesh.takes_points() && !has_obj_faces(text)) return read_obj_points(text, mesh);
  ObjReader(text, folder, mesh, context).read();
}

}  // namespace wfrt
