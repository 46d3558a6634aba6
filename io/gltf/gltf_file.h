// A .gltf or .glb file as tinygltf parses it. That library checks few indices and sizes, so all access goes through
// here.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <span>

#include "io/base/read_context.h"
#include "io/mesh/mesh_messages.h"

namespace wfrt {

class GltfFile {
 public:
  // Reads the files that it names too, and reports the extensions that wfrt lacks. Images stay encoded.
  GltfFile(const std::filesystem::path& path, ReadContext& context);

  const tinygltf::Model& model() const { return model_; }
  const SourceLocation& where() const { return where_; }
  bool lenient() const { return context_.diagnostics.lenient; }

  // `kind` is the list's name for one item.
  template <class Item>
  const Item& item(const std::vector<Item>& list, int index, const char* kind) const {
    if (index < 0 || index >= std::ssize(list))
      fail(fmt::format("there is no {} {}; the file has {}, counted from 0", kind, index, list.size()));
    return list[index];
  }
  std::span<const std::uint8_t> buffer_view(int index) const;
  std::size_t buffer_bytes() const { return buffer_bytes_; }
  // A property's numbers, which must be as many as `usual` holds; or those, if there are none.
  std::vector<double> numbers(const std::vector<double>& given, std::vector<double> usual, const char* name) const;
  std::vector<double> numbers(const tinygltf::Value& object, std::vector<double> usual, const char* name) const;

  void warn(std::string_view what) { messages_.warn(what); }
  [[noreturn]] void fail(const std::string& what) const { messages_.fail(what); }

 private:
  bool parse(std::string bytes, std::string& errors);
  void check_nesting(std::string_view json) const;
  bool read_named_file(std::string name, std::vector<unsigned char>& bytes);
  void check_extensions();

  ReadContext& context_;
  SourceLocation where_;
  MeshMessages messages_;
  tinygltf::Model model_;
  std::size_t named_bytes_ = 0, buffer_bytes_ = 0;
};

// The object of that extension, or a null value.
const tinygltf::Value& gltf_extension(const tinygltf::ExtensionMap& extensions, const char* name);

}  // namespace wfrt
