#include "io/pov/language/transforms.h"

namespace wfrt::pov {
namespace {

void warn_of_zero_scale(Parser& parser, Position position, int axis) {
  parser.warn(position, std::string("a scale of 0 along ") + "xyz"[axis] + " is taken as 1");
}

Affine3d read_scale(Parser& parser) {
  const Position position = parser.position();
  Vec3d factors = parser.vector3();
  for (int axis = 0; axis < 3; ++axis) {
    if (factors[axis] != 0) continue;
    factors.at(axis) = 1;
    warn_of_zero_scale(parser, position, axis);
  }
  return scaling(factors);
}

Affine3d read_matrix(Parser& parser) {
  const Position position = parser.position();
  Affine3d matrix;
  parser.expect('<');
  for (Vec3d* row : {&matrix.x, &matrix.y, &matrix.z, &matrix.offset}) {
    for (int axis = 0; axis < 3; ++axis) {
      row->at(axis) = parser.number();
      parser.comma();
    }
  }
  parser.expect('>');
  for (int axis = 0; axis < 3; ++axis) {
    if (matrix.x[axis] != 0 || matrix.y[axis] != 0 || matrix.z[axis] != 0) continue;
    (axis == 0 ? matrix.x : axis == 1 ? matrix.y : matrix.z).at(axis) = 1;
    warn_of_zero_scale(parser, position, axis);
  }
  if (matrix.determinant() == 0) parser.fail(position, "this matrix is singular: it flattens space");
  return matrix;
}

std::optional<Affine3d> accept_named_transform(Interpreter& in) {
  const auto* named = in.value_as<TransformRef>();
  if (!named) return std::nullopt;
  in.parser.next();
  return **named;
}

Affine3d read_transform_block(Interpreter& in) {
  Parser& parser = in.parser;
  if (const auto named = accept_named_transform(in)) return *named;
  const Parser::Nesting nesting(parser);
  const Block block = parser.open(Keyword::transform);
  Affine3d result;
  bool inverse = false;
  while (!parser.close(block)) {
    if (parser.accept(Keyword::inverse)) {
      inverse = true;
      continue;
    }
    std::optional<Affine3d> step = accept_named_transform(in);
    if (!step) step = read_transform(in);
    if (!step) parser.unexpected(block);
    result = result.then(*step);
  }
  if (!std::isnormal(result.determinant()) || !std::isfinite(length(result.offset)))
    parser.fail(block.position, "this transform grows or shrinks beyond what numbers can hold");
  return inverse ? result.inverse() : result;
}

}  // namespace

std::optional<Affine3d> read_transform(Interpreter& in) {
  Parser& parser = in.parser;
  if (parser.accept(Keyword::translate)) return translation(parser.vector3());
  if (parser.accept(Keyword::rotate)) return rotation(parser.vector3());
  if (parser.accept(Keyword::scale)) return read_scale(parser);
  if (parser.accept(Keyword::matrix)) return read_matrix(parser);
  if (parser.accept(Keyword::transform)) return read_transform_block(in);
  return std::nullopt;
}

}  // namespace wfrt::pov
