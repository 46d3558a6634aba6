#include "io/pov/objects/media_statement.h"

#include "io/pov/language/simple_items.h"

namespace wfrt::pov {
namespace {

constexpr int most_samples = 100'000;  // on a segment: intervals times samples

void parse_scattering(Parser& parser, MediumModel& model) {
  const Block block = parser.open(Keyword::scattering);
  model.medium.phase = static_cast<PhaseFunction>(parse_within(parser, Keyword::scattering, 1, 5));
  parser.comma();
  model.medium.scattering = parser.colour().colour;
  while (!parser.close(block)) {
    if (!accept_numbers(parser, {{Keyword::eccentricity, &model.medium.eccentricity},
                                 {Keyword::extinction, &model.scattered_extinction}}))
      parser.unexpected(block);
  }
}

bool accept_sampling_item(Parser& parser, MediumSampling& sampling) {
  if (parser.accept(Keyword::method)) {
    sampling.method = static_cast<MediumMethod>(parse_within(parser, Keyword::method, 1, 3));
  } else if (parser.accept(Keyword::intervals)) {
    sampling.intervals = parse_within(parser, Keyword::intervals, 1, most_samples);
  } else if (parser.accept(Keyword::samples)) {
    sampling.samples = parse_within(parser, Keyword::samples, 1, most_samples);
    parser.comma();
    parser.optional_number();
  } else if (parser.accept(Keyword::aa_level)) {
    sampling.aa_level = parse_within(parser, Keyword::aa_level, 1, max_medium_aa_level);
  } else {
    return accept_numbers(parser, {{Keyword::aa_threshold, &sampling.aa_threshold},
                                   {Keyword::jitter, &sampling.jitter},
                                   {Keyword::ratio, &sampling.lit_share}}) ||
           accept_ignored(parser, {Keyword::confidence, Keyword::variance});
  }
  return true;
}

}  // namespace

MediumModel parse_medium(Parser& parser, TextureReader& textures) {
  const Block block = parser.open(Keyword::media);
  MediumModel model;
  MediumSampling& sampling = model.medium.sampling;
  if (parser.version() < 3.5) sampling = {.method = MediumMethod::random, .intervals = 10, .samples = 1};
  if (const auto declared = parser.accept_declared<MediumModel>(Keyword::media)) model = *declared;
  while (!parser.close(block)) {
    if (parser.accept(Keyword::emission)) {
      model.medium.emission = parser.colour().colour;
    } else if (parser.accept(Keyword::absorption)) {
      model.absorption = parser.colour().colour;
    } else if (parser.accept(Keyword::scattering)) {
      parse_scattering(parser, model);
    } else if (parser.accept(Keyword::density)) {
      model.densities.push_back(textures.density());
    } else if (parser.accept(Keyword::collect)) {
      model.medium.collects_photons = parser.optional_boolean();
    } else if (const auto map = parser.accept_transform()) {
      for (PigmentModel& density : model.densities) density = transformed(density, *map);
    } else if (!accept_sampling_item(parser, sampling)) {
      parser.unexpected(block);
    }
  }
  if (sampling.samples > most_samples / sampling.intervals)
    parser.fail(block.position, "intervals times samples must be at most " + std::to_string(most_samples));
  return model;
}

}  // namespace wfrt::pov
