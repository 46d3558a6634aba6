// The built-in functions of functions.inc, written as formulas. A call inlines them, so their constant parameters fold
// away and the machine needs no code for them. The manual names the surfaces; signs, scales and limits were measured.
#include "io/function/internal_functions.h"

#include "io/function/formula.h"

namespace wfrt {
namespace internal_functions {

using T = const Term&;
using Parameters = std::span<const Term>;  // those after x, y and z

// In the order of their numbers.
// clang-format off
enum Number : int {
  f_algbr_cyl1, f_algbr_cyl2, f_algbr_cyl3, f_algbr_cyl4, f_bicorn, f_bifolia, f_blob, f_blob2, f_boy_surface,
  f_comma, f_cross_ellipsoids, f_crossed_trough, f_cubic_saddle, f_cushion, f_devils_curve, f_devils_curve_2d,
  f_dupin_cyclid, f_ellipsoid, f_enneper, f_flange_cover, f_folium_surface, f_folium_surface_2d, f_glob, f_heart,
  f_helical_torus, f_helix1, f_helix2, f_hex_x, f_hex_y, f_hetero_mf, f_hunt_surface, f_hyperbolic_torus,
  f_isect_ellipsoids, f_kampyle_of_eudoxus, f_kampyle_of_eudoxus_2d, f_klein_bottle, f_kummer_surface_v1,
  f_kummer_surface_v2, f_lemniscate_of_gerono, f_lemniscate_of_gerono_2d, f_mesh1, f_mitre, f_nodal_cubic, f_odd,
  f_ovals_of_cassini, f_paraboloid, f_parabolic_torus, f_ph, f_pillow, f_piriform, f_piriform_2d, f_poly4,
  f_polytubes, f_quantum, f_quartic_paraboloid, f_quartic_saddle, f_quartic_cylinder, f_r, f_ridge, f_ridged_mf,
  f_rounded_box, f_sphere, f_spikes, f_spikes_2d, f_spiral, f_steiners_roman, f_strophoid, f_strophoid_2d,
  f_superellipsoid, f_th, f_torus, f_torus2, f_torus_gumdrop, f_umbrella, f_witch_of_agnesi, f_witch_of_agnesi_2d,
  f_noise3d, unused, f_noise_generator
};
// clang-format on

Term sq(T a) { return a * a; }
Term cube(T a) { return sq(a) * a; }
Term sqrt(T a) { return operate(Unary::sqrt, a); }
Term abs(T a) { return operate(Unary::abs, a); }
Term exp(T a) { return operate(Unary::exp, a); }
Term sin(T a) { return operate(Unary::sin, a); }
Term cos(T a) { return operate(Unary::cos, a); }
Term floor(T a) { return operate(Unary::floor, a); }
Term pow(T a, T b) { return operate(Opcode::power, a, b); }
Term mod(T a, T b) { return operate(Opcode::remainder, a, b); }
Term atan2(T a, T b) { return operate(Opcode::arc_tangent, a, b); }
Term min(T a, T b) { return operate(Opcode::minimum, a, b); }
Term max(T a, T b) { return operate(Opcode::maximum, a, b); }
Term if_less(T a, T b, T then, T otherwise) { return operate(Opcode::choose, a - b, then, otherwise); }
Term if_equal(T a, T b, T then, T otherwise) { return if_less(0, abs(a - b), otherwise, then); }
Term limited(T a, T limit = 10) { return max(min(a, limit), -limit); }
Term norm2(T x, T y, T z = 0) { return sq(x) + sq(y) + sq(z); }
Term norm(T x, T y, T z = 0) { return sqrt(norm2(x, y, z)); }
Term wrapped(T a, T period) { return a - floor(a / period) * period; }

struct Planar {
  Term x, y;
};

Planar turned(const Planar& p, T degrees) {
  const Term c = cos(degrees * (pi / 180)), s = sin(degrees * (pi / 180));
  return {p.x * c - p.y * s, p.x * s + p.y * c};
}

// The point in a curve's plane. The last three parameters are the switch, offset and angle of a surface of revolution.
Planar curve_point(T x, T y, T z, Parameters p) {
  const Parameters sor = p.last(3);
  const Planar swept = turned({norm(x, z) - sor[1], y}, sor[2]);
  return {if_less(0, sor[0], swept.x, x), if_less(0, sor[0], swept.y, y)};
}

// 0 is a square, 1 a circle, 2 a diamond and 3 a concave one.
Term section_distance(const Planar& p, T type) {
  const Term power = pow(pow(abs(p.x), 2 / type) + pow(abs(p.y), 2 / type), type / 2);
  return if_equal(type, 1, norm(p.x, p.y), if_equal(type, 0, max(abs(p.x), abs(p.y)), power));
}

template <class Curve>
Term algebraic_cylinder(T x, T y, T z, Parameters p, Curve curve) {
  const Planar q = curve_point(x, y, z, p);
  return limited(p[0] * curve(q.x, q.y), p[1]);
}

template <class Curve>
Term plane_curve(T x, T y, T z, Parameters p, Curve curve) {
  const Planar q = curve_point(x, y, z, p);
  return limited(p[0] * curve(q.x, q.y));
}

Term boy_surface(T x, T y, T z, Parameters p) {
  const Term w = 1 - z, r2 = norm2(x, y), z2 = sq(z), x2 = sq(x), y2 = sq(y);
  const Term value =
      64 * cube(w) * cube(z) - 48 * sq(w) * z2 * (3 * r2 + 2 * z2) +
      12 * w * z * (27 * sq(r2) - 24 * z2 * r2 + 36 * std::sqrt(2.0) * y * z * (y2 - 3 * x2) + 4 * sq(z2)) +
      (9 * r2 - 2 * z2) * (-81 * sq(r2) - 72 * z2 * r2 + 108 * std::sqrt(2.0) * x * z * (x2 - 3 * y2) + 4 * sq(z2));
  return limited(p[0] * p[1] * value);
}

// A ball with a tail that thins out along half a ring.
Term comma(T x, T y, T z, T size) {
  const Term tail = norm(norm(x + size / 4, z) - 0.75 * size, y) - size / 2 * cos(atan2(z, x) / 2);
  return min(norm(x - size / 2, y, z) - size / 2, max(-z, tail));
}

// A torus, inverted in a sphere.
Term dupin_cyclid(T x, T y, T z, Parameters p) {
  const Term k = sq(p[5]), r2 = norm2(x, y, z);
  const Term sum = sq(k) - 2 * k * (p[3] * x + p[4] * y) + (norm2(p[3], p[4], p[1]) - sq(p[2])) * r2;
  const Term skew = 8 * k * p[4] * (sq(p[2]) - sq(p[1])) * y * r2;  // POV-Ray's departs from the true surface by this
  return limited(p[0] * (4 * sq(p[1]) * norm2(k * x - p[3] * r2, k * z) - sq(sum) + skew));
}

Term three_ellipsoids(T x, T y, T z, Parameters p, Opcode join) {
  const auto along = [&](T axis, T u, T v) { return exp(-(norm2(u, v) * p[0] + sq(axis)) * p[1]); };
  return operate(join, operate(join, along(x, y, z), along(y, x, z)), along(z, x, y));
}

Term enneper(T x, T y, T z) {
  const Term saddle = (sq(y) - sq(x)) / if_less(abs(z), 0.2, 0.2, z);
  return 6 * sq(saddle / 4) - cube(saddle / 2 + 2 * sq(z) / 9);
}

Term hexagon_distance(const Planar& p) { return max(p.x, p.x / 2 + p.y * (std::sqrt(3.0) / 2)); }

// The distances along x and y from the nearest centre of a grid of hexagons.
Planar in_hexagon(T x, T y) {
  const double half_width = std::sqrt(3.0) / 2;
  const Planar odd{abs(wrapped(x, 2 * half_width) - half_width), abs(wrapped(y, 3) - 1.5)};
  const Planar even{half_width - odd.x, 1.5 - odd.y};
  const Term lead = hexagon_distance(odd) - hexagon_distance(even);
  return {if_less(lead, 0, odd.x, even.x), if_less(lead, 0, odd.y, even.y)};
}

Term hex_y(const Planar& p) { return min(p.y, abs(p.x * (std::sqrt(3.0) / 2) - p.y / 2)); }

Term woven_mesh(T x, T y, T z, Parameters p) {
  const auto threads = [&](T across, T spacing, T wave) {
    const Term offset = abs(wrapped(across, 2 * spacing) - spacing);
    return min(norm(offset * p[2], (y - wave * p[3]) * p[4]),
               norm((spacing - offset) * p[2], (y + wave * p[3]) * p[4]));
  };
  return min(threads(x, p[0], cos(z * pi / p[1])), threads(z, p[1], -cos(x * pi / p[0])));
}

Term spiral(T x, T y, T z, Parameters p) {
  const Term wound = norm(x, z) + p[0] * atan2(z, x) / (2 * pi), r = norm(x, y, z);
  return max(r - p[2], min(section_distance({mod(wound, p[0]) - p[0] / 2, y}, p[5]), r) - p[1]);
}

Term helix1(T x, T y, T z, Parameters p) {
  const Term r = norm(x, z);
  const Term angle = wrapped(atan2(z, x) * p[0] + y * p[1] * p[0], 2 * pi);
  const Planar q = turned({r - p[3], (angle - pi) / p[4] / (p[1] * p[0])}, p[6]);
  return min(p[3] + r, section_distance(q, p[5])) - p[2];
}

Term helix2(T x, T y, T z, Parameters p) {
  const Planar q = turned({x, z}, y * p[1] * (-180 / pi));
  return section_distance({q.x - p[3], q.y}, p[5]) - p[2];
}

Term helical_torus(T x, T y, T z, Parameters p) {
  const Term r = norm(x, z), around = atan2(x, z), from_core = norm(r - p[0], y), outward = from_core - p[5];
  const Term along = wrapped(p[1] * around + p[2] * atan2(r - p[0], y), 2 * pi) - pi;
  const Term distance = min(sqrt(sq(outward) + max(p[6], 0) * sq(along)), from_core + p[5]);
  const Term thickness = p[3] * cos(p[7] * atan2(along * p[8], outward) + p[9] * around);
  return min(distance - thickness, r + p[0] - p[5]) - p[4];
}

Term quartic_of(T y, Parameters c) { return c[0] + y * (c[1] + y * (c[2] + y * (c[3] + y * c[4]))); }

Term polytubes(T x, T y, T z, Parameters p) {
  const Term radius = quartic_of(y, p.subspan(1)), sector = 2 * pi / p[0], count = floor(p[0]);
  const Term angle = wrapped(atan2(x, z) + if_less(radius, 0, pi, 0), 2 * pi);
  const Term nearest = min(floor(angle / sector + 0.5), count - 1) * sector;
  const Term turn = min(abs(angle - nearest), 2 * pi - angle), r = norm(x, z);
  return if_less(count, 1, 1e4, norm(r * cos(turn) - abs(radius), r * sin(turn)));
}

// The octaves after the first. With a constant count the unused ones fold away.
template <class Octave>
Term sum_of_octaves(T count, Octave octave) {
  constexpr int most_octaves = 24;
  Term sum = 0;
  for (int i = 1; i < most_octaves; ++i) sum = sum + if_less(i, count, octave(i), 0);
  return sum;
}

struct Noise {
  Term x, y, z, generator;

  // In [0, 1]. Only the generator's last two bits count, and 0 is the same as 1.
  Term at(T scale = 1) const {
    const Term sx = x * scale, sy = y * scale, sz = z * scale, choice = wrapped(operate(Unary::truncate, generator), 4);
    const auto with = [&](int number) { return x.builder->noise(number, sx, sy, sz); };
    return if_less(choice, 2, with(1), if_less(choice, 3, with(2), with(3)));
  }
  Term signed_at(T scale = 1) const { return 2 * at(scale) - 1; }
};

Term hetero_mf(T x, T y, T z, Parameters p) {
  const Noise noise{x, y, z, p[5]};
  const auto octave = [&](T i) { return (noise.signed_at(pow(p[1], i)) + p[3]) * pow(p[1], -p[0] * i); };
  const Term first = octave(0), heterogeneity = max(floor(p[4]), 0), rest = p[2] - floor(p[2]);
  Term signal = first;
  const Term whole = first + sum_of_octaves(p[2], [&](int i) {
                       const Term rise = octave(i) * pow(signal, heterogeneity);
                       signal = signal + rise;
                       return rise;
                     });
  return whole + if_less(0, rest, rest * octave(floor(p[2]) + 1) * whole, 0);
}

Term ridge(T x, T y, T z, Parameters p) {
  const Noise noise{x, y, z, p[5]};
  const auto crease = [&](int i) { return abs(noise.at(pow(p[0], i)) - p[4]); };
  const auto weight = [&](int i) { return pow(p[2], i) * min(p[1] - i, 1); };
  const Term sum = crease(0) + sum_of_octaves(p[1], [&](int i) { return weight(i) * crease(i); });
  const Term height = sum / ((1 + sum_of_octaves(p[1], weight)) * max(p[4], 1 - p[4])) - p[3];
  return height / if_less(height, 0, p[3], 1 - p[3]);
}

Term ridged_mf(T x, T y, T z, Parameters p) {
  const Noise noise{x, y, z, p[5]};
  const auto crest = [&](T frequency) { return sq(p[3] - abs(noise.signed_at(frequency))); };
  const Term first = crest(1);
  Term signal = first;
  return first + sum_of_octaves(p[2], [&](int i) {
           signal = crest(pow(p[1], i)) * min(max(signal * p[4], 0), 1);
           return signal * pow(pow(p[1], i), -p[0]);
         });
}

Term formula(Number number, T x, T y, T z, Parameters p) {
  const Term x2 = sq(x), y2 = sq(y), z2 = sq(z), r2 = x2 + y2 + z2, xz2 = x2 + z2, yz2 = y2 + z2;
  const auto field = [&](T value) { return limited(p[0] * value); };
  switch (number) {
    case f_algbr_cyl1: return algebraic_cylinder(x, y, z, p, [](T u, T v) { return sq(u) * (abs(u) - 1) + sq(v); });
    case f_algbr_cyl2:
      return algebraic_cylinder(
          x, y, z, p, [](T u, T v) { return -(2 * sq(sq(u)) - 3 * sq(u) * v + sq(v) - 2 * cube(v) + sq(sq(v))); });
    case f_algbr_cyl3:
      return algebraic_cylinder(
          x, y, z, p, [](T u, T v) { return -(sq(sq(u)) + sq(u) * sq(v) - 2 * sq(u) * v - u * sq(v) + sq(v)); });
    case f_algbr_cyl4:
      return algebraic_cylinder(x, y, z, p, [](T u, T v) { return -(sq(norm2(u, v)) + 3 * sq(u) * v - cube(v)); });
    case f_bicorn: return field(y2 * (sq(p[1]) - xz2) - sq(xz2 + 2 * p[1] * y - sq(p[1])));
    case f_bifolia: return field(-(sq(r2) - p[1] * xz2 * y));
    case f_blob: {
      const auto part = [&](T at, T strength, T inverse_radius) {
        return strength * sq(1 - min((sq(at) + yz2) * sq(inverse_radius), 1));
      };
      return -(part(x + p[0] / 2, p[1], p[2]) + part(x - p[0] / 2, p[3], p[4]));
    }
    case f_blob2: return p[3] - p[2] * (exp(-r2 * p[1]) + exp(-(sq(x - p[0]) + yz2) * p[1]));
    case f_boy_surface: return boy_surface(x, y, z, p);
    case f_comma: return comma(x, y, z, p[0]);
    case f_cross_ellipsoids: return p[3] - p[2] * three_ellipsoids(x, y, z, p, Opcode::maximum);
    case f_crossed_trough: return field(x2 * z2 - y);
    case f_cubic_saddle: return field(z - cube(x) + cube(y));
    case f_cushion:
    case f_odd:
      return field(z2 * x2 - sq(z2) - 2 * z * x2 + 2 * z * z2 + x2 - z2 - sq(x2 - z) - sq(y2) - 2 * x2 * y2 - y2 * z2 +
                   2 * y2 * z + y2);
    case f_devils_curve: return field(0.36 * x2 - sq(xz2) + sq(y2) - 0.25 * y2);
    case f_devils_curve_2d:
      return plane_curve(x, y, z, p, [&](T u, T v) { return sq(v) * (sq(v) - sq(p[2])) - sq(u) * (sq(u) - sq(p[1])); });
    case f_dupin_cyclid: return dupin_cyclid(x, y, z, p);
    case f_ellipsoid: return norm(x * p[0], y * p[1], z * p[2]);
    case f_enneper: return field(enneper(x, y, z));
    case f_flange_cover: return p[3] - p[2] * three_ellipsoids(x, y, z, p, Opcode::add);
    case f_folium_surface: return field(yz2 * (1 + (p[2] - 4 * p[1]) * x) + x2 * (1 + p[2]));
    case f_folium_surface_2d:
      return plane_curve(x, y, z, p,
                         [&](T u, T v) { return -(sq(v) * (1 + (p[2] - 4 * p[1]) * u) + sq(u) * (1 + p[2])); });
    case f_glob: return field(0.5 * x * sq(x2) + 0.5 * sq(x2) - yz2);
    case f_heart: return field(-(cube(2 * x2 + yz2 - 1) - 0.1 * x2 * cube(z) - y2 * cube(z)));
    case f_helical_torus: return helical_torus(x, y, z, p);
    case f_helix1: return helix1(x, y, z, p);
    case f_helix2: return helix2(x, y, z, p);
    case f_hex_x: return hexagon_distance(in_hexagon(x, y));
    case f_hex_y: return hex_y(in_hexagon(x, y));
    case f_hetero_mf: return hetero_mf(x, y, z, p);
    case f_hunt_surface: return field(-(4 * cube(r2 - 13) + 27 * sq(3 * x2 + y2 - 4 * z2 - 12)));
    case f_hyperbolic_torus: return field(-(sq(x2 + y2 - z2 + sq(p[1]) - sq(p[2])) - 4 * sq(p[1]) * (x2 - z2)));
    case f_isect_ellipsoids: return p[3] - p[2] * three_ellipsoids(x, y, z, p, Opcode::minimum);
    case f_kampyle_of_eudoxus: return field(-(yz2 - sq(p[2]) * sq(x2) + sq(p[2] * p[1]) * x2));
    case f_kampyle_of_eudoxus_2d:
      return plane_curve(x, y, z, p, [&](T u, T v) { return sq(p[2] * u) * (sq(u) - p[1] * p[2]) - sq(v); });
    case f_klein_bottle:
      return field(-((r2 + 2 * y - 1) * (sq(r2 - 2 * y - 1) - 8 * z2) + 16 * x * z * (r2 - 2 * y - 1)));
    case f_kummer_surface_v1: return field(-(sq(x2) + sq(y2) + sq(z2) - r2 - x2 * y2 - x2 * z2 - y2 * z2 + 1));
    case f_kummer_surface_v2:
      return field(
          -(sq(x2) + sq(y2) + sq(z2) + p[1] * r2 + p[2] * (x2 * y2 + x2 * z2 + y2 * z2) + p[3] * x * y * z - 1));
    case f_lemniscate_of_gerono: return field(-(sq(x2) - x2 + yz2));
    case f_lemniscate_of_gerono_2d:
      return plane_curve(x, y, z, p, [&](T u, T v) { return -(sq(v) - sq(p[2] * p[1] * u) + sq(p[2]) * sq(sq(u))); });
    case f_mesh1: return woven_mesh(x, y, z, p);
    case f_mitre: return field(-(4 * x2 * r2 - y2 * (1 - yz2)));
    case f_nodal_cubic: return field(-(cube(y) + cube(z) - 6 * y * z));
    case f_ovals_of_cassini: return field(-(sq(r2 + sq(p[1])) - p[3] * sq(p[1]) * xz2 - sq(p[2])));
    case f_paraboloid: return field(-(xz2 - y));
    case f_parabolic_torus:
      return field((sq(p[1]) + sq(p[2])) * (x2 - z) - sq(x2 + y2 - z) -
                   (sq(p[1]) - sq(p[2])) * (sq(p[1]) - sq(p[2]) + y2));
    case f_ph: return atan2(sqrt(xz2), y);
    case f_pillow: return field(sq(x2) + sq(y2) + sq(z2) - r2);
    case f_piriform: return field(sq(x2) - cube(x) + yz2);
    case f_piriform_2d:
      return plane_curve(x, y, z, p, [&](T u, T v) { return sq(p[3]) * cube(u) * (p[1] + p[2] * u) - sq(v); });
    case f_poly4: return sqrt(xz2) - max(quartic_of(y, p), -5);
    case f_polytubes: return polytubes(x, y, z, p);
    case f_quantum: return 1.2 - 1.6 * sq(3 * y2 - r2) * exp(sqrt(r2) * (-4.0 / 3));
    case f_quartic_paraboloid: return field(-(sq(x2) + sq(z2) - y));
    case f_quartic_saddle: return field(-(sq(x2) - sq(z2) - y));
    case f_quartic_cylinder: return field(-(xz2 * y2 + sq(p[2]) * xz2 - sq(p[2] * p[1])));
    case f_r: return sqrt(r2);
    case f_ridge: return ridge(x, y, z, p);
    case f_ridged_mf: return ridged_mf(x, y, z, p);
    case f_rounded_box:
      return norm(max(abs(x) - (p[1] - p[0]), 0), max(abs(y) - (p[2] - p[0]), 0), max(abs(z) - (p[3] - p[0]), 0)) -
             p[0] - 1e-6;
    case f_sphere: return sqrt(r2) - p[0];
    case f_spikes: return p[2] * (three_ellipsoids(x, y, z, p, Opcode::add) - p[4] * exp(-r2 * p[3]));
    case f_spikes_2d: return -(p[0] * cos(p[1] * x) * cos(p[2] * z) * exp(-p[3] * xz2) - y);
    case f_spiral: return spiral(x, y, z, p);
    case f_steiners_roman: return field(-(x2 * y2 + x2 * z2 + y2 * z2 + x * y * z));
    case f_strophoid: return field(-((p[2] - x) * yz2 - sq(p[3]) * p[1] * x2 - sq(p[3]) * cube(x)));
    case f_strophoid_2d:
      return plane_curve(
          x, y, z, p, [&](T u, T v) { return -((p[2] - u) * sq(v) - sq(p[3]) * p[1] * sq(u) - sq(p[3]) * cube(u)); });
    case f_superellipsoid:
      return 1 - pow(pow(pow(abs(x), 2 / p[0]) + pow(abs(y), 2 / p[0]), p[0] / p[1]) + pow(abs(z), 2 / p[1]), p[1] / 2);
    case f_th: return atan2(x, z);
    case f_torus: return norm(sqrt(xz2) - p[0], y) - p[1];
    case f_torus2: return field(-(sq(r2 + sq(p[1]) - sq(p[2])) - 4 * sq(p[1]) * xz2));
    case f_torus_gumdrop: return field(-(4 * (sq(x2) + sq(yz2)) + 17 * x2 * yz2 - 20 * r2 + 17));
    case f_umbrella: return field(y * z2 - x2);
    case f_witch_of_agnesi: return field(p[1] * (1 - y) - xz2 * y);
    case f_witch_of_agnesi_2d: return plane_curve(x, y, z, p, [&](T u, T v) { return p[2] - (sq(p[1]) + sq(u)) * v; });
    case f_noise3d: return x.builder->noise(0, x, y, z);
    default:  // f_noise_generator
      return Noise{x, y, z, p[0]}.at();
  }
}

// By number; x, y and z are not counted.
constexpr std::array<int, 79> parameter_counts{5, 5, 5, 5, 2,  2, 5, 4, 2, 1, 4, 1, 1, 1, 1, 6, 6, 3,  1, 4,
                                               3, 6, 1, 1, 10, 7, 7, 1, 1, 6, 1, 3, 4, 3, 6, 1, 1, 4,  1, 6,
                                               5, 1, 1, 1, 4,  1, 3, 0, 1, 1, 7, 5, 6, 1, 1, 1, 3, 0,  6, 6,
                                               4, 1, 5, 4, 6,  1, 4, 7, 2, 0, 2, 3, 1, 1, 2, 6, 0, -1, 1};

}  // namespace internal_functions

FunctionRef internal_function(int number) {
  using internal_functions::parameter_counts;
  if (number < 0 || number >= std::ssize(parameter_counts) || parameter_counts[number] < 0) return nullptr;
  std::vector<Term> p(3 + parameter_counts[number]);
  FormulaBuilder builder(static_cast<int>(p.size()));
  for (std::size_t i = 0; i < p.size(); ++i) p[i] = builder.parameter(static_cast<int>(i));
  return builder.finish(std::array{
      internal_functions::formula(internal_functions::Number{number}, p[0], p[1], p[2], std::span(p).subspan(3))});
}

}  // namespace wfrt
