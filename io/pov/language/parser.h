// What the statement parsers see of a .pov scene: tokens with all directives and macros already carried out, and
// expressions. A statement parser is a free function that takes a Parser&:
//
//   const Block block = parser.open("sphere");
//   const Vec3d centre = parser.vector3();
//   parser.comma();
//   const double radius = parser.number();
//   while (!parser.close(block)) {
//     if (parser.accept(Keyword::open)) ...
//     else if (const auto transform = parser.accept_transform()) ...
//     else parser.unexpected(block);
//   }
//
// Looking at the next token carries out the directives before it. So apply a statement's effect (a #default, an
// assumed_gamma) before looking past its end; `close` does not look past the brace.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/math/colour.h"
#include "core/math/transform.h"
#include "io/base/error.h"
#include "io/pov/language/limits.h"
#include "io/pov/language/token.h"

namespace wfrt {
struct Function;
class FunctionEvaluator;
struct FunctionTexture;
struct ReadContext;
using FunctionRef = std::shared_ptr<const Function>;
}  // namespace wfrt

namespace wfrt::pov {

class Interpreter;
class Parser;

// A value that only the statement parsers understand. `kind` is the keyword that made it (pigment, finish, color_map,
// camera ...), or Keyword::object for every shape and light. Values are shared, never changed.
struct Declared {
  Keyword kind = Keyword::none;
  std::shared_ptr<const void> value;
};

struct SurfacePoint {
  Vec3d point, normal;
};

// The language layer's callbacks into the statement parsers.
class Statements {
 public:
  virtual ~Statements() = default;

  // The right side of a #declare, a macro's argument or an array's element. The next token is a keyword that is not
  // the language's own (as transform, spline, function, array and those of expressions are). Returns nothing, and
  // takes no token, if it starts no block that can be declared.
  virtual std::optional<Declared> parse_declared(Parser& parser) = 0;
  // After `#default`; the next token is its opening brace.
  virtual void parse_default(Parser& parser) = 0;
  // Within `function { }`: the next token is `pigment` or `pattern`, then its block.
  virtual FunctionTexture parse_function_texture(Parser& parser) = 0;

  virtual std::optional<SurfacePoint> trace(const Declared& object, Vec3d origin, Vec3d direction) = 0;
  virtual bool inside(const Declared& object, Vec3d point) = 0;
  // The bounds of an object; or of a pigment, whose `high` is then the size of its image.
  virtual Bounds3d extent(const Declared& value) = 0;

  // Turns an `srgb` colour into the scene's working space, by its assumed_gamma.
  virtual Vec3d from_srgb(Parser& parser, Vec3d colour) = 0;
  // For functions and vturbulence that are evaluated while the scene is read.
  virtual int noise_generator() const = 0;
};

// A float (size 1), a vector (2 to 4) or a colour (5). Items past the size are zero.
struct Numbers {
  std::array<double, 5> items{};
  int size = 1;
};

// An open brace.
struct Block {
  std::string_view name;  // a literal, or a keyword's spelling
  Position position;
};

class Parser {
 public:
  // Reads the options' declares and include headers, then `file`; or `text` in its place, if that is given.
  Parser(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context,
         Statements& statements);
  ~Parser();
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  // Tokens.
  const Token& peek() {
    if (!ahead_) advance();
    return token_;
  }
  Token next() {
    peek();
    ahead_ = false;
    return token_;
  }
  Keyword keyword() { return peek().keyword; }  // of the next token, or Keyword::none
  bool at(Keyword word) { return peek().keyword == word; }
  bool at(char symbol) { return peek().symbol == symbol; }
  bool at_end() { return peek().kind == TokenKind::end; }
  bool accept(Keyword word) { return take_if(at(word)); }
  bool accept(char symbol) { return take_if(at(symbol)); }
  void expect(Keyword word);
  void expect(char symbol);
  bool comma() { return accept(','); }  // commas are optional everywhere

  // Blocks.
  Block open(std::string_view name);
  Block open(Keyword word) { return open(spelling(word)); }
  // Takes the closing brace if it is next.
  bool close(const Block&) { return accept('}'); }
  void expect_close(const Block& block);
  // Takes everything up to and with the block's closing brace.
  void skip_rest(const Block& block);
  void skip_block(std::string_view name) { skip_rest(open(name)); }

  // Expressions. A float is promoted to a vector or colour, and a short vector is padded with zeros.
  // Their numbers are always finite.
  bool at_expression();  // a float, a vector or a colour starts here; which one, only `numbers` can tell
  bool at_colour();      // `color`, `rgb` and the like, `red` and the like, or a colour's identifier
  bool at_string();
  Numbers numbers();
  double number();
  int integer();
  bool boolean();
  std::optional<double> optional_number();  // if an expression starts here
  bool optional_boolean() { return !at_expression() || boolean(); }
  Vec2d vector2();
  Vec3d vector3();
  std::array<double, 4> vector4();
  std::array<double, 5> vector5();
  Rgbft colour();  // any expression; stops before a second `color` keyword
  std::string string();

  // translate, rotate, scale, matrix, `transform Name` or `transform {...}`, if one is next.
  std::optional<Affine3d> accept_transform();
  // A function's braces, after the keyword `function`: the float function of x, y and z of an isosurface, a pattern
  // or an image, or the function of u and v of a parametric shape.
  FunctionRef function();
  FunctionEvaluator evaluator(const Function& function);

  // The kind of the statement parsers' value that the next token names, or Keyword::none.
  Keyword declared_kind();
  // Takes the next token if it names a value of this kind; T is the type that parse_declared stored for it.
  template <class T>
  std::shared_ptr<const T> accept_declared(Keyword kind) {
    return declared_kind() == kind ? std::static_pointer_cast<const T>(take_declared()) : nullptr;
  }

  // The language version in force: 3.7 until an option or a directive sets it.
  double version() const;
  // The value of the last #version that was carried out (or of the option); nothing if there was none.
  std::optional<double> stated_version() const;

  // Messages. Without a position they point at the next token if it has been looked at, or else at the last one.
  Position position();  // of the next token
  SourceLocation source_location(Position position) const;
  [[noreturn]] void fail(const std::string& what);
  [[noreturn]] void fail(Position position, const std::string& what) const;
  void warn(const std::string& what);
  void warn(Position position, const std::string& what);
  // "expected <wanted>, found ...", with a "did you mean" for an unknown word.
  [[noreturn]] void unexpected(std::string_view wanted);
  // The next token has no meaning in this block. At the scene's end, names the place where the block opened.
  [[noreturn]] void unexpected(const Block& block);
  UnsupportedFeaturePtr unsupported(const std::string& feature);
  UnsupportedFeaturePtr unsupported(Position position, const std::string& feature) const;

  // Seeks a file in the working folder, the scene's folder, the library paths and the system's include folder: as
  // named, then with each extension (".png"), forgiving backslashes and letter case. Adds it to ReadContext::files.
  std::optional<std::filesystem::path> find_file(const std::string& name,
                                                 std::initializer_list<std::string_view> extensions = {});
  ReadContext& context();
  // Once the scene has ended: writes the files that it left open.
  void finish();

  // Held by each statement parser that can call itself, so that deep nesting is an error and not a crash.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser) {
      if (parser.nesting_ == max_nesting) parser.fail_nesting();
      ++parser.nesting_;
    }
    ~Nesting() { --parser_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Parser& parser_;
  };

 private:
  friend class Interpreter;

  void advance();
  [[noreturn]] void fail_nesting();
  bool take_if(bool wanted) {
    ahead_ = ahead_ && !wanted;
    return wanted;
  }
  std::shared_ptr<const void> take_declared();

  Token token_;
  bool ahead_ = false;  // token_ has been looked at but not taken
  int nesting_ = 0;
  std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace wfrt::pov
