// The results of wfrt bench as text, as JSON and as a page.
#pragma once

#include <string>
#include <vector>

#include "tools/study/measure.h"

namespace wfrt {

struct BenchReport {
  std::string processor;
  int cores = 0;
  std::string gpu;         // the card's name
  std::string why_no_gpu;  // if it has none
  BenchMethod method;
  std::vector<BenchPicture> pictures;
};

// The parts that text and page share.
using Table = std::vector<std::vector<std::string>>;  // the headings first
std::vector<std::string> describe_method(const BenchReport& report);
std::string title_of(const BenchPicture& picture);
std::string label_of(const BenchRow& row);
Table table_of_times(const BenchPicture& picture);
Table table_of_stages(const BenchPicture& picture);
// The speed-ups that come from the data structure and from the hardware, as far as the rows show it.
std::vector<std::string> findings_of(const BenchPicture& picture);

std::string as_text(const BenchPicture& picture);
std::string as_json(const BenchReport& report);
std::string as_page(const BenchReport& report);

}  // namespace wfrt
