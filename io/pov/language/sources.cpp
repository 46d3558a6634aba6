#include "io/pov/language/sources.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <system_error>

#include "io/base/files.h"
#include "io/pov/language/mapped_file.h"

namespace wfrt::pov {
namespace {

// Smaller files are copied, since scenes rewrite and include them again.
constexpr std::size_t smallest_mapped_file = 1 << 20;
constexpr std::size_t most_text = std::numeric_limits<std::uint32_t>::max();
constexpr const char* changed_while_read = "the file changed while it was read";

[[noreturn]] void throw_errno(int code = errno) { throw std::system_error(code, std::generic_category()); }

struct OpenedSource {
  int descriptor;
  ~OpenedSource() { close(descriptor); }
};

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 1 << 16> piece;
  for (ssize_t size = 0; (size = read(descriptor, piece.data(), piece.size())) != 0;) {
    if (size < 0 && errno != EINTR) throw_errno();
    if (size > 0) text.append(piece.data(), size);
    if (text.size() > most_text) throw_errno(EFBIG);
  }
  return text;
}

}  // namespace

void Source::release(const char* end) const {
  if (mapped) mapped->release(end);
}

const Source& Sources::load(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_errno();
  const OpenedSource file{descriptor};
  struct stat status {};
  if (fstat(file.descriptor, &status) != 0) throw_errno();
  const auto size = static_cast<std::size_t>(status.st_size);
  if (!S_ISREG(status.st_mode) || size < smallest_mapped_file) return add(path.string(), read_to_end(descriptor));
  const auto mapped = std::make_shared<const MappedFile>(path, descriptor, status);
  return keep({.name = path.string(), .text = mapped->bytes(), .mapped = mapped});
}

const Source& Sources::add(const std::string& name, std::string text) {
  const auto copy = std::make_shared<const std::string>(std::move(text));
  return keep({.name = name, .text = *copy, .copy = copy});
}

bool Sources::holds(const std::filesystem::path& path) const {
  return std::any_of(sources_.begin(), sources_.end(),
                     [&](const Source& source) { return is_same_file(source.name, path); });
}

void Sources::check_unchanged(const std::vector<std::filesystem::path>& written_by_scene) const {
  for (const Source& source : sources_)
    if (source.mapped && source.mapped->has_changed() && !is_among(source.name, written_by_scene))
      throw SceneError({source.name}, changed_while_read);
}

const Source& Sources::keep(Source source) {
  source.text = decode_text(source.text, {source.name, 1});
  if (next_location_ + source.text.size() >= most_text)
    throw SceneError({source.name}, "the scene's files hold more than 4 GiB of text");
  source.first_location = static_cast<std::uint32_t>(next_location_);
  next_location_ += source.text.size() + 1;
  return sources_.emplace_back(std::move(source));
}

const Source& Sources::source_at(std::uint32_t location) const {
  const auto reached = [&](const Source& source) { return source.first_location <= location; };
  return *std::prev(std::partition_point(sources_.begin(), sources_.end(), reached));
}

std::string_view Sources::text_at(std::uint32_t location) const {
  const Source& source = source_at(location);
  return source.text.substr(location - source.first_location);
}

std::uint32_t Sources::chain_of(Position site, std::string_view macro) {
  // A recursion that branches has as many chains as calls; past this many, messages lose their innermost steps.
  constexpr std::size_t most_links = 1 << 18;
  const std::uint64_t key = std::uint64_t{site.chain} << 32 | site.location;
  if (const auto known = link_of_site_.find(key); known != link_of_site_.end()) return known->second;
  if (links_.size() == most_links) return site.chain;
  links_.push_back({site, macro});
  return link_of_site_[key] = static_cast<std::uint32_t>(links_.size() - 1);
}

Sources::LineMark Sources::line_of(const Source& source, std::size_t offset) const {
  const char* text = source.text.data();
  const auto ends_line = [&](std::size_t i) { return text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'); };
  LineMark& mark = marks_[&source];
  for (; mark.offset < offset; ++mark.offset) {
    if (!ends_line(mark.offset)) continue;
    ++mark.line;
    mark.line_start = mark.offset + 1;
  }
  while (mark.offset > offset) mark.line -= ends_line(--mark.offset) ? 1 : 0;
  if (mark.line_start > offset) {
    mark.line_start = offset;
    while (mark.line_start > 0 && !ends_line(mark.line_start - 1)) --mark.line_start;
  }
  return mark;
}

SourceLocation Sources::source_location(Position position) const {
  constexpr std::size_t longest_line = 2000, longest_chain = 12;
  const Source& source = source_at(position.location);
  const LineMark mark = line_of(source, position.location - source.first_location);
  const std::size_t column = mark.offset - mark.line_start;
  SourceLocation result{source.name, mark.line, static_cast<int>(std::min<std::size_t>(column + 1, 1 << 30))};
  if (column < longest_line) {
    const std::string_view rest = source.text.substr(mark.line_start, longest_line + 100);
    result.source_line = rest.substr(0, rest.find_first_of("\r\n"));
  }
  if (source.mapped && source.mapped->has_changed()) result.chain.emplace_back(changed_while_read);

  std::vector<Link> links;
  for (std::uint32_t link = position.chain; link != 0; link = links_[link].site.chain) links.push_back(links_[link]);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i == longest_chain / 2 && links.size() > longest_chain + 1) {
      result.chain.push_back(fmt::format("... and {} more calls ...", links.size() - longest_chain));
      i = links.size() - longest_chain / 2;
    }
    const Source& caller = source_at(links[i].site.location);
    const int line = line_of(caller, links[i].site.location - caller.first_location).line;
    const std::string step = links[i].macro.empty() ? "included" : fmt::format("in macro {}, called", links[i].macro);
    result.chain.push_back(fmt::format("{} from {}:{}", step, caller.name, line));
  }
  return result;
}

}  // namespace wfrt::pov
