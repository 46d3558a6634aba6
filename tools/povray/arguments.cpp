#include "tools/povray/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "tools/job/output_names.h"
#include "tools/job/values.h"
#include "tools/povray/ini.h"
#include "tools/povray/keys.h"
#include "tools/povray/switches.h"

namespace wfrt {
namespace {

using std::filesystem::path;

constexpr int max_ini_depth = 16;
constexpr std::size_t max_ini_files = 256;
constexpr std::uintmax_t max_ini_bytes = 1 << 20;
constexpr const char* system_ini_folder = "/usr/share/povray-3.7/ini";

bool names_a_file(const path& name) {
  std::error_code ignored;
  return exists(name, ignored) && !is_directory(name, ignored);
}

std::optional<path> find_with_endings(const path& name, const std::vector<path>& folders,
                                      std::initializer_list<const char*> endings) {
  for (const path& folder : folders)
    for (const char* ending : endings)
      if (const path candidate = folder / (name.string() + ending); names_a_file(candidate)) return candidate;
  return std::nullopt;
}

std::vector<path> folders_to_seek(const Job& job, const path& also) {
  std::vector<path> folders{""};
  folders.insert(folders.end(), job.read.library_paths.begin(), job.read.library_paths.end());
  folders.push_back(also);
  return folders;
}

// "x.ini[lo]" is the file x.ini and the section lo.
std::pair<std::string, std::string> split_section(const std::string& word) {
  const std::size_t open = word.rfind('[');
  if (!word.ends_with(']') || open == std::string::npos) return {word, ""};
  return {unquoted(word.substr(0, open)), unquoted(word.substr(open + 1, word.size() - open - 2))};
}

bool names_an_ini_file(const Job& job, const std::string& word) {
  const auto [name, section] = split_section(word);
  if (!section.empty() || lower_cased(name).ends_with(".ini")) return true;
  return !names_a_file(name) && find_with_endings(name, folders_to_seek(job, system_ini_folder), {".ini", ".INI"});
}

}  // namespace

void PovrayArguments::read_default_ini() {
  job_.messages.povray_style = true;
  const char* chosen = std::getenv("POVINI");
  const char* home = std::getenv("HOME");
  const path local = "povray.ini";  // it may have come with the scene, and so is not the user's own
  for (const path& name : {path(chosen != nullptr ? chosen : ""), local,
                           home != nullptr ? path(home) / ".povray/3.7/povray.ini" : path()}) {
    if (!names_a_file(name)) continue;
    if (name != local) job_.settings_file = name;
    return read_ini(name.string(), {});
  }
}

void PovrayArguments::apply(const std::string& word, const SourceLocation& where) {
  const std::size_t key = key_length(word);
  if (word.size() > 1 && (word[0] == '+' || word[0] == '-')) {
    for (KeyValue& each : keys_of_switch(word)) set_key(each.key, std::move(each.value), where);
  } else if (key > 0 && !(where.file.empty() && names_a_file(word))) {  // a scene may be called T=300.pov
    set_key(word.substr(0, key), unquoted(word.substr(word.find('=') + 1)), where);
  } else if (const std::string name = unquoted(word); names_an_ini_file(job_, name)) {
    read_ini(name, where);
  } else if (where.file.empty()) {
    add_scene(name);
  } else if (lower_cased(name).ends_with(".pov")) {
    set_key("Input_File_Name", name, where);
  } else {
    throw UsageError("expected Key=value, a switch, or the name of a scene or an INI file");
  }
}

void PovrayArguments::set_key(const std::string& key, std::string value, const SourceLocation& where) {
  job_.messages.povray_style = true;
  const std::string lower = lower_cased(key);
  if (!where.file.empty() && lower != "declare") std::replace(value.begin(), value.end(), '\\', '/');
  if (lower == "include_ini") return value.empty() ? void() : read_ini(value, where);
  set_povray_key(job_, key, value, where);
  if (lower != "input_file_name") return;
  scene_by_key_ = true;
  scene_location_ = where;
}

void PovrayArguments::add_scene(const std::string& name) {
  if (std::exchange(scene_by_key_, false) && !many_scenes_) job_.scenes.clear();
  if (job_.scenes.empty()) scene_location_ = {};
  job_.scenes.emplace_back(name);
}

void PovrayArguments::read_ini(const std::string& name_and_section, const SourceLocation& where) {
  const auto [name, section] = split_section(name_and_section);
  std::vector<path> folders = folders_to_seek(job_, path(where.file).parent_path());
  folders.emplace_back(system_ini_folder);
  const std::optional<path> found = find_with_endings(name, folders, {"", ".ini", ".INI"});
  if (!found) throw SceneError(where, fmt::format("cannot find the INI file '{}'", name));
  if (depth_ >= max_ini_depth || job_.ini_files.size() >= max_ini_files)
    throw SceneError(where, fmt::format("too many INI files within each other; does '{}' name itself?", name));
  if (!job_.is_typed(where)) {
    if (!job_.read.access.may_read(*found)) throw refusal_to_read(*found, where);
  } else if (*found != job_.settings_file) {
    job_.read.access.trust(found->parent_path());
    typed_ini_folders_.allow_writing(found->parent_path());
  }
  job_.ini_files.push_back(*found);

  std::ifstream file(*found, std::ios::binary);
  std::string text(max_ini_bytes + 1, '\0');
  text.resize(static_cast<std::size_t>(file.read(text.data(), static_cast<std::streamsize>(text.size())).gcount()));
  if (!file.is_open() || file.bad()) throw SceneError(where, fmt::format("cannot read '{}'", found->string()));
  if (text.size() > max_ini_bytes) throw SceneError({found->string()}, "an INI file may hold at most 1 MiB");
  apply_ini_text(text, found->string(), section);
}

void PovrayArguments::apply_ini_text(std::string_view text, const std::string& file, const std::string& section) {
  ++depth_;
  for (const IniWord& word : ini_words(text, file, section)) {
    try {
      apply(word.text, word.where);
    } catch (const UsageError& error) {
      const std::size_t key = key_length(word.text);
      throw SceneError(word.where, (key > 0 ? word.text.substr(0, key) + ": " : "") + error.what());
    }
  }
  --depth_;
}

// Naming a scene must not open just any folder: a header could then run there, or a log be written.
void PovrayArguments::restrict_scene_of_ini_file() {
  const path& scene = job_.scenes.front();
  FileAccess access = job_.read.access;
  if (is_scene_name(scene) && names_a_file(scene)) access.trust(scene.parent_path());
  if (!access.may_read(scene)) throw refusal_to_read(scene, scene_location_);
  job_.read.may_write_beside_scene = typed_ini_folders_.may_write(scene.parent_path());
}

void PovrayArguments::finish() {
  const std::vector<path> folders = folders_to_seek(job_, path(scene_location_.file).parent_path());
  for (path& scene : job_.scenes)
    if (scene != "-") scene = find_with_endings(scene, folders, {"", ".pov", ".POV"}).value_or(scene);
  if (!job_.scenes.empty() && !job_.is_typed(scene_location_)) restrict_scene_of_ini_file();
  if (job_.output.typed && !job_.output.name.empty()) job_.read.access.allow_writing(output_folder(job_));
}

}  // namespace wfrt
