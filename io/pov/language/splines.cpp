#include "io/function/spline.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"

namespace wfrt::pov {
namespace {

std::optional<SplineKind> accept_spline_kind(Parser& parser) {
  if (parser.accept(Keyword::linear_spline)) return SplineKind::linear;
  if (parser.accept(Keyword::quadratic_spline)) return SplineKind::quadratic;
  if (parser.accept(Keyword::cubic_spline)) return SplineKind::cubic;
  if (parser.accept(Keyword::natural_spline)) return SplineKind::natural;
  return std::nullopt;
}

}  // namespace

SplineRef read_spline(Interpreter& in) {
  Parser& parser = in.parser;
  const Block block = parser.open(Keyword::spline);
  auto spline = std::make_shared<Spline>();
  if (const auto* named = in.value_as<SplineRef>(); named && in.input.next_symbol() != '(') {
    *spline = **named;
    parser.next();
  }
  while (!parser.close(block)) {
    if (const auto kind = accept_spline_kind(parser)) {
      spline->kind = *kind;
      continue;
    }
    if (!parser.at_expression()) parser.unexpected(block);
    const double time = parser.number();
    parser.comma();
    const Numbers point = parser.numbers();
    parser.comma();
    spline->size = max(spline->size, point.size);
    spline->knots.push_back({time, promoted(point, spline->size).items});
  }
  if (spline->knots.empty()) parser.fail(block.position, "a spline needs at least one point");
  spline->prepare();
  return spline;
}

Numbers read_spline_call(Interpreter& in, const SplineRef& spline) {
  Parser& parser = in.parser;
  parser.next();
  parser.expect('(');
  const double time = parser.number();
  parser.comma();
  const SplineKind kind = accept_spline_kind(parser).value_or(spline->kind);
  parser.expect(')');
  return spline_value(*spline, kind, time);
}

Numbers spline_value(const Spline& spline, SplineKind kind, double time) {
  Numbers result{.size = spline.size};
  for (int i = 0; i < result.size; ++i) result.items[i] = spline_at(span_of(spline.knots), kind, time, i);
  return result;
}

}  // namespace wfrt::pov
