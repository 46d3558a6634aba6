// The reserved words of POV-Ray 3.7. Those that C++ reserves too end in an underscore: Keyword::union_.
// The British spellings (colour, colour_map, fade_colour, quick_colour, use_colour) read as the American ones.
#pragma once

#include <cstdint>
#include <string_view>

// clang-format off
#define WFRT_POV_KEYWORDS(WORD, ESCAPED) \
  WORD(aa_level) WORD(aa_threshold) WORD(abs) WORD(absorption) WORD(accuracy) WORD(acos) WORD(acosh) WORD(adaptive) \
  WORD(adc_bailout) WORD(agate) WORD(agate_turb) WORD(albedo) WORD(all) WORD(all_intersections) WORD(alpha) \
  WORD(altitude) WORD(always_sample) WORD(ambient) WORD(ambient_light) WORD(angle) WORD(anisotropy) WORD(aoi) \
  WORD(aperture) WORD(append) WORD(arc_angle) WORD(area_illumination) WORD(area_light) WORD(array) WORD(asc) \
  WORD(ascii) WORD(asin) WORD(asinh) WORD(assumed_gamma) WORD(atan) WORD(atan2) WORD(atanh) \
  WORD(autostop) WORD(average) WORD(b_spline) WORD(background) WORD(bezier_spline) WORD(bicubic_patch) \
  WORD(bitwise_and) WORD(bitwise_or) WORD(bitwise_xor) WORD(black_hole) WORD(blob) WORD(blue) WORD(blur_samples) \
  WORD(bmp) WORD(bokeh) WORD(bounded_by) WORD(box) WORD(boxed) WORD(bozo) ESCAPED(break) WORD(brick) \
  WORD(brick_size) WORD(brightness) WORD(brilliance) WORD(bump_map) WORD(bump_size) WORD(bumps) WORD(camera) \
  ESCAPED(case) WORD(caustics) WORD(ceil) WORD(cells) WORD(charset) WORD(checker) WORD(chr) WORD(circular) \
  WORD(clipped_by) WORD(clock) WORD(clock_delta) WORD(clock_on) WORD(collect) WORD(color) WORD(color_map) \
  WORD(component) WORD(composite) WORD(concat) WORD(cone) WORD(confidence) WORD(conic_sweep) WORD(conserve_energy) \
  WORD(contained_by) WORD(control0) WORD(control1) WORD(coords) WORD(cos) WORD(cosh) WORD(count) WORD(crackle) \
  WORD(crand) WORD(cube) WORD(cubic) WORD(cubic_spline) WORD(cubic_wave) WORD(cutaway_textures) WORD(cylinder) \
  WORD(cylindrical) WORD(datetime) WORD(debug) WORD(declare) ESCAPED(default) WORD(defined) WORD(degrees) \
  WORD(density) WORD(density_file) WORD(density_map) WORD(dents) WORD(deprecated) WORD(df3) WORD(difference) \
  WORD(diffuse) WORD(dimension_size) WORD(dimensions) WORD(direction) WORD(disc) WORD(dispersion) \
  WORD(dispersion_samples) WORD(dist_exp) WORD(distance) WORD(div) WORD(double_illuminate) WORD(dtag) \
  WORD(eccentricity) ESCAPED(else) WORD(elseif) WORD(emission) WORD(end) WORD(error) WORD(error_bound) \
  WORD(evaluate) WORD(exp) WORD(expand_thresholds) WORD(exponent) WORD(exr) WORD(exterior) WORD(extinction) \
  WORD(face_indices) WORD(facets) WORD(fade_color) WORD(fade_distance) WORD(fade_power) WORD(falloff) \
  WORD(falloff_angle) ESCAPED(false) WORD(fclose) WORD(file_exists) WORD(filter) WORD(final_clock) WORD(final_frame) \
  WORD(finish) WORD(fisheye) WORD(flatness) WORD(flip) WORD(floor) WORD(focal_point) WORD(fog) WORD(fog_alt) \
  WORD(fog_offset) WORD(fog_type) WORD(fopen) ESCAPED(for) WORD(form) WORD(frame_number) WORD(frequency) \
  WORD(fresnel) WORD(function) WORD(gamma) WORD(gather) WORD(gif) WORD(global_lights) WORD(global_settings) \
  WORD(gradient) WORD(granite) WORD(gray) WORD(gray_threshold) WORD(green) WORD(hdr) WORD(height_field) \
  WORD(hexagon) WORD(hf_gray_16) WORD(hierarchy) WORD(hollow) WORD(hypercomplex) ESCAPED(if) WORD(ifdef) WORD(iff) \
  WORD(ifndef) WORD(image_height) WORD(image_map) WORD(image_pattern) WORD(image_width) WORD(importance) \
  WORD(include) WORD(initial_clock) WORD(initial_frame) WORD(input_file_name) WORD(inside) WORD(inside_vector) \
  ESCAPED(int) WORD(interior) WORD(interior_texture) WORD(internal) WORD(interpolate) WORD(intersection) \
  WORD(intervals) WORD(inverse) WORD(ior) WORD(irid) WORD(irid_wavelength) WORD(isosurface) WORD(jitter) WORD(jpeg) \
  WORD(julia) WORD(julia_fractal) WORD(lambda) WORD(lathe) WORD(leopard) WORD(light_group) WORD(light_source) \
  WORD(linear_spline) WORD(linear_sweep) WORD(ln) WORD(load_file) WORD(local) WORD(location) WORD(log) WORD(look_at) \
  WORD(looks_like) WORD(low_error_factor) WORD(macro) WORD(magnet) WORD(major_radius) WORD(mandel) WORD(map_type) \
  WORD(marble) WORD(material) WORD(material_map) WORD(matrix) WORD(max) WORD(max_extent) WORD(max_gradient) \
  WORD(max_intersections) WORD(max_iteration) WORD(max_sample) WORD(max_trace) WORD(max_trace_level) \
  WORD(maximum_reuse) WORD(media) WORD(media_attenuation) WORD(media_interaction) WORD(merge) WORD(mesh) WORD(mesh2) \
  WORD(mesh_camera) WORD(metallic) WORD(method) WORD(metric) WORD(min) WORD(min_extent) WORD(minimum_reuse) \
  WORD(mm_per_unit) WORD(mod) WORD(mortar) WORD(natural_spline) WORD(nearest_count) WORD(no) WORD(no_bump_scale) \
  WORD(no_image) WORD(no_radiosity) WORD(no_reflection) WORD(no_shadow) WORD(noise_generator) WORD(normal) \
  WORD(normal_indices) WORD(normal_map) WORD(normal_vectors) WORD(now) WORD(number_of_sides) WORD(number_of_tiles) \
  WORD(number_of_waves) WORD(object) WORD(octaves) WORD(off) WORD(offset) WORD(omega) WORD(omnimax) WORD(on) \
  WORD(once) WORD(onion) WORD(open) WORD(orient) WORD(orientation) WORD(orthographic) WORD(ovus) WORD(panoramic) \
  WORD(parallel) WORD(parametric) WORD(pass_through) WORD(pattern) WORD(pavement) WORD(perspective) WORD(pgm) \
  WORD(phase) WORD(phong) WORD(phong_size) WORD(photons) WORD(pi) WORD(pigment) WORD(pigment_map) \
  WORD(pigment_pattern) WORD(planar) WORD(plane) WORD(png) WORD(point_at) WORD(poly) WORD(poly_wave) WORD(polygon) \
  WORD(polynomial) WORD(pot) WORD(pow) WORD(ppm) WORD(precision) WORD(precompute) WORD(premultiplied) \
  WORD(pretrace_end) WORD(pretrace_start) WORD(prism) WORD(prod) WORD(projected_through) WORD(pwr) \
  WORD(quadratic_spline) WORD(quadric) WORD(quartic) WORD(quaternion) WORD(quick_color) WORD(quilted) WORD(radial) \
  WORD(radians) WORD(radiosity) WORD(radius) WORD(rainbow) WORD(ramp_wave) WORD(rand) WORD(range) WORD(ratio) \
  WORD(read) WORD(reciprocal) WORD(recursion_limit) WORD(red) WORD(reflection) WORD(reflection_exponent) \
  WORD(refraction) WORD(render) WORD(repeat) WORD(rgb) WORD(rgbf) WORD(rgbft) WORD(rgbt) WORD(right) WORD(ripples) \
  WORD(rotate) WORD(roughness) WORD(samples) WORD(save_file) WORD(scale) WORD(scallop_wave) WORD(scattering) \
  WORD(seed) WORD(select) WORD(shadowless) WORD(sin) WORD(sine_wave) WORD(sinh) WORD(sint16be) WORD(sint16le) \
  WORD(sint32be) WORD(sint32le) WORD(sint8) WORD(size) WORD(sky) WORD(sky_sphere) WORD(slice) WORD(slope) \
  WORD(slope_map) WORD(smooth) WORD(smooth_triangle) WORD(solid) WORD(sor) WORD(spacing) WORD(specular) WORD(sphere) \
  WORD(sphere_sweep) WORD(spherical) WORD(spiral1) WORD(spiral2) WORD(spline) WORD(split_union) WORD(spotlight) \
  WORD(spotted) WORD(sqr) WORD(sqrt) WORD(square) WORD(srgb) WORD(srgbf) WORD(srgbft) WORD(srgbt) WORD(statistics) \
  WORD(steps) WORD(str) WORD(strcmp) WORD(strength) WORD(strlen) WORD(strlwr) WORD(strupr) WORD(sturm) WORD(substr) \
  WORD(subsurface) WORD(sum) WORD(superellipsoid) ESCAPED(switch) WORD(sys) WORD(t) WORD(tan) WORD(tanh) \
  WORD(target) WORD(text) WORD(texture) WORD(texture_list) WORD(texture_map) WORD(tga) WORD(thickness) \
  WORD(threshold) WORD(tiff) WORD(tightness) WORD(tile2) WORD(tiles) WORD(tiling) WORD(tolerance) WORD(toroidal) \
  WORD(torus) WORD(trace) WORD(transform) WORD(translate) WORD(translucency) WORD(transmit) WORD(triangle) \
  WORD(triangle_wave) WORD(triangular) ESCAPED(true) WORD(ttf) WORD(turb_depth) WORD(turbulence) WORD(type) WORD(u) \
  WORD(u_steps) WORD(uint16be) WORD(uint16le) WORD(uint8) WORD(ultra_wide_angle) WORD(undef) ESCAPED(union) WORD(up) \
  WORD(use_alpha) WORD(use_color) WORD(use_index) WORD(utf8) WORD(uv_indices) WORD(uv_mapping) WORD(uv_vectors) \
  WORD(v) WORD(v_steps) WORD(val) WORD(variance) WORD(vaxis_rotate) WORD(vcross) WORD(vdot) WORD(version) \
  WORD(vertex_vectors) WORD(vlength) WORD(vnormalize) WORD(vrotate) WORD(vstr) WORD(vturbulence) WORD(warning) \
  WORD(warp) WORD(water_level) WORD(waves) ESCAPED(while) WORD(width) WORD(wood) WORD(wrinkles) WORD(write) WORD(x) \
  WORD(xyz) WORD(y) WORD(yes) WORD(z)
// clang-format on

namespace wfrt::pov {

#define WFRT_POV_WORD(word) word,
#define WFRT_POV_ESCAPED(word) word##_,
enum class Keyword : std::uint16_t { none, WFRT_POV_KEYWORDS(WFRT_POV_WORD, WFRT_POV_ESCAPED) past_last };
#undef WFRT_POV_WORD
#undef WFRT_POV_ESCAPED

std::string_view spelling(Keyword keyword);

}  // namespace wfrt::pov
