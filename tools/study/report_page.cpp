// One page that needs no other file: its charts are styled boxes.
#include <fmt/format.h>

#include "tools/study/report.h"

namespace wfrt {
namespace {

constexpr const char* page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>wfrt bench</title><style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 64em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; font-size: 1.2em } h3 { font-size: 1em; margin-bottom: .3em }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }
td, th { padding: .1em .6em; text-align: right; border-bottom: 1px solid #ddd }
td:first-child, th:first-child { text-align: left; white-space: nowrap }
.summary { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 1.5em 1em }
figure { margin: 0 } figure p { margin: .2em 0; font-size: .9em }
.chart { display: grid; grid-template-columns: 10em 1fr; gap: 3px }
.bars { display: flex; white-space: nowrap } .bars span { min-width: 1px; margin-right: 1px }
.key span { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em }
</style></head><body><h1>wfrt bench</h1>
)";

std::string html_escaped(const std::string& text) {
  std::string escaped;
  for (const char c : text) escaped += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  return escaped;
}

std::string html_paragraphs(const std::vector<std::string>& lines) {
  std::string html;
  for (const std::string& line : lines) html += "<p>" + html_escaped(line) + "</p>\n";
  return html;
}

std::string html_table(const Table& table) {
  std::string html = "<table>\n";
  for (const auto& row : table) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == &table.front() ? "th" : "td", cell);
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

// Hues that are a golden angle apart stay distinct however many there are.
std::string nth_colour(std::size_t n) { return fmt::format("hsl({}, 55%, 55%)", (210 + 137 * n) % 360); }

std::string html_bar(double percent, const std::string& colour) {
  return fmt::format(R"(<span style="width: {:.2f}%; background: {}"></span>)", percent, colour);
}

std::string html_chart_row(const BenchRow& row, const std::string& bars) {
  return fmt::format("<div>{}</div><div class=\"bars\">{}</div>\n", label_of(row), bars);
}

std::string speed_chart(const std::vector<BenchRow>& rows) {
  double fastest = 0;
  for (const BenchRow& row : rows) fastest = max(fastest, row.rays_a_second());
  std::string html = fmt::format("<h3>Million rays a second at {}x{}</h3><div class=\"chart\">\n", rows.front().width,
                                 rows.front().height);
  for (const BenchRow& row : rows) {
    const std::string bar =
        html_bar(88 * row.rays_a_second() / fastest, nth_colour(row.setup.backend == BackendKind::cuda ? 2 : 0));
    html += html_chart_row(row, fmt::format("{}&nbsp;{:.4g}", bar, row.rays_a_second() / 1e6));
  }
  return html + "</div>\n";
}

std::string stage_chart(const std::vector<BenchRow>& rows) {
  std::map<std::string, std::string> colours;
  std::string chart, key;
  for (const BenchRow& row : rows) {
    double sum = 0;
    for (const StageStats& stage : row.stats.stages) sum += stage.seconds;
    std::string bars;
    for (const StageStats& stage : row.stats.stages) {
      if (stage.seconds == 0) continue;
      const auto [colour, is_new] = colours.try_emplace(stage.name, nth_colour(colours.size()));
      if (is_new) key += fmt::format(R"(<span style="background: {}"></span>{})", colour->second, stage.name);
      bars += html_bar(100 * stage.seconds / sum, colour->second);
    }
    chart += html_chart_row(row, bars);
  }
  return fmt::format(
      "<h3>Each stage's share of the time</h3><div class=\"chart\">\n{}<div></div><div class=\"key\">{}</div></div>\n",
      chart, key);
}

// Bars side by side invite a comparison, so each size has charts of its own.
std::string charts_of(const BenchPicture& picture) {
  std::map<std::pair<int, int>, std::vector<BenchRow>, std::greater<>> by_size;
  for (const BenchRow& row : picture.rows) {
    if (row.is_valid()) by_size[{row.width, row.height}].push_back(row);
  }
  std::string html;
  for (const auto& [size, rows] : by_size) html += speed_chart(rows) + stage_chart(rows);
  return html;
}

std::string fastest_of(const BenchPicture& picture) {
  const BenchRow* fastest = nullptr;
  for (const BenchRow& row : picture.rows) {
    if (!row.is_comparable_to(picture.rows.front())) continue;
    if (fastest == nullptr || row.rays_a_second() > fastest->rays_a_second()) fastest = &row;
  }
  if (fastest == nullptr) return "no ranking: the first row is not of a real device";
  return fmt::format("fastest at {}x{}: {}, with {:.3g} million rays a second", fastest->width, fastest->height,
                     label_of(*fastest), fastest->rays_a_second() / 1e6);
}

std::string summary_of(const BenchReport& report) {
  std::string html = "<h2>Summary</h2><div class=\"summary\">\n";
  for (std::size_t n = 0; n < report.pictures.size(); ++n) {
    const BenchPicture& picture = report.pictures[n];
    std::vector<std::string> lines = findings_of(picture);
    lines.insert(lines.begin(), fastest_of(picture));
    for (const BenchRow& row : picture.rows) {
      if (!row.agrees) lines.push_back("the picture of " + label_of(row) + " disagrees");
    }
    html +=
        fmt::format(R"(<figure><img src="{}" alt=""><figcaption><a href="#picture{}">{}</a>{}</figcaption></figure>)",
                    picture.thumbnail_url, n, html_escaped(title_of(picture)), html_paragraphs(lines));
  }
  return html + "</div>\n";
}

}  // namespace

std::string as_page(const BenchReport& report) {
  std::string html = page_head + html_paragraphs(describe_method(report)) + summary_of(report);
  for (std::size_t n = 0; n < report.pictures.size(); ++n) {
    const BenchPicture& picture = report.pictures[n];
    html += fmt::format("<h2 id=\"picture{}\">{}</h2>\n", n, html_escaped(title_of(picture)));
    html += charts_of(picture) + html_table(table_of_times(picture)) + html_table(table_of_stages(picture));
  }
  return html + "</body></html>\n";
}

}  // namespace wfrt
