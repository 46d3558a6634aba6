#include "io/shapes/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <map>

#include "io/shapes/spline_shapes.h"

namespace wfrt {
namespace {

// Receives a glyph's contours from FreeType. It swaps x and y, which turns TrueType's clockwise contours so that
// their normals point outwards.
struct GlyphPen {
  OutlineBuilder outline;
  Vec2d at;
  double scale = 1;

  Vec2d place(const FT_Vector* point) const {
    return {static_cast<double>(point->y) * scale, static_cast<double>(point->x) * scale};
  }
  int curve(Vec2d first, Vec2d second, Vec2d end) {
    const Vec2d points[] = {at, first, second, end};
    outline.add(CurveKind::bezier, points);
    at = end;
    return 0;
  }

  static int move_to(const FT_Vector* to, void* user) {
    auto& pen = *static_cast<GlyphPen*>(user);
    pen.at = pen.place(to);
    return 0;
  }
  static int line_to(const FT_Vector* to, void* user) {
    auto& pen = *static_cast<GlyphPen*>(user);
    pen.outline.add_line(pen.at, pen.place(to));
    return move_to(to, user);
  }
  static int conic_to(const FT_Vector* control, const FT_Vector* to, void* user) {
    auto& pen = *static_cast<GlyphPen*>(user);
    const Vec2d middle = pen.place(control), end = pen.place(to);
    return pen.curve(mix(pen.at, middle, 2.0 / 3), mix(end, middle, 2.0 / 3), end);
  }
  static int cubic_to(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
    auto& pen = *static_cast<GlyphPen*>(user);
    return pen.curve(pen.place(first), pen.place(second), pen.place(to));
  }
};

struct Glyph {
  std::optional<ShapeModel> shape;  // a space has none
  double bearing = 0, advance = 0;
};

}  // namespace

class Font::Face {
 public:
  explicit Face(const std::filesystem::path& path) : name_(path.string()) {
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library));
    library_.reset(library);
    check(FT_New_Face(library, path.c_str(), 0, &face_));
    if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) throw BadShape("the font '" + name_ + "' has no outlines");
    if (face_->charmap == nullptr && FT_Select_Charmap(face_, FT_ENCODING_MS_SYMBOL) != 0 && face_->num_charmaps > 0) {
      check(FT_Set_Charmap(face_, face_->charmaps[0]));
    }
  }

  // From z = 0 to 1, unless it is flat.
  const Glyph& glyph(FT_UInt number, bool flat) {
    if (const auto known = glyphs_.find({number, flat}); known != glyphs_.end()) return known->second;
    check(FT_Load_Glyph(face_, number, FT_LOAD_NO_SCALE));
    // Shifted by a bit, so that the points halfway between two control points are whole numbers too.
    const FT_Outline_Funcs steps{GlyphPen::move_to, GlyphPen::line_to, GlyphPen::conic_to, GlyphPen::cubic_to, 1, 0};
    GlyphPen pen{.scale = in_ems(1) / 2};
    check(FT_Outline_Decompose(&face_->glyph->outline, &steps, &pen));
    const ShapeModel shape = make_prism(pen.outline, 0, flat ? 0 : 1, false, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {}});
    return glyphs_[{number, flat}] = {.shape = shape.packed()->bounds.empty() ? std::nullopt : std::optional(shape),
                                      .bearing = in_ems(face_->glyph->metrics.horiBearingX),
                                      .advance = in_ems(face_->glyph->metrics.horiAdvance)};
  }

  double kerning(FT_UInt left, FT_UInt right) const {
    FT_Vector units{};
    check(FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &units));
    return in_ems(units.x);
  }

  FT_UInt glyph_of(char32_t code) const {
    constexpr char32_t symbol_page = 0xF000;
    const FT_UInt glyph = FT_Get_Char_Index(face_, code);
    return glyph != 0 || code > 0xFF ? glyph : FT_Get_Char_Index(face_, symbol_page + code);
  }

 private:
  double in_ems(FT_Pos units) const { return static_cast<double>(units) / face_->units_per_EM; }
  void check(FT_Error error) const {
    if (error != 0)
      throw BadShape("cannot read the font '" + name_ + "' (FreeType error " + std::to_string(error) + ")");
  }

  std::string name_;
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;  // the library owns it
  std::map<std::pair<FT_UInt, bool>, Glyph> glyphs_;
};

Font::Font(const std::filesystem::path& path) : face_(std::make_unique<Face>(path)) {}
Font::~Font() = default;

SharedCompound Font::text(std::u32string_view characters, double thickness, Vec2d offset) {
  const bool flat = std::abs(thickness) < face_tolerance;
  std::vector<Object> parts;
  parts.reserve(characters.size());
  Vec2d origin;
  std::optional<FT_UInt> before;
  for (const char32_t& character : characters) {
    const FT_UInt number = face_->glyph_of(character);
    const Glyph& glyph = face_->glyph(number, flat);
    origin.x += before ? face_->kerning(*before, number) : -glyph.bearing;
    const Vec3d place{origin.x, origin.y, 0};
    if (glyph.shape) {
      parts.emplace_back(*glyph.shape).transform = {.z = {0, 0, flat ? 1 : thickness}, .offset = place};
    } else if (!before || &character == &characters.back()) {
      // As in POV-Ray, a space at either end counts for the text's extent. No ray meets a point.
      parts.emplace_back(ShapeModel{SphereModel{.centre = place, .radius = 0}});
    }
    origin = origin + offset + Vec2d{glyph.advance, 0};
    before = number;
  }
  return make_compound(Combination::union_, std::move(parts));
}

}  // namespace wfrt
