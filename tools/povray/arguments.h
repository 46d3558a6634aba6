// The words of a command line that are not long options: scenes, INI files, POV-Ray's switches and Key=value.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tools/job/job.h"

namespace wfrt {

class PovrayArguments {
 public:
  // Unless it takes `many_scenes`, a scene replaces the one that +I or an INI file has named.
  PovrayArguments(Job& job, bool many_scenes) : job_(job), many_scenes_(many_scenes) {}

  // The user's own settings: $POVINI, ./povray.ini or ~/.povray/3.7/povray.ini, whichever is found first.
  void read_default_ini();
  // Throws a UsageError for a bad word, and a SceneError for a bad INI file.
  void apply(const std::string& word) { apply(word, {}); }
  void apply_ini_text(std::string_view text, const std::string& file, const std::string& section);
  // Finds the scenes' files, now that the library paths are known, and settles where they may write.
  void finish();

 private:
  void apply(const std::string& word, const SourceLocation& where);
  void set_key(const std::string& key, std::string value, const SourceLocation& where);
  void read_ini(const std::string& name_and_section, const SourceLocation& where);
  void add_scene(const std::string& name);
  void restrict_scene_of_ini_file();

  Job& job_;
  bool many_scenes_;
  bool scene_by_key_ = false;
  SourceLocation scene_location_;  // of the key that named the first scene
  FileAccess typed_ini_folders_;
  int depth_ = 0;
};

}  // namespace wfrt
