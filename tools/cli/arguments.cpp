#include "tools/cli/arguments.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <map>

#include "tools/povray/arguments.h"

namespace wfrt {
namespace {

// CLI11 would take POV-Ray's switches for clusters of short options, so they travel as values of this hidden one.
constexpr const char* povray_option = "--povray-word";

constexpr const char* help_footer = R"(
POV-Ray's switches, keys and INI files mix with these options, and the last one wins:
  +Iscene.pov +Oout +FN +W640 +H480 +A0.3 +UA +Q9 +Ldir +KFF30 +C Width=640 x.ini[section]

Examples:
  wfrt scene.pov                                   writes scene.png
  wfrt scene.pov -o poster.exr --width 4000 --height 3000 --aa 0.1
  wfrt export.pov --ao --floor --fit               makes a figure of it
  wfrt scene.pov --frames 60 -o frames/            writes frames/scene01.png ...
  wfrt model.glb --turntable 100 -o spin.mp4
  wfrt md*.pov -o md.mp4                           each file is a frame

Exit status: 0 done, 1 bad scene or file, 2 bad usage, 3 backend not available.)";

void print_help(const CLI::App& app, const Subcommand& chosen, const std::vector<Subcommand>& subcommands) {
  const bool is_default = &chosen == &subcommands.front();
  const auto print_usage = [&](const Subcommand& command) {
    const char* scenes = command.max_scenes == 0   ? ""
                         : command.max_scenes == 1 ? " SCENE"
                         : command.min_scenes == 0 ? " [SCENE...]"
                                                   : " SCENE...";
    const std::string name = &command == &subcommands.front() ? "[" + command.name + "]" : command.name;
    fmt::print("  wfrt {:<32}{}\n", name + scenes + (command.options.empty() ? "" : " [options]"), command.summary);
  };
  fmt::print("{}Usage:\n",
             is_default ? "wfrt renders POV-Ray and Lua scenes and models, on the CPU or a GPU.\n\n" : "");
  for (const Subcommand& command : subcommands)
    if (is_default || &command == &chosen) print_usage(command);
  if (chosen.max_scenes > 0)
    fmt::print(
        "\nSCENE is a .pov, .lua or .ini file, a model (.gltf .glb .m .obj .ply .stl), or - for standard input.\n");
  std::string group;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    if (std::exchange(group, option->get_group()) != option->get_group()) fmt::print("\n{}:\n", group);
    fmt::print("  {:<24}{}\n", option->get_name(false, true) + " " + option->get_option_text(),
               option->get_description());
  }
  if (is_default) fmt::print("{}\n", help_footer);
}

bool takes_value(const CLI::App& app, const std::string& word) {
  const CLI::Option* option = app.get_option_no_throw(word);
  return option != nullptr && option->get_items_expected_min() > 0;
}

// Leaves long options, -o, -h and their values as they are, and wraps every other word. CLI11 wants them reversed.
std::vector<std::string> wrap_povray_words(const CLI::App& app, const std::vector<std::string>& words) {
  std::vector<std::string> wrapped;
  bool options_ended = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->empty()) throw UsageError("an argument is empty");
    if (options_ended) {
      wrapped.push_back(fmt::format("{}={}{}", povray_option, word->starts_with('/') ? "" : "./", *word));
    } else if (*word == "--") {
      options_ended = true;
    } else if (word->starts_with("--") || *word == "-o" || *word == "-h") {
      wrapped.push_back(*word);
      if (!takes_value(app, *word)) continue;
      if (word + 1 == words.end()) throw UsageError(*word + ": expected a value");
      wrapped.push_back(*++word);
    } else if (*word == "-?" || *word == "+?" || *word == "-help" || (words.size() == 1 && *word == "+H")) {
      wrapped.emplace_back("--help");
    } else {
      wrapped.push_back(*word == "-version" ? "--version" : fmt::format("{}={}", povray_option, *word));
    }
  }
  std::reverse(wrapped.begin(), wrapped.end());
  return wrapped;
}

// Some words, read as the options of a subcommand.
class ParsedWords {
 public:
  ParsedWords(const std::vector<Option>& options, const std::vector<std::string>& words) {
    app_.set_help_flag();
    app_.allow_extras();
    declare(options);
    try {
      app_.parse(wrap_povray_words(app_, words));
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
  }

  const CLI::App& app() const { return app_; }

  void apply(Job& job, PovrayArguments& povray) const {
    if (!app_.remaining().empty()) throw UsageError("unknown option '" + app_.remaining().front() + "'");
    std::map<const CLI::Option*, std::size_t> used;
    for (const CLI::Option* option : app_.parse_order()) {
      const std::string& value = option->results().at(used[option]++);
      const auto meaning = meanings_.find(option);
      try {
        meaning == meanings_.end() ? povray.apply(value) : meaning->second->apply(job, value);
      } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", meaning == meanings_.end() ? value : option->get_name(), error.what()));
      }
    }
  }

 private:
  void declare(const std::vector<Option>& options) {
    for (const Option& option : options) {
      if (app_.get_option_no_throw(option.names.substr(option.names.find("--"))) != nullptr) continue;
      CLI::Option* declared = option.value.empty() ? app_.add_flag(option.names)->disable_flag_override()
                                                   : app_.add_option(option.names)->option_text(option.value);
      meanings_[declared->description(option.help)->group(option.group)->take_all()] = &option;
    }
    app_.add_option(povray_option)->group("")->take_all();
    app_.add_flag("-h,--help")->description("Print this help")->group("General");
    app_.add_flag("--version")->description("Print the version")->group("General");
  }

  CLI::App app_;
  std::map<const CLI::Option*, const Option*> meanings_;
};

// It serves every subcommand, so the options of rendering that this one lacks do nothing.
void apply_environment(const Subcommand& command, const Subcommand& render, Job& job, PovrayArguments& povray) {
  const char* const text = std::getenv(options_variable);
  if (text == nullptr || command.max_scenes == 0) return;
  std::vector<Option> idle = render.options;
  for (Option& option : idle) option.apply = [](Job&, const std::string&) {};
  const std::vector<Option> options = joined({command.options, idle});
  std::vector<std::string> words = CLI::detail::split_up(text);
  std::erase(words, "");
  try {
    const auto scenes = job.scenes;
    const ParsedWords parsed(options, words);
    if (parsed.app().count("--help") + parsed.app().count("--version") > 0)
      throw UsageError("--help and --version belong on the command line");
    parsed.apply(job, povray);
    if (job.scenes != scenes && !job.scenes.empty())
      throw UsageError("'" + job.scenes.back().string() + "' is no option");
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", options_variable, error.what()));
  }
}

void check_scene_count(const Subcommand& command, const Job& job) {
  if (job.scenes.size() < command.min_scenes) throw UsageError("no scene is named");
  if (job.scenes.size() > command.max_scenes)
    throw UsageError(fmt::format("'{}' is one scene too many for wfrt {}", job.scenes.back().string(), command.name));
}

}  // namespace

bool called_as_povray(const std::vector<std::string>& words) {
  return !words.empty() && std::filesystem::path(words[0]).filename().string().starts_with("povray");
}

const Subcommand* parse_arguments(const std::vector<std::string>& words, const std::vector<Subcommand>& subcommands,
                                  Job& job) {
  const auto named = std::find_if(subcommands.begin(), subcommands.end(),
                                  [&](const Subcommand& each) { return words.size() > 1 && words[1] == each.name; });
  const Subcommand& command = named == subcommands.end() ? subcommands.front() : *named;
  const std::size_t skipped = std::min<std::size_t>(words.size(), named == subcommands.end() ? 1 : 2);

  const ParsedWords parsed(command.options, {words.begin() + static_cast<std::ptrdiff_t>(skipped), words.end()});
  const CLI::App& app = parsed.app();
  if (app.count("--help") > 0) {
    print_help(app, command, subcommands);
    return nullptr;
  }
  if (app.count("--version") > 0) {
    // Tools that probe for POV-Ray read its name and version from standard error.
    if (called_as_povray(words))
      fmt::print(stderr, "wfrt {}, standing in for POV-Ray 3.7\n", WFRT_VERSION);
    else
      fmt::print("wfrt {}\n", WFRT_VERSION);
    return nullptr;
  }

  PovrayArguments povray(job, command.max_scenes == any_number);
  if (called_as_povray(words)) povray.read_default_ini();
  apply_environment(command, subcommands.front(), job, povray);
  parsed.apply(job, povray);
  povray.finish();
  check_scene_count(command, job);
  return &command;
}

}  // namespace wfrt
