// The table `gr` and the methods of its nodes.
#include "io/lua/lua_scene.h"

#include <map>

#include "io/lua/arguments.h"
#include "io/lua/render_call.h"
#include "io/mesh/mesh_assembler.h"
#include "io/mesh/mesh_file.h"

namespace wfrt {
namespace {

class LuaSceneReader {
 public:
  LuaSceneReader(const std::filesystem::path& path, ReadContext& context)
      : path_(path), context_(context), sandbox_(path, context) {}

  std::vector<RenderRequest> read() {
    lua_State* const lua = sandbox_.state();
    begin_table("gr.");
    define_shapes();
    define_materials();
    define("gr.render", [this](Args args) { return render(args); });
    lua_setglobal(lua, "gr");

    for (const char* kind : {"material", "light", "node"}) luaL_newmetatable(lua, kind);
    begin_table("the method ");
    define_methods();
    lua_setfield(lua, -2, "__index");
    lua_pushglobaltable(lua);
    define("readobj", [this](Args args) { return read_obj_as_tables(args); });
    lua_settop(lua, 0);

    sandbox_.run_scene();
    if (last_call_) requests_.push_back(make_request(*last_call_, path_, context_));
    if (requests_.empty()) throw SceneError({path_}, "the scene never calls gr.render");
    return std::move(requests_);
  }

 private:
  using Args = const LuaArguments&;

  struct KeptMesh {
    SharedMesh mesh;
    Vec3d centre, origin;
  };

  // The field is the part of `name` after its dot.
  void define(const char* name, const std::function<int(Args)>& function) {
    sandbox_.define(name + (std::string_view(name).find('.') + 1), [name, function](lua_State* lua) {
      return function({lua, name});
    });
  }

  // Pushes a table whose missing fields are errors: students' own additions must not be skipped silently.
  void begin_table(const std::string& prefix) {
    lua_newtable(sandbox_.state());
    lua_newtable(sandbox_.state());
    define("__index", [prefix](Args args) -> int {
      throw SceneError(args.source_location(), prefix + args.text(2, "the name") + " is not supported");
    });
    lua_setmetatable(sandbox_.state(), -2);
  }

  template <class T>
  T& keep(Args args, std::deque<T>& store, T value) {
    sandbox_.charge(args.lua, sizeof value);
    return store.emplace_back(std::move(value));
  }

  int add_node(Args args, std::optional<Object::Body> body = {}, Vec3d centre = {}, Vec3d origin = {}) {
    LuaNode node{
        .body = std::move(body), .centre = centre, .origin = origin, .name = args.text(1, "the name").substr(0, 40)};
    return args.push_handle(&keep(args, nodes_, std::move(node)), "node");
  }

  int add_sphere(Args args, Vec3d centre, double radius) {
    return radius == 0 ? add_node(args) : add_node(args, ShapeModel{SphereModel{centre, std::abs(radius)}}, centre);
  }

  int add_box(Args args, Vec3d corner, double size) {
    const Vec3d other = corner + Vec3d::all(size);
    return add_node(args, ShapeModel{BoxModel{min(corner, other), max(corner, other)}}, (corner + other) / 2);
  }

  // `start` is the radius at the base, as a share of that at the top.
  int add_cone(Args args, double start, bool placed) {
    const Vec3d base = placed ? args.triple(2, "the position") : Vec3d{};
    const double radius = placed ? std::abs(args.number(3, "the radius")) : 1;
    const Vec3d top = base + Vec3d{0, 0, placed ? args.number(4, "the height") : 1};
    if (radius == 0 || top == base) args.fail("the radius and the height must not be 0");
    return add_node(args, ShapeModel{ConeModel{base, start * radius, top, radius}}, (base + top) / 2);
  }

  KeptMesh keep_mesh(Args args, LocatedMesh located) {
    sandbox_.charge(args.lua,
                    located.model.vertices.size() * sizeof(Vec3f) + located.model.faces.size() * sizeof(Index3));
    const SharedMesh mesh = make_mesh(std::move(located.model));
    return {.mesh = mesh, .centre = mesh_centre(*mesh), .origin = located.origin};
  }

  // Each file is read once, so that its nodes become instances of one mesh.
  const KeptMesh& mesh_of_file(Args args, int index) {
    const auto path = sandbox_.find(args.lua, args.text(index, "the file name"));
    KeptMesh& known = mesh_files_[path.lexically_normal()];
    if (!known.mesh) known = keep_mesh(args, read_mesh(path, args.source_location(), false, context_));
    return known;
  }

  LocatedMesh mesh_of_tables(Args args) {
    MeshMessages messages(context_.diagnostics, [&args] { return args.source_location(); });
    MeshAssembler mesh(messages);
    args.each(2, "the vertices", [&] { mesh.add_vertex(args.triple(-1, "a vertex")); });
    std::vector<FaceCorner> corners;
    args.each(3, "the faces", [&] {
      corners.clear();
      args.each(-1, "a face", [&] {
        const double index = args.number(-1, "an index");
        if (index < 0 || index >= static_cast<double>(mesh.vertex_count()) || index != std::floor(index))
          args.fail(
              fmt::format("the index {} names none of the {} vertices, counted from 0", index, mesh.vertex_count()));
        corners.push_back({.vertex = static_cast<Index>(index)});
      });
      if (corners.size() < 3) args.fail("a face needs at least 3 vertices");
      mesh.add_face(corners);
    });
    return mesh.finish();
  }

  int add_mesh(Args args) {
    const bool named = args.type(2) == LUA_TSTRING;
    (named ? mesh_named_file_ : mesh_took_tables_) = true;
    const KeptMesh kept = named ? mesh_of_file(args, 2) : keep_mesh(args, mesh_of_tables(args));
    return kept.mesh->faces.empty() ? add_node(args) : add_node(args, kept.mesh, kept.centre, kept.origin);
  }

  template <class T>
  static void push_triples(lua_State* lua, const std::vector<Vec3<T>>& triples, Vec3d origin = {}) {
    lua_createtable(lua, static_cast<int>(triples.size()), 0);
    for (std::size_t i = 0; i < triples.size(); ++i) {
      lua_createtable(lua, 3, 0);
      for (int axis = 0; axis < 3; ++axis) {
        std::is_integral_v<T> ? lua_pushinteger(lua, triples[i][axis])
                              : lua_pushnumber(lua, origin[axis] + triples[i][axis]);
        lua_rawseti(lua, -2, axis + 1);
      }
      lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
  }

  int read_obj_as_tables(Args args) {
    const KeptMesh& kept = mesh_of_file(args, 1);
    push_triples(args.lua, kept.mesh->vertices, kept.origin);
    push_triples(args.lua, kept.mesh->faces);
    return 2;
  }

  void define_shapes() {
    for (const char* name : {"gr.node", "gr.joint"}) define(name, [this](Args args) { return add_node(args); });
    define("gr.sphere", [this](Args args) { return add_sphere(args, {}, 1); });
    define("gr.nh_sphere",
           [this](Args args) { return add_sphere(args, args.triple(2, "the centre"), args.number(3, "the radius")); });
    define("gr.cube", [this](Args args) { return add_box(args, {}, 1); });
    define("gr.nh_box",
           [this](Args args) { return add_box(args, args.triple(2, "the corner"), args.number(3, "the size")); });
    define("gr.cylinder", [this](Args args) { return add_cone(args, 1, false); });
    define("gr.nh_cylinder", [this](Args args) { return add_cone(args, 1, true); });
    define("gr.cone", [this](Args args) { return add_cone(args, 0, false); });
    define("gr.nh_cone", [this](Args args) { return add_cone(args, 0, true); });
    define("gr.mesh", [this](Args args) { return add_mesh(args); });
  }

  std::optional<ImageTexture> image_at(Args args, int index) {
    const std::string name = args.text(index, "the file name");
    if (name.empty()) return std::nullopt;
    return ImageTexture{sandbox_.find(args.lua, name), args.source_location()};
  }

  int add_material(Args args, bool textured) {
    LuaMaterial material;
    if (textured) {
      material.image = image_at(args, 1);
    } else {
      material.diffuse = narrow(args.triple(1, "kd"));
    }
    material.specular = narrow(args.triple(2, "ks"));
    material.shininess = static_cast<float>(max(args.number(3, "the shininess"), 0.0));
    std::vector<double> numbers;
    for (int index = 4, names = textured ? 1 : 0; index <= args.count; ++index) {
      if (args.type(index) == LUA_TNUMBER) numbers.push_back(args.number(index, "a coefficient"));
      if (args.type(index) == LUA_TSTRING && names < 2)
        (names++ == 0 ? material.image : material.bumps) = image_at(args, index);
    }
    material.set_optics(numbers);
    return args.push_handle(&keep(args, materials_, std::move(material)), "material");
  }

  void ignore_beyond(Args args, int count) {
    if (args.count > count && !std::exchange(warned_of_extras_, true))
      context_.diagnostics.warn(args.source_location(), "extra arguments of gr.light and gr.render are ignored");
  }

  void define_materials() {
    define("gr.material", [this](Args args) { return add_material(args, false); });
    for (const char* name : {"gr.textmaterial", "gr.texture_material"})
      define(name, [this](Args args) { return add_material(args, true); });
    define("gr.light", [this](Args args) {
      const Light light{.position = args.triple(1, "the position"),
                        .colour = narrow(args.triple(2, "the colour")),
                        .attenuation = narrow(args.triple(3, "the falloff"))};
      if (light.attenuation == Vec3f{})
        args.fail("the falloff divides the colour, so it cannot be all 0; {1, 0, 0} is none");
      ignore_beyond(args, 3);
      return args.push_handle(&keep(args, lights_, light), "light");
    });
  }

  void define_method(const char* name, const std::function<void(Args, LuaNode&)>& method) {
    define(name, [method](Args args) {
      method(args, args.handle<LuaNode>(1, "what comes before the colon", "node"));
      return 0;
    });
  }

  void define_methods() {
    const auto xyz = [](Args args) { return Vec3d{args.number(2, "x"), args.number(3, "y"), args.number(4, "z")}; };
    define_method("add_child", [this](Args args, LuaNode& node) {
      sandbox_.charge(args.lua, sizeof(Object));
      node.children.push_back(&args.handle<LuaNode>(2, "the child", "node"));
    });
    define_method("set_material", [](Args args, LuaNode& node) {
      node.material = &args.handle<LuaMaterial>(2, "the argument", "material");
    });
    define_method("set_texture", [this](Args args, LuaNode& node) {
      auto image = image_at(args, 2);
      node.image = image ? &keep(args, images_, std::move(*image)) : nullptr;
    });
    define_method("translate", [this, xyz](Args args, LuaNode& node) {
      node.transform(translation(xyz(args)));
      if (!std::exchange(node.translated, true) && node.scaled) --votes_for_old_;
    });
    define_method("scale", [this, xyz](Args args, LuaNode& node) {
      Vec3d factors = xyz(args);
      // A flattened shape keeps a trace of thickness, so that its transform has an inverse.
      for (int axis = 0; axis < 3; ++axis) factors.at(axis) = factors[axis] == 0 ? 1e-6 : factors[axis];
      node.transform(scaling(factors));
      if (!std::exchange(node.scaled, true) && node.translated) ++votes_for_old_;
    });
    define_method("rotate", [](Args args, LuaNode& node) {
      const std::string name = args.text(2, "the axis");
      const std::size_t letter = name.size() == 1 ? std::string_view("xyzXYZ").find(name) : std::string_view::npos;
      if (letter == std::string_view::npos) args.fail("the axis must be 'x', 'y' or 'z', not '" + name + "'");
      Vec3d axis;
      axis.at(static_cast<int>(letter % 3)) = 1;
      node.transform(rotation_about(axis, args.number(3, "the angle")));
    });
  }

  TransformOrder transform_order() const {
    const auto dialect = context_.options.dialect;
    const bool seems_old = !mesh_named_file_ && (mesh_took_tables_ || votes_for_old_ > 0);
    const bool old = dialect == Dialect::cs488_old || (dialect != Dialect::cs488_new && seems_old);
    return old ? TransformOrder::last_call_first : TransformOrder::first_call_first;
  }

  int render(Args args) {
    const auto side = [&args](int index, const char* what) {
      const double pixels = args.number(index, what);
      if (pixels < 1 || pixels > 1e9) args.fail(fmt::format("{} cannot be {} pixels", what, pixels));
      return static_cast<int>(pixels);
    };
    RenderCall call{
        args.source_location(),
        graph_to_object(args.handle<LuaNode>(1, "the root", "node"), transform_order(), args.source_location()),
        args.text(2, "the file name"),
        side(3, "the width"),
        side(4, "the height"),
        args.triple(5, "eye"),
        args.triple(6, "view"),
        args.triple(7, "up"),
        args.number(8, "fov"),
        narrow(args.triple(9, "ambient"))};
    args.each(10, "the lights", [&] { call.lights.push_back(args.handle<Light>(-1, "each of the lights", "light")); });
    ignore_beyond(args, 10);
    if (context_.options.one_picture) {
      last_call_ = std::move(call);
    } else {
      requests_.push_back(make_request(call, path_, context_));
      charge_for_earlier_request(args);
    }
    return 0;
  }

  // Pictures are traced once the script has ended, so its scenes pile up. A single one may be of any size.
  void charge_for_earlier_request(Args args) {
    if (requests_.size() < 2) return;
    const auto bytes = [](const auto&... table) { return ((table.size() * sizeof table[0]) + ...); };
    sandbox_.charge(
        args.lua, 2 * sizeof(RenderRequest) + std::apply(bytes, Scene::arrays(requests_[requests_.size() - 2].scene)));
  }

  std::filesystem::path path_;
  ReadContext& context_;
  std::deque<LuaNode> nodes_;
  std::deque<LuaMaterial> materials_;
  std::deque<ImageTexture> images_;
  std::deque<Light> lights_;
  std::map<std::filesystem::path, KeptMesh> mesh_files_;
  bool mesh_named_file_ = false, mesh_took_tables_ = false, warned_of_extras_ = false;
  long votes_for_old_ = 0;  // nodes that translate before they scale, less those that scale first
  std::optional<RenderCall> last_call_;
  std::vector<RenderRequest> requests_;
  LuaSandbox sandbox_;
};

}  // namespace

std::vector<RenderRequest> read_lua_scene(const std::filesystem::path& path, ReadContext& context) {
  return LuaSceneReader(path, context).read();
}

}  // namespace wfrt
