// Dispersion: a prism fans a beam of photons out into a spectrum.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 8 photons { spacing 0.005 } }

camera { location <0.9, 8, -6> look_at <0.9, 0, -0.5> right x * image_width / image_height angle 46 }
light_source { <-30, 3.6, -13.2> rgb 22 parallel point_at <0, 0, 0> photons { refraction on reflection on } }
light_source { <10, 20, -10> rgb <0.05, 0.06, 0.09> shadowless }
sky_sphere { pigment { gradient y color_map { [0 rgb 0.02] [1 rgb <0.3, 0.35, 0.5>] } } }
plane { y, 0 pigment { rgb 0.6 } finish { ambient 0 } }

// A wall with a slit, which lets one beam through.
difference {
  box { <-6.1, 0, -30>, <-6, 9, 30> }
  box { <-7, -1, -2.2>, <-5, 1.9, -2.02> }
}
prism {
  0.001, 1.3, 4, <-1.2, -0.7>, <1.2, -0.7>, <0, 1.38>, <-1.2, -0.7>
  pigment { rgbf 1 } finish { ambient 0 diffuse 0 reflection { 0.02, 1 fresnel } conserve_energy }
  interior { ior 1.55 dispersion 1.12 dispersion_samples 40 } photons { target collect off }
}
