#include "io/pov/settings/photon_statements.h"

#include "io/pov/language/simple_items.h"

namespace wfrt::pov {
namespace {

constexpr int most_gathered = 10'000;
constexpr int most_medium_steps = 100'000;

// The next of a list of numbers, any of which may be left out.
float next_number(Parser& parser, float otherwise) {
  const auto value = static_cast<float>(parser.optional_number().value_or(otherwise));
  parser.comma();
  return value;
}

// A radius of 0 follows the photons' density, and then its multiplier is ignored.
float parse_radius(Parser& parser) {
  const float radius = next_number(parser, 0);
  return max(radius * next_number(parser, 1), 0.0F);
}

}  // namespace

void parse_photon_settings(Parser& parser, PhotonSettings& photons) {
  const Block block = parser.open(Keyword::photons);
  photons.enabled = true;
  while (!parser.close(block)) {
    const Position position = parser.position();
    if (parser.accept(Keyword::spacing)) {
      photons.spacing = static_cast<float>(parser.number());
      if (!(photons.spacing > 0)) parser.fail(position, "the spacing of photons must be greater than 0");
    } else if (parser.accept(Keyword::count)) {
      photons.count = parse_within(parser, Keyword::count, 0, max_photons);
      photons.spacing = 0;
    } else if (parser.accept(Keyword::gather)) {
      next_number(parser, 0);
      photons.gathered = parse_within(parser, Keyword::gather, 1, most_gathered);
    } else if (parser.accept(Keyword::media)) {
      photons.medium_steps = parse_within(parser, Keyword::media, 0, most_medium_steps);
      parser.comma();
      photons.medium_spacing = next_number(parser, 1);
    } else if (parser.accept(Keyword::radius)) {
      photons.surface_radius = parse_radius(parser);
      photons.medium_radius = parse_radius(parser);
    } else if (parser.accept(Keyword::max_trace_level)) {
      constexpr int deepest = 256;
      photons.max_trace_level = clamp(parser.integer(), 1, deepest);
    } else if (parser.accept(Keyword::save_file) || parser.accept(Keyword::load_file)) {
      parser.string();
      parser.warn(position, "photon files are ignored; the photons are shot anew");
    } else if (!accept_numbers(parser,
                               {{Keyword::jitter, &photons.jitter}, {Keyword::adc_bailout, &photons.adc_bailout}}) &&
               !accept_ignored(parser, {Keyword::autostop, Keyword::expand_thresholds, Keyword::steps})) {
      parser.unexpected(block);
    }
  }
}

}  // namespace wfrt::pov
