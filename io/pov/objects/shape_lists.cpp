// The statements of shapes that are given by a list of points or components.
#include "io/pov/objects/shape_arguments.h"
#include "io/pov/textures/texture_reader.h"
#include "io/shapes/bicubic_patch.h"
#include "io/shapes/blob.h"
#include "io/shapes/spline_shapes.h"

namespace wfrt::pov {
namespace {

// A count, then that many items.
template <class Read>
auto parse_counted(Parser& parser, Read&& read) {
  const int count = parser.integer();
  Vector<decltype(read())> items;
  for (int i = 0; i < count; ++i) {
    parser.comma();
    if (!parser.at_expression()) {
      parser.fail("expected " + std::to_string(count) + " points, found only " + std::to_string(i));
    }
    items.push_back(read());
  }
  return items;
}

Vector<Vec2d> parse_flat_points(Parser& parser) {
  return parse_counted(parser, [&] { return parser.vector2(); });
}

bool accept_outline_spline(Parser& parser, CurveKind& kind) {
  switch (parser.keyword()) {
    case Keyword::linear_spline: kind = CurveKind::linear; break;
    case Keyword::quadratic_spline: kind = CurveKind::quadratic; break;
    case Keyword::cubic_spline: kind = CurveKind::cubic; break;
    case Keyword::bezier_spline: kind = CurveKind::bezier; break;
    default: return false;
  }
  parser.next();
  return true;
}

BlobPart parse_blob_part(Parser& parser, TextureReader& textures) {
  const Keyword kind = parser.next().keyword;
  const Block block = parser.open(kind);
  BlobPart part{.from = listed_vector(parser)};
  part.to = kind == Keyword::cylinder ? listed_vector(parser) : part.from;
  part.radius = listed_number(parser);
  parser.accept(Keyword::strength);
  part.strength = parser.number();
  while (!parser.close(block)) {
    if (const auto transform = parser.accept_transform()) {
      part.transform = part.transform.then(*transform);
      if (part.texture) part.texture = transformed(part.texture, *transform);
    } else if (!textures.accept_modifier(part.texture)) {
      parser.unexpected(block);
    }
  }
  return part;
}

}  // namespace

ShapeModel parse_polygon(Parser& parser) {
  return make_polygon(parse_counted(parser, [&] { return parser.vector3(); }));
}

ShapeModel parse_prism(Parser& parser) {
  CurveKind kind = CurveKind::linear;
  bool conic = false;
  for (;;) {
    if (parser.at(Keyword::linear_sweep) || parser.at(Keyword::conic_sweep)) {
      conic = parser.next().keyword == Keyword::conic_sweep;
    } else if (!accept_outline_spline(parser, kind)) {
      break;
    }
  }
  const double low = listed_number(parser), high = listed_number(parser);
  const Position position = parser.position();
  Vector<Vec2d> points = parse_flat_points(parser);
  ShapeModel prism = make_prism(kind, points, low, high, conic);
  if (!points.empty()) parser.warn(position, "the points after this prism's last loop are ignored");
  return prism;
}

ShapeModel parse_lathe(Parser& parser) {
  CurveKind kind = CurveKind::linear;
  accept_outline_spline(parser, kind);
  return make_lathe(kind, parse_flat_points(parser));
}

ShapeModel parse_sor(Parser& parser) { return make_sor(parse_flat_points(parser)); }

ShapeModel parse_sphere_sweep(Parser& parser) {
  CurveKind kind = CurveKind::linear;
  if (parser.accept(Keyword::b_spline)) {
    kind = CurveKind::b_spline;
  } else if (parser.accept(Keyword::cubic_spline)) {
    kind = CurveKind::cubic;
  } else if (!parser.accept(Keyword::linear_spline)) {
    parser.unexpected("'linear_spline', 'b_spline' or 'cubic_spline'");
  }
  parser.comma();
  const auto spheres = parse_counted(parser, [&] { return SweptSphere{listed_vector(parser), parser.number()}; });
  parser.comma();
  if (parser.accept(Keyword::tolerance)) parser.number();
  return make_sphere_sweep(kind, spheres);
}

ShapeModel parse_blob(Parser& parser, const ShapeContext& context) {
  const Parser::Nesting nesting(parser);
  Vector<BlobPart> parts;
  double threshold = 1;
  for (;;) {
    if (parser.accept(Keyword::threshold)) {
      threshold = parser.number();
    } else if (parser.accept(Keyword::component)) {
      const double strength = listed_number(parser), radius = listed_number(parser);
      const Vec3d centre = parser.vector3();
      parts.push_back({centre, centre, radius, strength});
    } else if (parser.at(Keyword::sphere) || parser.at(Keyword::cylinder)) {
      parts.push_back(parse_blob_part(parser, context.textures));
    } else if (!parse_shape_modifier(parser, nullptr)) {
      return make_blob(parts, threshold);
    }
  }
}

MeshModel parse_bicubic_patch(Parser& parser) {
  const Position start = parser.position();
  BicubicPatch patch;
  for (;; parser.comma()) {
    if (parser.accept(Keyword::type)) {
      const int type = parser.integer();
      if (type < 0) parser.fail("the type of a bicubic_patch must be 0 or 1");
    } else if (parser.accept(Keyword::flatness)) {
      patch.flatness = parser.number();
    } else if (parser.accept(Keyword::accuracy)) {
      parser.number();  // has no effect in POV-Ray either
    } else if (parser.accept(Keyword::u_steps)) {
      patch.u_steps = parser.integer();
    } else if (parser.accept(Keyword::v_steps)) {
      patch.v_steps = parser.integer();
    } else if (parser.accept(Keyword::uv_vectors)) {
      for (Vec2d& corner : patch.uv_corners) {
        corner = parser.vector2();
        parser.comma();
      }
    } else {
      break;
    }
  }
  for (Vec3d& point : patch.points) point = listed_vector(parser);
  return blaming(parser, start, [&] { return tessellate(patch); });
}

}  // namespace wfrt::pov
