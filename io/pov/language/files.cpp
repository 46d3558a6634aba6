// #include and the directives that read and write data files.
#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "io/base/files.h"
#include "io/image/output_file.h"
#include "io/image/picture_writer.h"
#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/strings.h"

namespace wfrt::pov {

struct DataFile {
  std::optional<Scanner> scanner;    // where it is open for reading
  std::optional<OutputFile> output;  // where it is open for writing
  std::filesystem::path path;        // of the output, with links followed
  Position position{};               // of its #fopen
};

namespace {

const Source& load_source(Interpreter& in, const std::filesystem::path& path, Position site) {
  try {
    return in.sources.load(path);
  } catch (const std::system_error& error) {
    in.parser.fail(site, fmt::format("cannot read '{}': {}", path.string(), error.code().message()));
  }
}

template <class Work>
void write_or_fail(Interpreter& in, const DataFile& file, Work work) {
  try {
    work();
  } catch (const OutputError& error) {
    in.parser.fail(file.position, error.what());
  }
}

void commit_output(Interpreter& in, DataFile& file) {
  write_or_fail(in, file, [&] { file.output->commit(); });
  in.included.clear();
}

// Those that are closed only by #undef or by another #fopen of their name.
void close_abandoned_outputs(Interpreter& in) {
  const auto abandoned = [](const DataFileRef& file) { return file.use_count() == 1; };
  for (const DataFileRef& file : in.unclosed_outputs)
    if (abandoned(file)) commit_output(in, *file);
  std::erase_if(in.unclosed_outputs, abandoned);
}

// Frames pass state in files that they include or #read and then write anew. No other input is ever replaced.
bool is_fixed_input(Interpreter& in, const std::filesystem::path& path) {
  std::error_code ignored;
  if (!exists(path, ignored)) return false;
  return is_same_file(path, in.scene_file) || (is_among(path, in.context.files) && !in.sources.holds(path));
}

void open_for_writing(Interpreter& in, const DataFileRef& file, const std::string& name, bool append) {
  ReadContext& context = in.context;
  const std::filesystem::path path = name == "-" ? "./-" : portable_path(name);
  if (!context.options.access.may_write(path))
    in.parser.fail(file->position,
                   fmt::format("'{}' is refused: a scene may write only in the working, scene and output "
                               "folders, and nothing hidden",
                               name));
  file->path = resolved_path(path);
  if (in.outputs.insert(file->path).second) {
    if (is_fixed_input(in, path))
      in.parser.fail(file->position, fmt::format("'{}' is refused: the scene is read from it", name));
    if (context.before_writing) context.before_writing(path, append, in.parser.source_location(file->position));
    context.written.push_back(path);
  }
  write_or_fail(in, *file,
                [&] { file->output.emplace(path, append ? OutputFile::Mode::extend : OutputFile::Mode::replace); });
  in.unclosed_outputs.push_back(file);
  in.included.clear();
}

void close_data_file(Interpreter& in, Name& handle, const DataFileRef& file) {
  file->scanner.reset();
  if (file->output) {
    commit_output(in, *file);
    file->output.reset();
    std::erase(in.unclosed_outputs, file);
  }
  const Value* value = handle.value();
  if (value && value->as<DataFileRef>()) handle.bindings.pop_back();
}

DataFileRef file_named(Interpreter& in, const Name& handle) {
  const Value* value = handle.value();
  if (!value || !value->as<DataFileRef>()) in.parser.fail(handle.text + " is not an open file");
  return *value->as<DataFileRef>();
}

// The data of a #read: numbers, vectors and strings, with no expressions.
class DataReader {
 public:
  DataReader(Interpreter& in, Scanner& scanner) : in_(in), scanner_(scanner) {}

  bool at_end() { return scanner_.next_character() == '\0'; }

  Value read_item() {
    Value item;
    if (scanner_.next_character() == '"') {
      scanner_.scan(token_);
      item.held = string_of(in_, token_);
    } else if (accept('<')) {
      Numbers vector{.size = 0};
      while (vector.size < 2 || !accept('>')) {
        if (vector.size == 5) fail();
        vector.items[vector.size++] = read_number();
        accept(',');
      }
      item.held = vector;
    } else {
      item.held = single(read_number());
    }
    accept(',');
    return item;
  }

 private:
  bool accept(char symbol) {
    if (scanner_.next_character() != symbol) return false;
    scanner_.scan(token_);
    return true;
  }

  double read_number() {
    const double sign = accept('-') ? -1 : 1;
    accept('+');
    scanner_.scan(token_);
    if (token_.kind != TokenKind::number) fail();
    return sign * token_.number;
  }

  [[noreturn]] void fail() {
    in_.parser.fail({token_.location, in_.sources.chain_of(in_.last_position(), {})},
                    "#read expects a number, a vector or a string here");
  }

  Interpreter& in_;
  Scanner& scanner_;
  Token token_;
};

struct BinaryWord {
  Keyword keyword;
  int bytes;
  bool is_signed, big_endian;
};

constexpr std::array<BinaryWord, 8> binary_words{{{Keyword::uint8, 1, false, false},
                                                  {Keyword::sint8, 1, true, false},
                                                  {Keyword::uint16be, 2, false, true},
                                                  {Keyword::uint16le, 2, false, false},
                                                  {Keyword::sint16be, 2, true, true},
                                                  {Keyword::sint16le, 2, true, false},
                                                  {Keyword::sint32be, 4, true, true},
                                                  {Keyword::sint32le, 4, true, false}}};

std::string binary_text(const BinaryWord& word, const Numbers& numbers) {
  const double span = std::ldexp(1.0, 8 * word.bytes), low = word.is_signed ? -span / 2 : 0;
  std::string text;
  for (int i = 0; i < numbers.size; ++i) {
    const auto bits = static_cast<std::int64_t>(clamp(std::floor(numbers.items[i] + 0.5), low, low + span - 1));
    for (int byte = 0; byte < word.bytes; ++byte)
      text += static_cast<char>(bits >> 8 * (word.big_endian ? word.bytes - 1 - byte : byte));
  }
  return text;
}

std::string read_written_item(Interpreter& in) {
  if (in.parser.at_string()) return in.parser.string();
  for (const BinaryWord& word : binary_words)
    if (in.parser.accept(word.keyword)) return binary_text(word, in.parser.numbers());
  const Numbers numbers = read_numbers(in);
  std::string text;
  for (int i = 0; i < numbers.size; ++i) text += fmt::format("{}{:g}", i == 0 ? "" : ",", numbers.items[i]);
  return numbers.size == 1 ? text : "<" + text + "> ";
}

// A file that the scene is still writing gets what it has so far.
std::optional<std::filesystem::path> locate_file(Interpreter& in, const std::string& name,
                                                 std::initializer_list<std::string_view> extensions) {
  const std::filesystem::path path = portable_path(name);
  in.context.before_seeking(path);
  close_abandoned_outputs(in);
  for (const DataFileRef& file : in.unclosed_outputs)
    if (file->path == resolved_path(path)) write_or_fail(in, *file, [&] { file->output->commit(); });
  return in.search.find(name, extensions);
}

}  // namespace

std::optional<std::filesystem::path> seek_file(Interpreter& in, const std::string& name,
                                               std::initializer_list<std::string_view> extensions) {
  auto path = locate_file(in, name, extensions);
  admit_file(
      path, name, [&] { return in.parser.source_location(in.last_position()); }, in.context);
  return path;
}

bool file_exists(Interpreter& in, const std::string& name) {
  const auto path = locate_file(in, name, {});
  if (!path) return false;
  if (!in.context.options.access.may_read(*path))
    throw refusal_to_read(*path, in.parser.source_location(in.last_position()));
  in.context.tested.insert(*path);
  return true;
}

void finish_files(Interpreter& in) {
  in.sources.check_unchanged(in.context.written);
  for (const DataFileRef& file : std::exchange(in.unclosed_outputs, {})) commit_output(in, *file);
}

void include_file(Interpreter& in, const std::string& name, Position site) {
  constexpr std::size_t largest_stored_file = 4 << 20;
  IncludedFile& file = in.included[name];
  const bool again = file.source != nullptr;
  if (!again) {
    const auto path = in.parser.find_file(name, {".inc", ".pov"});
    if (!path) in.parser.fail(site, fmt::format("cannot find the include file '{}'", name));
    file.source = &load_source(in, *path, site);
  }
  const std::uint32_t chain = in.enter_call(FrameKind::include, site, name);
  if (!file.tokens) {
    in.input.push(FrameKind::include, chain, Scanner(*file.source, in.sources, in.symbols, chain));
    if (!again || file.source->text.size() > largest_stored_file) return;
    file.tokens = in.input.record_rest();
    in.input.pop();
  }
  in.input.push(FrameKind::include, chain, file.tokens);
}

void run_fopen(Interpreter& in) {
  Parser& parser = in.parser;
  Name& handle = in.take_name("a name for the file");
  const Position position = parser.position();
  const std::string name = parser.string();
  if (const Value* earlier = handle.value(); earlier && earlier->as<DataFileRef>())
    close_data_file(in, handle, file_named(in, handle));
  close_abandoned_outputs(in);
  auto file = std::make_shared<DataFile>();
  file->position = position;
  if (parser.accept(Keyword::read)) {
    const auto path = parser.find_file(name);
    if (!path) parser.fail(position, fmt::format("cannot find the file '{}'", name));
    file->scanner.emplace(load_source(in, *path, position), in.sources, in.symbols, position.chain);
  } else {
    const bool append = parser.accept(Keyword::append);
    if (!append && !parser.accept(Keyword::write)) parser.unexpected("read, write or append");
    open_for_writing(in, file, name, append);
  }
  in.symbols.assign(handle, Scope{}, {std::move(file)});
}

// A file that was read to its end is closed already.
void run_fclose(Interpreter& in) {
  Name& handle = in.take_name("the name of an open file");
  if (handle.value()) close_data_file(in, handle, file_named(in, handle));
}

void run_read(Interpreter& in) {
  in.parser.expect('(');
  Name& handle = in.take_name("the name of an open file");
  const DataFileRef file = file_named(in, handle);
  if (!file->scanner) in.parser.fail(handle.text + " is not open for reading");
  for (in.accept_raw(','); !in.accept_raw(')'); in.accept_raw(',')) {
    const Target target(in, in.take_name("a name to read into"), false);
    if (!file->scanner) continue;
    DataReader reader(in, *file->scanner);
    if (!reader.at_end()) target.assign(in, reader.read_item());
    if (reader.at_end()) close_data_file(in, handle, file);
  }
}

void run_write(Interpreter& in) {
  in.parser.expect('(');
  const Name& handle = in.take_name("the name of an open file");
  const DataFileRef file = file_named(in, handle);
  for (in.parser.comma(); !in.parser.accept(')'); in.parser.comma()) {
    const std::string text = read_written_item(in);
    if (!file->output) in.parser.fail(handle.text + " is not open for writing");
    write_or_fail(in, *file, [&] { file->output->append(text.data(), text.size()); });
  }
}

}  // namespace wfrt::pov
