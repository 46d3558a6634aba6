// wfrt as a library: load or build a scene, render it, and get its pixels and statistics. C++17 is enough.
//
//   using namespace wfrt::api;
//   Renderer().render(Scene::load("molecule.pov")).save("molecule.png");
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#define WFRT_API __attribute__((visibility("default")))

namespace wfrt::api {

// Every failure but std::bad_alloc and what a callback throws.
class WFRT_API Error : public std::runtime_error {
 public:
  enum class Kind {
    file = 1,
    usage = 2,
    backend = 3,
    cancelled = 4
  };  // the first three are the command's exit statuses

  Error(Kind kind, const std::string& what) : std::runtime_error(what), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

using Vector = std::array<double, 3>;       // in POV-Ray's left-handed space with y up, unless it is in the studio
using Colour = std::array<double, 3>;       // linear red, green and blue
using Face = std::array<std::uint32_t, 3>;  // the indices of a triangle's vertices

// The sRGB values, from 0 to 1, of a CSS colour name, "#rgb" or "#rrggbb".
WFRT_API std::array<double, 3> srgb_of(const std::string& name);

// The members up to `time_limit` mean what the command's options of those names mean.
struct LoadOptions {
  std::optional<int> width, height;  // the picture's size, which a scene can read too; 800 x 600 or a Lua scene's own
  std::string dialect;               // empty for the default, here and below
  std::vector<std::filesystem::path> library_paths;
  std::map<std::string, std::string> declares;
  std::optional<double> clock;
  std::optional<int> depth;
  std::string shadows;
  double soft_shadows = 0;
  std::optional<double> aperture, focus;
  bool gi = false;
  bool lenient = false;
  std::optional<double> time_limit;                    // for reading
  std::function<void(const std::string&)> on_message;  // warnings and #debug
  std::function<void(const std::string&)> on_warning;  // if set, it hears the warnings instead
  // Hears that the scene uses the picture's size, and so suits no other. It may throw to stop the reading.
  std::function<void()> on_size_read;
  const std::atomic<bool>* cancel = nullptr;  // any thread may set it, which ends the reading with Kind::cancelled
};

// Never changes. Copies are cheap, and may be used by several threads.
class WFRT_API Scene {
 public:
  // A .pov, .lua or mesh file. Of a Lua scene's pictures it takes the last.
  static Scene load(const std::filesystem::path& file, const LoadOptions& options = {});
  // Text in POV-Ray's language.
  static Scene parse(const std::string& text, const LoadOptions& options = {});

  int width() const;
  int height() const;
  // The direction that the scene calls up.
  Vector up() const;

 private:
  friend class LiveView;
  friend class Renderer;
  friend class SceneBuilder;
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

// The members mean what POV-Ray's keywords of those names mean.
struct Material {
  Colour colour{0.8, 0.8, 0.8};
  double ambient = 0.1, diffuse = 0.6, specular = 0, roughness = 0.05, reflection = 0;
  double filter = 0, transmit = 0, ior = 1;
  double metallic = 0;   // of highlights and reflections
  bool fresnel = false;  // `reflection` is that at grazing angles, and what is reflected does not pass through
};

// Builds a scene from numbers. Whatever it lacks can be added as text in POV-Ray's language. A call with a bad argument
// throws an Error that names it, and adds nothing.
class WFRT_API SceneBuilder {
 public:
  SceneBuilder();
  SceneBuilder(const SceneBuilder&);
  SceneBuilder(SceneBuilder&&) noexcept;
  SceneBuilder& operator=(const SceneBuilder&);
  SceneBuilder& operator=(SceneBuilder&&) noexcept;
  ~SceneBuilder();

  // Makes the scene right-handed, with this coordinate axis up. Like a model file, it then gets a white background,
  // anti-aliasing and ambient occlusion, and a camera and lights unless it has its own.
  SceneBuilder& studio(const Vector& up = {0, 0, 1});
  // `angle` is the horizontal field of view in degrees.
  SceneBuilder& camera(const Vector& location, const Vector& look_at, double angle = 45);
  SceneBuilder& background(const Colour& colour);
  SceneBuilder& light(const Vector& position, const Colour& colour = {1, 1, 1});
  SceneBuilder& sphere(const Vector& centre, double radius, const Material& material = {});
  SceneBuilder& cylinder(const Vector& base, const Vector& cap, double radius, const Material& material = {});
  SceneBuilder& box(const Vector& corner, const Vector& opposite, const Material& material = {});
  SceneBuilder& plane(const Vector& normal, double distance, const Material& material = {});
  // `normals` has one for each vertex, or none for flat triangles.
  SceneBuilder& mesh(const std::vector<Vector>& vertices, const std::vector<Face>& triangles,
                     const Material& material = {}, const std::vector<Vector>& normals = {});

  // These copy arrays. `colours` and `transmits` have one for each sphere, cylinder or vertex in place of the
  // material's, or are null.
  SceneBuilder& spheres(const Vector* centres, const double* radii, const Colour* colours, std::size_t count,
                        const Material& material = {}, const double* transmits = nullptr);
  SceneBuilder& cylinders(const Vector* bases, const Vector* caps, const double* radii, const Colour* colours,
                          std::size_t count, const Material& material = {}, const double* transmits = nullptr);
  SceneBuilder& mesh(const Vector* vertices, std::size_t vertex_count, const Face* triangles,
                     std::size_t triangle_count, const Material& material = {}, const Vector* normals = nullptr,
                     const Colour* colours = nullptr, const double* transmits = nullptr);
  // A cloud with densities from 0 to 1 on a grid whose z changes fastest. `first` and `last` are the grid's least and
  // greatest points. `colours` run evenly over the densities, and `extinction` is that of density 1 over a length of 1.
  SceneBuilder& volume(const float* densities, const std::array<std::size_t, 3>& size, const Vector& first,
                       const Vector& last, const std::vector<Colour>& colours, double extinction);

  SceneBuilder& add(const std::string& statements);

  // The same scene in POV-Ray's language. It is written only when it is asked for. It lacks the studio, and a volume
  // makes it throw.
  const std::string& text() const;
  // The lines of that text so far, by which messages count.
  std::size_t line_count() const;
  Scene build(const LoadOptions& options = {}) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

// The lens and the handedness stay those of the scene's own camera.
struct Camera {
  Vector location{0, 0, 0}, look_at{0, 0, 1};
  double angle = 45;          // the horizontal field of view in degrees
  Vector sky{0, 1, 0};        // the direction that is up in the picture
  bool orthographic = false;  // it then shows what a perspective view would at the distance of `look_at`
};

// Some of each pixel's samples, counted from 0.
struct SampleRange {
  int first = 0, count = 1;
};

struct RenderSettings {
  int samples = 1;           // N x N rays a pixel
  std::optional<double> aa;  // the threshold of adaptive anti-aliasing
  bool alpha = false;        // whether the background is transparent
  std::string accel;         // "bvh", "octree", "grid" or "none"; empty for the backend's fastest
  int threads = 0;           // 0 for all cores
  bool time_stages = false;
  // Hears the share that is done, from any thread but one at a time. It may throw to stop the render.
  std::function<void(double)> on_progress;
  std::optional<Camera> camera;  // in place of the scene's
  // Only these samples are traced and averaged, so that a preview can refine in steps. It turns `aa` off.
  std::optional<SampleRange> sample_range;
  const std::atomic<bool>* cancel = nullptr;  // any thread may set it, which ends the render with Kind::cancelled
  std::function<void(const std::string&)> on_warning;

  // The rest mean what the command's options of those names mean, and take the place of the LoadOptions. None of them
  // reads or builds anything again.
  std::optional<int> width, height;  // for a scene that does not use the size; see LoadOptions::on_size_read
  std::optional<bool> ao;            // by default only in the studio
  bool gi = false, floor = false, outline = false;
  std::string background;
  std::optional<int> depth;
  std::optional<double> soft_shadows, aperture, focus;
  bool auto_soft_shadows = false, auto_focus = false;
  std::array<double, 2> orbit{0, 0}, pan{0, 0};
  double zoom = 1;
  bool fit = false;
  std::optional<double> turn;  // the angle in degrees of one frame of --turntable
};

struct Statistics {
  struct Stage {
    std::string name;
    std::uint64_t items = 0;
    double seconds = 0;  // 0 without RenderSettings::time_stages
  };

  std::string backend, accel;
  std::map<std::string, std::uint64_t> rays;  // camera, shadow, reflected, refracted, gathering
  double build_seconds = 0, trace_seconds = 0;
  std::vector<Stage> stages;
};

// Never changes. Copies are cheap.
class WFRT_API Picture {
 public:
  int width() const;
  int height() const;
  // Red, green, blue and alpha of each pixel, row by row from the top: unclipped, in the scene's working space (linear
  // under `assumed_gamma 1`), and with colour multiplied by alpha.
  const std::vector<float>& rgba() const;
  // The same pixels as an 8-bit PNG would hold them.
  std::vector<std::uint8_t> rgba8() const;
  // The same pixels as an EXR file would hold them.
  std::vector<float> linear() const;
  // The extension picks the format.
  void save(const std::filesystem::path& file) const;
  const Statistics& statistics() const;

 private:
  friend class Movie;
  friend class Renderer;
  struct Data;
  explicit Picture(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

// Keeps a backend, and with it a GPU's context, from one picture to the next. It also keeps the last scene with its
// accelerator, so another picture of that scene builds nothing. For one thread at a time.
class WFRT_API Renderer {
 public:
  // "auto", "cpu", "cuda" or "cuda-sim". With "auto" the first picture decides.
  explicit Renderer(const std::string& backend = "auto");
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  Picture render(const Scene& scene, const RenderSettings& settings = {});
  // Frees the scene that was kept.
  void release_scene();

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

// Writes an .mp4, .webm or .gif file with the ffmpeg program. Until `finish` succeeds, the file's name keeps what it
// had.
class WFRT_API Movie {
 public:
  explicit Movie(const std::filesystem::path& file, double fps = 25);
  Movie(Movie&&) noexcept;
  Movie& operator=(Movie&&) noexcept;
  ~Movie();

  // Each frame must be of the first one's size, and like it have alpha or none.
  void add(const Picture& picture);
  // sRGB levels row by row from the top, in 3 channels or with alpha in 4.
  void add(const std::uint8_t* levels, int width, int height, int channels);
  void finish();

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

// The page of `wfrt view`. It is served on the loopback interface, by threads of its own, until this is destroyed.
class WFRT_API LiveView {
 public:
  // The page starts with the settings' look and camera. The port 0 is any that is free. Given the file and the options
  // that the scene was loaded with, it loads that again whenever it is saved, and calls their callbacks from its
  // thread.
  explicit LiveView(const Scene& scene, const RenderSettings& settings = {}, const std::string& backend = "auto",
                    int port = 0, const std::filesystem::path& file = {}, const LoadOptions& options = {});
  LiveView(LiveView&&) noexcept;
  LiveView& operator=(LiveView&&) noexcept;
  ~LiveView();

  // For a browser. It holds the token that every request needs.
  std::string address() const;
  // Gives the address to $BROWSER or the desktop's. False if there is neither.
  bool open_in_browser() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace wfrt::api
