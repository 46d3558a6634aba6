#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

Warp parse_turbulence_warp(Parser& parser) {
  TurbulenceWarp warp;
  while (accept_turbulence(parser, warp.amount, warp.turbulence)) {
  }
  return {WarpKind::turbulence, Parameters::of(warp)};
}

Warp parse_repeat_warp(Parser& parser) {
  const Position position = parser.position();
  const Vec3d step = parser.vector3();
  if (int{step.x != 0} + int{step.y != 0} + int{step.z != 0} != 1) {
    parser.fail(position, "a repeat warp needs a vector along one axis");
  }
  RepeatWarp warp{.width = static_cast<float>(step.x + step.y + step.z), .axis = step.x != 0 ? 0 : step.y != 0 ? 1 : 2};
  for (;;) {
    if (parser.accept(Keyword::offset)) {
      warp.offset = parser.vector3();
    } else if (parser.accept(Keyword::flip)) {
      const Vec3d flip = parser.vector3();
      for (int axis = 0; axis < 3; ++axis) warp.flip.at(axis) = flip[axis] != 0 ? -1 : 1;
    } else {
      return {WarpKind::repeat, Parameters::of(warp)};
    }
  }
}

Warp parse_black_hole(Parser& parser) {
  BlackHoleWarp hole{.centre = parser.vector3()};
  parser.comma();
  hole.radius = parser.number();
  bool acts = true;
  for (;;) {
    if (parser.accept(Keyword::strength)) {
      hole.strength = parser.number();
    } else if (parser.accept(Keyword::falloff)) {
      hole.falloff = parser.number();
    } else if (parser.accept(Keyword::inverse)) {
      hole.sign = -1;
    } else if (parser.accept(Keyword::repeat)) {
      hole.repeat = parser.vector3();
    } else if (parser.accept(Keyword::turbulence)) {
      hole.scatter = parser.vector3();
    } else if (parser.accept(Keyword::type)) {
      acts = parser.integer() == 0;
      if (!acts) parser.warn("only a black hole of type 0 has an effect");
    } else {
      break;
    }
  }
  if (!acts) hole.strength = 0;
  // A repeated hole is made to fit its cell.
  for (int axis = 0; axis < 3; ++axis) {
    if (hole.repeat[axis] <= 0) continue;
    hole.centre.at(axis) = max(hole.centre[axis], hole.radius);
    hole.repeat.at(axis) = max(hole.repeat[axis], hole.centre[axis] + hole.radius + hole.scatter[axis]);
  }
  return {WarpKind::black_hole, Parameters::of(hole)};
}

Warp parse_mapping_warp(Parser& parser, WarpKind kind) {
  MappingWarp warp;
  if (kind == WarpKind::planar && parser.at_expression()) {
    warp.orientation = normalize(parser.vector3());
    parser.comma();
    warp.distance = parser.optional_number().value_or(0);
  }
  for (;;) {
    if (parser.accept(Keyword::orientation)) {
      warp.orientation = normalize(parser.vector3());
    } else if (parser.accept(Keyword::dist_exp)) {
      warp.distance_exponent = parser.number();
    } else if (parser.accept(Keyword::major_radius)) {
      warp.major_radius = parser.number();
    } else {
      return {kind, Parameters::of(warp)};
    }
  }
}

Warp parse_warp_body(Parser& parser) {
  if (parser.at(Keyword::turbulence)) return parse_turbulence_warp(parser);
  if (parser.accept(Keyword::repeat)) return parse_repeat_warp(parser);
  if (parser.accept(Keyword::black_hole)) return parse_black_hole(parser);
  if (parser.accept(Keyword::cylindrical)) return parse_mapping_warp(parser, WarpKind::cylindrical);
  if (parser.accept(Keyword::spherical)) return parse_mapping_warp(parser, WarpKind::spherical);
  if (parser.accept(Keyword::toroidal)) return parse_mapping_warp(parser, WarpKind::toroidal);
  if (parser.accept(Keyword::planar)) return parse_mapping_warp(parser, WarpKind::planar);
  if (parser.accept(Keyword::cubic)) return {WarpKind::cubic};
  parser.unexpected("a kind of warp");
}

}  // namespace

bool accept_turbulence(Parser& parser, Vec3f& amount, Turbulence& turbulence) {
  if (parser.accept(Keyword::turbulence)) {
    amount = narrow(parser.vector3());
  } else if (parser.accept(Keyword::octaves)) {
    turbulence.octaves = static_cast<int>(clamp(parser.number(), 1.0, 10.0));
  } else if (parser.accept(Keyword::lambda)) {
    turbulence.lambda = read_float(parser);
  } else if (parser.accept(Keyword::omega)) {
    turbulence.omega = read_float(parser);
  } else {
    return false;
  }
  return true;
}

Warp parse_warp(Parser& parser) {
  const Block block = parser.open(Keyword::warp);
  const Warp warp = parse_warp_body(parser);
  parser.expect_close(block);
  return warp;
}

}  // namespace wfrt::pov
