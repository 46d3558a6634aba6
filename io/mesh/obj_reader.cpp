// The geometry of Wavefront OBJ files. It is read here because tinyobjloader takes a malformed or infinite number for 0
// without a word, and gives no line for a bad index.
#include <fmt/core.h>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

class ObjReader {
 public:
  ObjReader(MeshText& text, std::filesystem::path folder, MeshAssembler& mesh, ReadContext& context)
      : text_(text), folder_(std::move(folder)), mesh_(mesh), context_(context) {}

  void read() {
    while (text_.next_record()) {
      const std::string_view kind = text_.word();
      if (kind == "v") {
        read_vertex();
      } else if (kind == "f") {
        read_face();
      } else if (kind == "vn") {
        normals_.push_back(mesh_.add_normal(text_.triple()));
      } else if (kind == "vt") {
        uvs_.push_back(mesh_.add_uv({text_.number(), text_.at_end() ? 0 : text_.number()}));
      } else if (kind == "mtllib" && mesh_.wants_colours()) {
        read_libraries();
      } else if (kind == "usemtl" && mesh_.wants_colours()) {
        use_material(std::string(text_.rest()));
      } else if (kind == "surf" && !std::exchange(has_surfaces_, true)) {
        context_.diagnostics.report({here(), "a free-form surface"});
      }
    }
  }

 private:
  Place here() const { return text_.place(text_.offset()); }

  void read_vertex() {
    const std::size_t offset = text_.offset();
    const Index vertex = mesh_.add_vertex(text_.triple());
    if (!mesh_.is_usable(vertex)) unusable_.emplace(vertex, offset);
    Rgb colour;
    int count = 0;
    while (count < 3 && !text_.at_end()) colour.at(count++) = text_.number();
    if (count < 3) return;  // one more number is a weight
    colours_.resize(vertex, no_index);
    colours_.push_back(mesh_.add_colour(largest(colour) > 1.5F ? colour / 255.0F : colour));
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
    return no_index;
  }

  FaceCorner read_corner() {
    FaceCorner corner{.vertex = read_index(mesh_.vertex_count(), "vertex"), .texture = material_};
    if (!mesh_.is_usable(corner.vertex))
      throw SceneError(text_.place(unusable_[corner.vertex]), "a coordinate of this vertex is not finite");
    if (material_ == no_index && corner.vertex < colours_.size()) corner.texture = colours_[corner.vertex];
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
    if (corners_.size() < 3) text_.fail("a face needs at least 3 vertices");
    mesh_.add_face(corners_);
  }

  // The line holds one name, which may have spaces, or several.
  void read_libraries() {
    const std::string names(text_.rest());
    if (const auto path = find_beside(folder_, names, here(), context_))
      return read_mtl(*path, here(), materials_, context_);
    MeshText list(names, {});
    while (!list.at_end()) {
      const std::string name(list.word());
      if (const auto path = find_beside(folder_, name, here(), context_)) {
        read_mtl(*path, here(), materials_, context_);
      } else if (!std::exchange(warned_, true)) {
        context_.diagnostics.warn(here(), "cannot find the materials '" + names + "'; their faces are plain");
      }
    }
  }

  void use_material(const std::string& name) {
    const auto [entry, is_new] = used_.try_emplace(name, no_index);
    if (const auto known = materials_.find(name); is_new && known != materials_.end()) {
      entry->second = mesh_.add_texture(known->second);
    } else if (is_new && !std::exchange(warned_, true)) {
      context_.diagnostics.warn(here(), "this material is not defined; its faces are plain");
    }
    material_ = entry->second;
  }

  MeshText& text_;
  std::filesystem::path folder_;
  MeshAssembler& mesh_;
  ReadContext& context_;
  std::vector<Index> normals_, uvs_, colours_;       // the mesh's index for each of the file's
  std::unordered_map<Index, std::size_t> unusable_;  // vertices that no face may use, and where they are written
  std::vector<FaceCorner> corners_;
  std::unordered_map<std::string, TextureModel> materials_;
  std::unordered_map<std::string, Index> used_;
  Index material_ = no_index;
  bool warned_ = false, has_surfaces_ = false;
};

}  // namespace

void read_obj(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context) {
  ObjReader(text, folder, mesh, context).read();
}

}  // namespace wfrt
