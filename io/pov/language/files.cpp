// #include and the directives that read and write data files.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <system_error>

#include "io/files.h"
#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/strings.h"

namespace wfrt::pov {

struct DataFile {
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string name;
  std::optional<Scanner> scanner;            // where it is open for reading
  std::unique_ptr<std::FILE, Close> output;  // where it is open for writing
};

namespace {

const Source& load_source(Interpreter& in, const std::filesystem::path& path, Position site) {
  try {
    return in.sources.load(path);
  } catch (const std::system_error& error) {
    in.parser.fail(site, fmt::format("cannot read '{}': {}", path.string(), error.code().message()));
  }
}

[[noreturn]] void fail_writing(Interpreter& in, const std::string& name) {
  in.parser.fail(fmt::format("cannot write '{}': {}", name, std::strerror(errno)));
}

void open_for_writing(Interpreter& in, DataFile& file, bool append) {
  const std::filesystem::path path = portable_path(file.name);
  if (!may_write(path, in.scene_file, in.context.options))
    in.parser.fail(
        fmt::format("'{}' is refused: a scene may write only in the working, scene and output folders", file.name));
  // A large file that was read is mapped, and must keep its text: it gets replaced, not cut short.
  std::error_code ignored;
  if (!append && in.sources.maps(path)) std::filesystem::remove(path, ignored);
  file.output.reset(std::fopen(path.c_str(), append ? "ae" : "we"));
  if (!file.output) fail_writing(in, file.name);
  if (std::find(in.context.written.begin(), in.context.written.end(), path) == in.context.written.end())
    in.context.written.push_back(path);
  in.included.clear();
}

void close_data_file(Interpreter& in, Name& handle, DataFile& file) {
  file.scanner.reset();
  if (file.output) {
    if (std::fclose(file.output.release()) != 0) fail_writing(in, file.name);
    in.included.clear();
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

}  // namespace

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
  auto file = std::make_shared<DataFile>();
  file->name = parser.string();
  if (parser.accept(Keyword::read)) {
    const auto path = parser.find_file(file->name);
    if (!path) parser.fail(position, fmt::format("cannot find the file '{}'", file->name));
    file->scanner.emplace(load_source(in, *path, position), in.sources, in.symbols, position.chain);
  } else {
    const bool append = parser.accept(Keyword::append);
    if (!append && !parser.accept(Keyword::write)) parser.unexpected("read, write or append");
    open_for_writing(in, *file, append);
  }
  in.symbols.assign(handle, Scope{}, {std::move(file)});
}

// A file that was read to its end is closed already.
void run_fclose(Interpreter& in) {
  Name& handle = in.take_name("the name of an open file");
  if (handle.value()) close_data_file(in, handle, *file_named(in, handle));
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
    if (reader.at_end()) close_data_file(in, handle, *file);
  }
}

void run_write(Interpreter& in) {
  in.parser.expect('(');
  const Name& handle = in.take_name("the name of an open file");
  const DataFileRef file = file_named(in, handle);
  for (in.parser.comma(); !in.parser.accept(')'); in.parser.comma()) {
    const std::string text = read_written_item(in);
    if (!file->output) in.parser.fail(handle.text + " is not open for writing");
    if (std::fwrite(text.data(), 1, text.size(), file->output.get()) != text.size()) fail_writing(in, file->name);
  }
}

}  // namespace wfrt::pov
