// The materials of OBJ files.
#include <tiny_obj_loader.h>

#include <sstream>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

Rgb mtl_colour(const tinyobj::real_t* values) { return {values[0], values[1], values[2]}; }

Finish mtl_finish(const tinyobj::material_t& material) {
  // Exporters write Ka without thought, mostly as 0 or 1, so it is left out.
  Finish finish{.emission = mtl_colour(material.emission), .diffuse = 0.9F, .gathered_diffuse = 0.9F};
  if (material.illum != 1 && material.shininess > 1) {
    finish.specular = 1;
    finish.specular_size = material.shininess;
    finish.highlight_tint = mtl_colour(material.specular);
  }
  if (material.illum >= 3 && material.illum <= 7)
    finish.reflection_min = finish.reflection_max = mtl_colour(material.specular);
  return finish;
}

}  // namespace

void read_mtl(const std::filesystem::path& path, const Place& where,
              std::unordered_map<std::string, TextureModel>& materials, ReadContext& context) {
  const std::string bytes = read_text_file(path, where);
  const auto image = [&](const std::string& name) {
    const Place place = MeshText(bytes, {path}).place(std::min(bytes.find(name), bytes.size()));
    // A missing image is an error only if a face uses it.
    return CourseImage{find_beside(path.parent_path(), name, place, context).value_or(name), place, CourseMapping::uv,
                       true};
  };

  std::map<std::string, int> numbers;
  std::vector<tinyobj::material_t> list;
  std::istringstream stream(bytes);
  tinyobj::LoadMtl(&numbers, &list, &stream, nullptr, nullptr);
  for (const tinyobj::material_t& material : list) {
    const float transmit = 1 - clamp(material.dissolve, 0.0F, 1.0F);
    const PigmentModel pigment = material.diffuse_texname.empty()
                                     ? PigmentModel{{mtl_colour(material.diffuse), 0, transmit}}
                                     : image_pigment(image(material.diffuse_texname), 0, transmit);
    const NormalModel normal = material.bump_texname.empty()
                                   ? NormalModel{}
                                   : image_bumps(image(material.bump_texname), material.bump_texopt.bump_multiplier);
    materials[material.name] = make_texture(pigment, mtl_finish(material), normal);
  }
}

}  // namespace wfrt
