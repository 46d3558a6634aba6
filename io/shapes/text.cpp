#include "io/shapes/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "io/shapes/spline_shapes.h"

namespace wfrt {
namespace {

// Receives a glyph's contours from FreeType. It swaps x and y: inside tests look along the outline's x, and that way
// they cross one glyph and not the rest of the line.
struct GlyphPen {
  OutlineBuilder outline;
  Vec2d origin, at;
  double scale = 1;

  Vec2d place(const FT_Vector* point) const {
    return {origin.y + static_cast<double>(point->y) * scale, origin.x + static_cast<double>(point->x) * scale};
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

class Font {
 public:
  explicit Font(const std::filesystem::path& path) : name_(path.string()) {
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library));
    library_.reset(library);
    check(FT_New_Face(library, path.c_str(), 0, &face_));
    if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) throw BadShape("the font '" + name_ + "' has no outlines");
    if (face_->charmap == nullptr && FT_Select_Charmap(face_, FT_ENCODING_MS_SYMBOL) != 0 && face_->num_charmaps > 0) {
      check(FT_Set_Charmap(face_, face_->charmaps[0]));
    }
  }

  OutlineBuilder draw(std::u32string_view text, Vec2d offset) const {
    // Shifted by a bit, so that the points halfway between two control points are whole numbers too.
    const FT_Outline_Funcs steps{GlyphPen::move_to, GlyphPen::line_to, GlyphPen::conic_to, GlyphPen::cubic_to, 1, 0};
    const auto in_ems = [&](FT_Pos units) { return static_cast<double>(units) / face_->units_per_EM; };
    GlyphPen pen{.scale = in_ems(1) / 2};
    FT_UInt before = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const FT_UInt glyph = glyph_of(text[i]);
      check(FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE));
      FT_Vector kerning{};
      if (i > 0) check(FT_Get_Kerning(face_, before, glyph, FT_KERNING_UNSCALED, &kerning));
      pen.origin.x += in_ems(i == 0 ? -face_->glyph->metrics.horiBearingX : kerning.x);
      pen.outline.start_layer();
      check(FT_Outline_Decompose(&face_->glyph->outline, &steps, &pen));
      pen.origin = pen.origin + offset + Vec2d{in_ems(face_->glyph->metrics.horiAdvance), 0};
      before = glyph;
    }
    return pen.outline;
  }

 private:
  FT_UInt glyph_of(char32_t code) const {
    constexpr char32_t symbol_page = 0xF000;
    const FT_UInt glyph = FT_Get_Char_Index(face_, code);
    return glyph != 0 || code > 0xFF ? glyph : FT_Get_Char_Index(face_, symbol_page + code);
  }
  void check(FT_Error error) const {
    if (error != 0)
      throw BadShape("cannot read the font '" + name_ + "' (FreeType error " + std::to_string(error) + ")");
  }

  std::string name_;
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;  // the library owns it
};

}  // namespace

ShapeModel make_text(const std::filesystem::path& font, std::u32string_view text, double thickness, Vec2d offset) {
  return make_prism(Font(font).draw(text, offset), 0, thickness, false, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {}});
}

}  // namespace wfrt
