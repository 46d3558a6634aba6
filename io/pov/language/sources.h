// The text of a scene's files. All of it lies on one axis, so a single number says where a token came from.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/base/error.h"
#include "io/pov/language/token.h"

namespace wfrt::pov {

class MappedFile;

struct Source {
  std::string name;
  std::string_view text;  // a zero byte follows it
  std::uint32_t first_location = 0;
  std::shared_ptr<const MappedFile> mapped;  // one of these two holds the text
  std::shared_ptr<const std::string> copy;

  // Gives back the memory of a mapped file's text before `end`. It can still be read.
  void release(const char* end) const;
};

class Sources {
 public:
  // Throws std::system_error if the file cannot be read.
  const Source& load(const std::filesystem::path& path);
  const Source& add(const std::string& name, std::string text);
  bool holds(const std::filesystem::path& path) const;
  // Throws a SceneError if another program has changed a file's text since it was loaded.
  void check_unchanged(const std::vector<std::filesystem::path>& written_by_scene) const;

  // The text from a location to the end of its file.
  std::string_view text_at(std::uint32_t location) const;
  // The chain of a call at `site`: of a macro, or of an include if `macro` is empty. The name must outlive this.
  std::uint32_t chain_of(Position site, std::string_view macro);
  SourceLocation source_location(Position position) const;

 private:
  struct Link {
    Position site;
    std::string_view macro;
  };
  // Messages mostly come in the order of the text, so counting lines goes on from the last one.
  struct LineMark {
    std::size_t offset = 0, line_start = 0;
    int line = 1;
  };

  const Source& keep(Source source);
  const Source& source_at(std::uint32_t location) const;
  LineMark line_of(const Source& source, std::size_t offset) const;

  std::deque<Source> sources_;
  std::uint64_t next_location_ = 0;
  std::vector<Link> links_{1};  // the first stands for no chain
  std::unordered_map<std::uint64_t, std::uint32_t> link_of_site_;
  mutable std::unordered_map<const Source*, LineMark> marks_;
};

}  // namespace wfrt::pov
