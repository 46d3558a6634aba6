#include "io/gltf/gltf_file.h"

#include <algorithm>
#include <cstring>

#include "io/base/files.h"

namespace wfrt {
namespace {

constexpr std::size_t most_gltf_bytes = std::numeric_limits<std::uint32_t>::max();
constexpr int deepest_json = 256;
constexpr std::size_t glb_header_size = 20, glb_chunk_header_size = 8;

constexpr std::string_view known_gltf_extensions[] = {"EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength",
                                                      "KHR_materials_unlit", "KHR_mesh_quantization",
                                                      "KHR_texture_transform"};

// The bytes of an image in a buffer view are left alone, since nothing has checked yet that they lie in the buffer.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*errors*/, std::string* /*warnings*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView == -1 && size > 0) image->image.assign(bytes, bytes + size);
  return true;
}

// tinygltf's first message, which may quote a whole data URI.
std::string first_complaint(const std::string& errors) {
  constexpr std::size_t most_shown = 300;
  const std::size_t start = errors.starts_with("[json.") ? errors.find("] ") + 2 : 0;
  return errors.substr(start, std::min(errors.find('\n') - start, most_shown));
}

}  // namespace

GltfFile::GltfFile(const std::filesystem::path& path, ReadContext& context)
    : context_(context), where_{path}, messages_(context.diagnostics, [this] { return where_; }) {
  context.files.push_back(path);
  std::error_code error;
  if (const auto size = file_size(path, error); !error && size > most_gltf_bytes)
    fail("a glTF file holds at most 4 GiB");
  std::string errors;
  const bool parsed = parse(read_whole_file(path, {}), errors);
  // These two come first, as the likelier causes of a failure.
  if (!model_.asset.version.starts_with("2."))
    fail("glTF " + model_.asset.version.substr(0, 10) + " is not supported; wfrt reads version 2");
  check_extensions();
  if (!parsed) fail("this is no valid glTF file: " + first_complaint(errors));
  if (!errors.empty()) warn("a broken part is left out: " + first_complaint(errors));
  for (const tinygltf::Buffer& buffer : model_.buffers) buffer_bytes_ += buffer.data.size();
}

bool GltfFile::parse(std::string bytes, std::string& errors) {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keep_encoded, nullptr);
  // Its own file functions would ignore the rules of access.
  loader.SetFsCallbacks(
      {.FileExists = [](const std::string&, void*) { return true; },
       .ExpandFilePath = [](const std::string& name, void*) { return name; },
       .ReadWholeFile =
           [](std::vector<unsigned char>* out, std::string* failure, const std::string& name, void* self) {
             *failure = "cannot find it";
             return static_cast<GltfFile*>(self)->read_named_file(name, *out);
           },
       .user_data = this});
  std::string warnings;  // about images, which matter only once they are used
  try {
    if (!bytes.starts_with("glTF") || bytes.size() < glb_header_size) {
      const std::string_view json = decode_text(bytes, where_);
      check_nesting(json);
      return loader.LoadASCIIFromString(&model_, &errors, &warnings, json.data(), json.size(), "");
    }
    std::uint32_t json_size = 0;
    std::memcpy(&json_size, &bytes[glb_header_size - glb_chunk_header_size], sizeof json_size);
    check_nesting(std::string_view(bytes).substr(glb_header_size, json_size));
    const std::size_t size = bytes.size();
    bytes.append(glb_chunk_header_size, '\0');  // tinygltf lets the binary chunk end this far past the file
    return loader.LoadBinaryFromMemory(&model_, &errors, &warnings, reinterpret_cast<unsigned char*>(bytes.data()),
                                       size);
  } catch (const std::out_of_range&) {
    errors = "a buffer or an image is empty";
    return false;
  }
}

// tinygltf copies `extras` by recursion.
void GltfFile::check_nesting(std::string_view json) const {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') in_string = !in_string;
    if (in_string) {
      if (json[i] == '\\') ++i;
    } else if (json[i] == '[' || json[i] == '{') {
      if (++depth > deepest_json) fail(fmt::format("its JSON nests more than {} deep", deepest_json));
    } else if (json[i] == ']' || json[i] == '}') {
      depth = std::max(depth - 1, 0);
    }
  }
}

bool GltfFile::read_named_file(std::string name, std::vector<unsigned char>& bytes) {
  const auto folder = std::filesystem::path(where_.file).parent_path();
  auto path = find_beside(folder, name, where_, context_);
  std::replace(name.begin(), name.end(), ' ', '+');  // tinygltf has decoded each plus as a space
  if (!path) path = find_beside(folder, name, where_, context_);
  if (!path) return false;
  named_bytes_ += file_size(*path);
  if (named_bytes_ > most_gltf_bytes) fail("the files that it names hold more than 4 GiB");
  const std::string content = read_whole_file(*path, where_);
  bytes.assign(content.begin(), content.end());
  return true;
}

void GltfFile::check_extensions() {
  const auto is_in = [](const auto& list, const std::string& name) {
    return std::find(std::begin(list), std::end(list), name) != std::end(list);
  };
  const std::set<std::string> required(model_.extensionsRequired.begin(), model_.extensionsRequired.end());
  for (const std::string& name : required) {
    if (!is_in(known_gltf_extensions, name))
      context_.diagnostics.report({where_, "the required glTF extension " + name.substr(0, 100)});
  }
  for (const std::string& name : model_.extensionsUsed) {
    if (!is_in(known_gltf_extensions, name) && !required.contains(name))
      warn("the extension " + name.substr(0, 100) + " is ignored");
  }
}

std::span<const std::uint8_t> GltfFile::buffer_view(int index) const {
  const tinygltf::BufferView& view = item(model_.bufferViews, index, "buffer view");
  const std::span<const std::uint8_t> buffer = item(model_.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
    fail(fmt::format("buffer view {} reaches past the {} bytes of its buffer", index, buffer.size()));
  return buffer.subspan(view.byteOffset, view.byteLength);
}

std::vector<double> GltfFile::numbers(const std::vector<double>& given, std::vector<double> usual,
                                      const char* name) const {
  if (given.empty()) return usual;
  const auto is_usable = [](double number) { return std::abs(number) < 1e30; };
  if (given.size() != usual.size() || !std::all_of(given.begin(), given.end(), is_usable))
    fail(fmt::format("'{}' must hold {} numbers below 1e30", name, usual.size()));
  return given;
}

std::vector<double> GltfFile::numbers(const tinygltf::Value& object, std::vector<double> usual,
                                      const char* name) const {
  if (!object.Has(name)) return usual;
  const tinygltf::Value& value = object.Get(name);
  std::vector<double> given;
  for (const tinygltf::Value& each : value.IsArray() ? value.Get<tinygltf::Value::Array>() : std::vector{value})
    given.push_back(each.IsNumber() ? each.GetNumberAsDouble() : infinity);
  return numbers(given, std::move(usual), name);
}

const tinygltf::Value& gltf_extension(const tinygltf::ExtensionMap& extensions, const char* name) {
  static const tinygltf::Value none;
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : none;
}

}  // namespace wfrt
