#include "io/pov/settings/global_settings.h"

#include "io/pov/language/simple_items.h"
#include "io/pov/settings/photon_statements.h"

namespace wfrt::pov {
namespace {

constexpr int deepest_trace_level = 256;  // as in POV-Ray
constexpr int most_subsurface_samples = 100'000;
constexpr int most_waves = 10'000;
constexpr int most_gather_rays = 1'000'000;

void parse_radiosity(Parser& parser, Radiosity& radiosity) {
  const Block block = parser.open(Keyword::radiosity);
  radiosity.enabled = true;
  while (!parser.close(block)) {
    if (parser.accept(Keyword::count)) {
      const Position position = parser.position();
      radiosity.count = max(parser.integer(), 1);
      if (radiosity.count > most_gather_rays)
        parser.fail(position, "count must be at most " + std::to_string(most_gather_rays));
      parser.comma();
      parser.optional_number();
    } else if (parser.accept(Keyword::recursion_limit)) {
      radiosity.recursion_limit = parse_within(parser, Keyword::recursion_limit, 1, 20);
    } else if (parser.accept(Keyword::normal)) {
      radiosity.use_bumps = parser.optional_boolean();
    } else if (parser.accept(Keyword::media)) {
      radiosity.use_fog = parser.optional_boolean();
    } else if (parser.accept(Keyword::save_file) || parser.accept(Keyword::load_file)) {
      parser.string();
    } else if (!accept_numbers(parser, {{Keyword::brightness, &radiosity.brightness},
                                        {Keyword::gray_threshold, &radiosity.grey_threshold},
                                        {Keyword::error_bound, &radiosity.error_bound},
                                        {Keyword::minimum_reuse, &radiosity.minimum_reuse},
                                        {Keyword::max_sample, &radiosity.max_sample}}) &&
               !accept_ignored(parser, {Keyword::adc_bailout, Keyword::always_sample, Keyword::low_error_factor,
                                        Keyword::maximum_reuse, Keyword::nearest_count, Keyword::pretrace_start,
                                        Keyword::pretrace_end, Keyword::subsurface})) {
      parser.unexpected(block);
    }
  }
  if (radiosity.max_sample <= 0) radiosity.max_sample = -1;
}

void parse_subsurface(Parser& parser, Subsurface& subsurface) {
  const Block block = parser.open(Keyword::subsurface);
  subsurface.enabled = true;
  while (!parser.close(block)) {
    if (parser.accept(Keyword::samples)) {
      subsurface.diffusion_samples = parse_within(parser, Keyword::samples, 0, most_subsurface_samples);
      parser.comma();
      subsurface.single_samples = parse_within(parser, Keyword::samples, 0, most_subsurface_samples);
    } else if (!accept_ignored(parser, {Keyword::radiosity})) {
      parser.unexpected(block);
    }
  }
}

}  // namespace

bool GlobalSettings::accept_trace_limit(Parser& parser, Settings& settings) {
  if (!parser.accept(Keyword::max_trace_level)) return accept_ignored(parser, {Keyword::max_intersections});
  settings.max_trace_level = clamp(parser.integer(), 1, deepest_trace_level);
  return true;
}

void GlobalSettings::parse(Parser& parser, Settings& settings) {
  const Block block = parser.open(Keyword::global_settings);
  while (!parser.close(block)) {
    const Position position = parser.position();
    if (parser.accept(Keyword::assumed_gamma)) {
      const bool srgb = parser.accept(Keyword::srgb);
      const double gamma = srgb ? 2.2 : parser.number();
      if (!(gamma > 0)) parser.fail(position, "assumed_gamma must be greater than 0");
      if (!assumed_gamma) {
        srgb_gamma = srgb;
        assumed_gamma = gamma;
      } else if (gamma != *assumed_gamma || srgb != srgb_gamma) {
        parser.warn(position, "this assumed_gamma is ignored; as in POV-Ray, the first one holds");
      }
    } else if (parser.accept(Keyword::ambient_light)) {
      settings.ambient_light = parser.colour().colour;
    } else if (parser.accept(Keyword::irid_wavelength)) {
      settings.irid_wavelength = parser.colour().colour;
    } else if (parser.accept(Keyword::number_of_waves)) {
      const int waves = parser.integer();
      if (waves > most_waves) parser.fail(position, "number_of_waves can be at most " + std::to_string(most_waves));
      if (waves < 1) parser.warn(position, "number_of_waves must be at least 1, and is taken as that");
      settings.number_of_waves = max(waves, 1);
    } else if (parser.accept(Keyword::noise_generator)) {
      noise_generator = parse_within(parser, Keyword::noise_generator, 1, 3);
    } else if (parser.accept(Keyword::charset)) {
      if (!parser.accept(Keyword::ascii) && !parser.accept(Keyword::utf8) && !parser.accept(Keyword::sys))
        parser.unexpected("ascii, utf8 or sys");
    } else if (parser.accept(Keyword::radiosity)) {
      parse_radiosity(parser, settings.radiosity);
    } else if (parser.accept(Keyword::photons)) {
      parse_photon_settings(parser, settings.photons);
    } else if (parser.accept(Keyword::subsurface)) {
      parse_subsurface(parser, settings.subsurface);
    } else if (parser.accept(Keyword::mm_per_unit)) {
      settings.subsurface.mm_per_unit = static_cast<float>(parser.number());
      if (!(settings.subsurface.mm_per_unit > 0)) parser.fail(position, "mm_per_unit must be greater than 0");
    } else if (!accept_trace_limit(parser, settings) &&
               !accept_numbers(parser, {{Keyword::adc_bailout, &settings.adc_bailout}}) &&
               !accept_ignored(parser, {Keyword::hf_gray_16})) {
      parser.unexpected(block);
    }
  }
}

OutputCurve GlobalSettings::output_curve(double version) const {
  if (srgb_gamma || (!assumed_gamma && version < 3.7)) return {.srgb = false};
  return {.gamma = static_cast<float>(assumed_gamma.value_or(1))};
}

// The colour that the output curve turns into these levels.
Vec3d GlobalSettings::from_srgb(Vec3d colour, double version) const {
  const OutputCurve curve = output_curve(version);
  if (!curve.srgb) return colour;
  for (int i = 0; i < 3; ++i) {
    const double linear = srgb_to_linear(colour[i]);
    colour.at(i) = curve.gamma == 1 ? linear : std::pow(max(linear, 0.0), 1 / assumed_gamma.value_or(1));
  }
  return colour;
}

}  // namespace wfrt::pov
