// The forms of a colour: `color`, `rgb` and its kin, `red 1 green 0.5`, or any expression.
#include "io/pov/language/expression.h"

namespace wfrt::pov {
namespace {

struct ColourForm {
  int size = 0;  // 0 for a word that is no form
  bool fourth_is_transmit = false;
  bool srgb = false;
};

ColourForm colour_form(Keyword word) {
  switch (word) {
    case Keyword::rgb: return {3};
    case Keyword::rgbf: return {4};
    case Keyword::rgbt: return {4, true};
    case Keyword::rgbft: return {5};
    case Keyword::srgb: return {3, false, true};
    case Keyword::srgbf: return {4, false, true};
    case Keyword::srgbt: return {4, true, true};
    case Keyword::srgbft: return {5, false, true};
    default: return {};
  }
}

int colour_component(Keyword word) {
  switch (word) {
    case Keyword::red: return 0;
    case Keyword::green: return 1;
    case Keyword::blue: return 2;
    case Keyword::alpha:
    case Keyword::filter: return 3;
    case Keyword::transmit: return 4;
    default: return -1;
  }
}

// Components past the form's own are kept: `rgb <1, 0, 0, 0.5>` has a filter.
Numbers read_colour_form(Interpreter& in, ColourForm form) {
  Numbers colour = promoted(read_sum(in), form.size);
  colour.size = 5;
  if (form.fourth_is_transmit) colour.items[4] = std::exchange(colour.items[3], 0);
  if (form.srgb) {
    const Vec3d linear = in.statements.from_srgb(in.parser, first_three(colour));
    for (int i = 0; i < 3; ++i) colour.items[i] = linear[i];
  }
  return colour;
}

}  // namespace

bool is_colour_keyword(Keyword word) {
  return word == Keyword::color || colour_form(word).size > 0 || colour_component(word) >= 0;
}

void read_colour_components(Interpreter& in, Numbers& colour) {
  for (int component = 0; (component = colour_component(in.parser.keyword())) >= 0;) {
    in.parser.next();
    colour.items[component] = read_float(in);
  }
}

Numbers read_colour(Interpreter& in) {
  Parser& parser = in.parser;
  while (parser.accept(Keyword::color)) {
  }
  Numbers colour{.size = 5};
  if (const ColourForm form = colour_form(parser.keyword()); form.size > 0) {
    parser.next();
    colour = read_colour_form(in, form);
  } else if (colour_component(parser.keyword()) < 0) {
    if (!parser.at_expression()) parser.unexpected("a colour");
    colour = promoted(read_sum(in), 5);
  }
  read_colour_components(in, colour);
  return colour;
}

}  // namespace wfrt::pov
