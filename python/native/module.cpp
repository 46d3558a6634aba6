// wfrt._native: the public C++ API as it is. The package's Python code checks and converts arguments, and _native.pyi
// declares what is here.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "api/wfrt/wfrt.h"

namespace {

namespace nb = nanobind;
using namespace wfrt::api;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
template <class Number, nb::ssize_t... shape>
using Input = nb::ndarray<const Number, nb::shape<shape...>, nb::c_contig, nb::device::cpu>;
using Triples = Input<double, -1, 3>;
using Numbers = Input<double, -1>;

// What a working thread and a waiting one share. Neither needs the GIL for it.
struct Monitor {
  std::atomic<bool> cancelled = false;
  std::atomic<double> share = 0;
};

template <class Element, class Array>
const Element* elements(const Array& array, std::size_t count) {
  if (array.shape(0) != count) throw std::invalid_argument("the arrays differ in length");
  return reinterpret_cast<const Element*>(array.data());
}
template <class Element, class Array>
const Element* elements(const std::optional<Array>& array, std::size_t count) {
  return array ? elements<Element>(*array, count) : nullptr;
}

// NumPy takes the samples over.
template <class Sample>
auto pixel_array(const Picture& picture, std::vector<Sample> (Picture::*encode)() const) {
  auto samples = [&] {
    const nb::gil_scoped_release released;
    return std::make_unique<std::vector<Sample>>((picture.*encode)());
  }();
  Sample* const first = samples->data();
  const nb::capsule owner(samples.release(),
                          [](void* kept) noexcept { delete static_cast<std::vector<Sample>*>(kept); });
  const auto height = static_cast<std::size_t>(picture.height()), width = static_cast<std::size_t>(picture.width());
  return nb::ndarray<nb::numpy, Sample>(first, {height, width, 4}, owner);
}

// A usage error names its argument as C++ knows it, such as "RenderSettings::zoom". Python's has the last part.
const char* without_class(const char* message) {
  const std::size_t length = std::strspn(message, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
  return std::strncmp(message + length, "::", 2) == 0 ? message + length + 2 : message;
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::usage)
      PyErr_SetString(PyExc_ValueError, without_class(error.what()));
    else
      PyErr_SetString(nb::module_::import_("wfrt._errors").attr("Error").ptr(), error.what());
  }
}

void bind_options(nb::module_& module) {
  nb::class_<Monitor>(module, "Monitor")
      .def(nb::init<>())
      .def("cancel", [](Monitor& monitor) { monitor.cancelled = true; })
      .def_prop_ro("share", [](const Monitor& monitor) { return monitor.share.load(); });
  nb::class_<LoadOptions>(module, "LoadOptions")
      .def(nb::init<>())
      .def_rw("width", &LoadOptions::width)
      .def_rw("height", &LoadOptions::height)
      .def_rw("dialect", &LoadOptions::dialect)
      .def_rw("library_paths", &LoadOptions::library_paths)
      .def_rw("declares", &LoadOptions::declares)
      .def_rw("clock", &LoadOptions::clock)
      .def_rw("shadows", &LoadOptions::shadows)
      .def_rw("lenient", &LoadOptions::lenient)
      .def_rw("on_message", &LoadOptions::on_message)
      .def_rw("on_warning", &LoadOptions::on_warning)
      .def_rw("on_size_read", &LoadOptions::on_size_read)
      .def(
          "watch", [](LoadOptions& options, Monitor& monitor) { options.cancel = &monitor.cancelled; },
          nb::keep_alive<1, 2>());
  nb::class_<Camera>(module, "Camera")
      .def(nb::init<>())
      .def_rw("location", &Camera::location)
      .def_rw("look_at", &Camera::look_at)
      .def_rw("angle", &Camera::angle)
      .def_rw("sky", &Camera::sky)
      .def_rw("orthographic", &Camera::orthographic);
  nb::class_<RenderSettings>(module, "RenderSettings")
      .def(nb::init<>())
      .def_rw("samples", &RenderSettings::samples)
      .def_rw("aa", &RenderSettings::aa)
      .def_rw("accel", &RenderSettings::accel)
      .def_rw("threads", &RenderSettings::threads)
      .def_rw("camera", &RenderSettings::camera)
      .def_rw("width", &RenderSettings::width)
      .def_rw("height", &RenderSettings::height)
      .def_rw("ao", &RenderSettings::ao)
      .def_rw("gi", &RenderSettings::gi)
      .def_rw("background", &RenderSettings::background)
      .def_rw("floor", &RenderSettings::floor)
      .def_rw("outline", &RenderSettings::outline)
      .def_rw("depth", &RenderSettings::depth)
      .def_rw("soft_shadows", &RenderSettings::soft_shadows)
      .def_rw("auto_soft_shadows", &RenderSettings::auto_soft_shadows)
      .def_rw("aperture", &RenderSettings::aperture)
      .def_rw("focus", &RenderSettings::focus)
      .def_rw("auto_focus", &RenderSettings::auto_focus)
      .def_rw("orbit", &RenderSettings::orbit)
      .def_rw("zoom", &RenderSettings::zoom)
      .def_rw("pan", &RenderSettings::pan)
      .def_rw("fit", &RenderSettings::fit)
      .def_rw("turn", &RenderSettings::turn)
      .def_rw("on_warning", &RenderSettings::on_warning)
      .def(
          "watch",
          [](RenderSettings& settings, Monitor& monitor) {
            settings.cancel = &monitor.cancelled;
            settings.on_progress = [&monitor](double share) { monitor.share = share; };
          },
          nb::keep_alive<1, 2>());
}

void bind_builder(nb::module_& module) {
  using MaybeTriples = const std::optional<Triples>&;
  using MaybeNumbers = const std::optional<Numbers>&;
  module.def("srgb_of", &srgb_of);
  nb::class_<Material>(module, "Material")
      .def(nb::init<>())
      .def_rw("colour", &Material::colour)
      .def_rw("ambient", &Material::ambient)
      .def_rw("diffuse", &Material::diffuse)
      .def_rw("specular", &Material::specular)
      .def_rw("roughness", &Material::roughness)
      .def_rw("reflection", &Material::reflection)
      .def_rw("filter", &Material::filter)
      .def_rw("transmit", &Material::transmit)
      .def_rw("ior", &Material::ior)
      .def_rw("metallic", &Material::metallic)
      .def_rw("fresnel", &Material::fresnel);
  nb::class_<SceneBuilder>(module, "SceneBuilder")
      .def(nb::init<>())
      .def("studio", &SceneBuilder::studio, nb::rv_policy::none)
      .def("box", &SceneBuilder::box, nb::rv_policy::none)
      .def("plane", &SceneBuilder::plane, nb::rv_policy::none)
      .def("add", &SceneBuilder::add, nb::rv_policy::none)
      .def(
          "spheres",
          [](SceneBuilder& builder, const Triples& centres, const Numbers& radii, const Material& material,
             MaybeTriples colours, MaybeNumbers transmits) {
            const std::size_t count = centres.shape(0);
            builder.spheres(elements<Vector>(centres, count), elements<double>(radii, count),
                            elements<Colour>(colours, count), count, material, elements<double>(transmits, count));
          },
          WithoutGil())
      .def(
          "cylinders",
          [](SceneBuilder& builder, const Triples& bases, const Triples& caps, const Numbers& radii,
             const Material& material, MaybeTriples colours, MaybeNumbers transmits) {
            const std::size_t count = bases.shape(0);
            builder.cylinders(elements<Vector>(bases, count), elements<Vector>(caps, count),
                              elements<double>(radii, count), elements<Colour>(colours, count), count, material,
                              elements<double>(transmits, count));
          },
          WithoutGil())
      .def(
          "mesh",
          [](SceneBuilder& builder, const Triples& vertices, const Input<std::uint32_t, -1, 3>& triangles,
             MaybeTriples normals, const Material& material, MaybeTriples colours, MaybeNumbers transmits) {
            const std::size_t count = vertices.shape(0), faces = triangles.shape(0);
            builder.mesh(elements<Vector>(vertices, count), count, elements<Face>(triangles, faces), faces, material,
                         elements<Vector>(normals, count), elements<Colour>(colours, count),
                         elements<double>(transmits, count));
          },
          WithoutGil())
      .def(
          "volume",
          [](SceneBuilder& builder, const Input<float, -1, -1, -1>& grid, const Vector& first, const Vector& last,
             const std::vector<Colour>& colours, double extinction) {
            builder.volume(grid.data(), {grid.shape(0), grid.shape(1), grid.shape(2)}, first, last, colours,
                           extinction);
          },
          WithoutGil())
      .def("line_count", &SceneBuilder::line_count)
      .def("build", &SceneBuilder::build, WithoutGil());
}

void bind_rendering(nb::module_& module) {
  nb::class_<Scene>(module, "Scene").def_static("load", &Scene::load, WithoutGil()).def_prop_ro("up", &Scene::up);
  nb::class_<Statistics>(module, "Statistics")
      .def_ro("backend", &Statistics::backend)
      .def_ro("accel", &Statistics::accel)
      .def_ro("rays", &Statistics::rays)
      .def_ro("build_seconds", &Statistics::build_seconds)
      .def_ro("trace_seconds", &Statistics::trace_seconds);
  nb::class_<Picture>(module, "Picture")
      .def_prop_ro("width", &Picture::width)
      .def_prop_ro("height", &Picture::height)
      .def_prop_ro("statistics", &Picture::statistics)
      .def("rgba8", [](const Picture& picture) { return pixel_array(picture, &Picture::rgba8); })
      .def("linear", [](const Picture& picture) { return pixel_array(picture, &Picture::linear); })
      .def("save", &Picture::save, WithoutGil());
  nb::class_<Renderer>(module, "Renderer")
      .def(nb::init<const std::string&>())
      .def("render", &Renderer::render, WithoutGil())
      .def("release_scene", &Renderer::release_scene);
  nb::class_<Movie>(module, "Movie")
      .def(nb::init<const std::filesystem::path&, double>())
      .def(
          "add",
          [](Movie& movie, const Input<std::uint8_t, -1, -1, -1>& levels) {
            movie.add(levels.data(), static_cast<int>(levels.shape(1)), static_cast<int>(levels.shape(0)),
                      static_cast<int>(levels.shape(2)));
          },
          WithoutGil())
      .def("finish", &Movie::finish, WithoutGil());
  // It is destroyed with the GIL held, so its threads must be given no Python callback.
  nb::class_<LiveView>(module, "LiveView")
      .def(nb::init<const Scene&, const RenderSettings&, const std::string&, int>())
      .def(nb::init<const Scene&, const RenderSettings&, const std::string&, int, const std::filesystem::path&,
                    const LoadOptions&>())
      .def("address", &LiveView::address)
      .def("open_in_browser", &LiveView::open_in_browser);
}

}  // namespace

NB_MODULE(_native, module) {
  module.attr("__version__") = WFRT_VERSION;
  nb::set_leak_warnings(false);  // a script may well hold a scene until it ends
  nb::register_exception_translator(translate_error);
  bind_options(module);
  bind_builder(module);
  bind_rendering(module);
}
