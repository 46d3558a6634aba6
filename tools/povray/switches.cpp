#include "tools/povray/switches.h"

#include "tools/job/values.h"

namespace wfrt {
namespace {

struct PovraySwitch {
  std::string_view letters;
  const char* value_key;           // takes what follows the letters
  const char* sign_key = nullptr;  // is turned on by + and off by -
};

constexpr PovraySwitch povray_switches[] = {
    {"a", "Antialias_Threshold", "Antialias"},
    {"ag", "Antialias_Gamma"},
    {"am", "Sampling_Method"},
    {"b", "Buffer_Size", "Buffer_Output"},
    {"bm", "Bounding_Method"},
    {"bs", "Render_Block_Size"},
    {"c", nullptr, "Continue_Trace"},
    {"d", "Video_Mode", "Display"},
    {"ec", "End_Column"},
    {"ef", "Subset_End_Frame"},
    {"ep", "Preview_End_Size"},
    {"er", "End_Row"},
    {"f", "Output_File_Type", "Output_To_File"},
    {"ga", "All_File", "All_Console"},
    {"gd", "Debug_File", "Debug_Console"},
    {"gf", "Fatal_File", "Fatal_Console"},
    {"gi", "Create_Ini"},
    {"gp", nullptr, "Append_File"},
    {"gr", "Render_File", "Render_Console"},
    {"gs", "Statistic_File", "Statistic_Console"},
    {"gw", "Warning_File", "Warning_Console"},
    {"h", "Height"},
    {"hi", "Include_Header"},
    {"hr", nullptr, "High_Reproducibility"},
    {"i", "Input_File_Name"},
    {"j", "Jitter_Amount", "Jitter"},
    {"k", "Clock"},
    {"kc", nullptr, "Cyclic_Animation"},
    {"kf", "Final_Clock"},
    {"kff", "Final_Frame"},
    {"kfi", "Initial_Frame"},
    {"ki", "Initial_Clock"},
    {"kla", nullptr, "Clockless_Animation"},
    {"l", "Library_Path"},
    {"mb", "Bounding_Threshold", "Bounding"},
    {"mi", "Max_Image_Buffer_Memory"},
    {"mv", "Version"},
    {"o", "Output_File_Name"},
    {"p", nullptr, "Pause_When_Done"},
    {"q", "Quality"},
    {"r", "Antialias_Depth"},
    {"rf", "Radiosity_File_Name"},
    {"rfi", nullptr, "Radiosity_From_File"},
    {"rfo", nullptr, "Radiosity_To_File"},
    {"rp", "Render_Pattern"},
    {"rs", "Render_Block_Step"},
    {"rtr", nullptr, "Real_Time_Raytracing"},
    {"rvp", nullptr, "Radiosity_Vain_Pretrace"},
    {"sc", "Start_Column"},
    {"sf", "Subset_Start_Frame"},
    {"sp", "Preview_Start_Size"},
    {"sr", "Start_Row"},
    {"stp", "Frame_Step"},
    {"su", nullptr, "Split_Unions"},
    {"th", "Dither_Method", "Dither"},
    {"ua", nullptr, "Output_Alpha"},
    {"ud", nullptr, "Draw_Vistas"},
    {"uf", nullptr, "Field_Render"},
    {"ul", nullptr, "Light_Buffer"},
    {"uo", nullptr, "Odd_Field"},
    {"ur", nullptr, "Remove_Bounds"},
    {"uv", nullptr, "Vista_Buffer"},
    {"v", nullptr, "Verbose"},
    {"w", "Width"},
    {"wl", "Warning_Level"},
    {"wt", "Work_Threads"},
    {"x", "Test_Abort_Count", "Test_Abort"},
};

}  // namespace

std::vector<KeyValue> keys_of_switch(std::string_view word) {
  const std::string lower = lower_cased(word.substr(1));
  const PovraySwitch* longest = nullptr;  // the table is sorted, so it is the last that fits
  for (const PovraySwitch& each : povray_switches)
    if (each.value_key != nullptr ? lower.starts_with(each.letters) : lower == each.letters) longest = &each;
  if (longest == nullptr) throw UsageError("unknown switch");

  const std::string value = unquoted(word.substr(1 + longest->letters.size()));
  // The display's switch takes two characters at most; "-depth" is a slip, and must not pass for it.
  if (longest->letters == "d" && value.size() > 2) throw UsageError("unknown switch");
  if (longest->sign_key == nullptr && value.empty()) throw UsageError("expected a value, with no space before it");

  std::vector<KeyValue> keys;
  if (longest->sign_key != nullptr) keys.push_back({longest->sign_key, word[0] == '+' ? "on" : "off"});
  if (!value.empty()) keys.push_back({longest->value_key, value});
  return keys;
}

std::string unquoted(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  const bool quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace wfrt
