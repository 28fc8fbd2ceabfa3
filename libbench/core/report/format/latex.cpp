#include "report/format/document.hpp"
#include "report/format/escape.hpp"

#include <fmt/core.h>

namespace opbench::report {
namespace {

std::string table_line(const std::vector<Entry>& entries) {
  std::string line;
  for (const Entry& entry : entries) {
    line += (&entry == entries.data() ? "" : " & ") + latex_text(entry.text);
  }
  return line + " \\\\\n";
}

/// A table that fits a page floats, and shrinks to the width of the text. A longer one flows.
void write_grid(const Grid& grid, const Output& output) {
  constexpr std::size_t lines_on_a_page = 40;
  const bool floats = grid.lines <= lines_on_a_page;
  const std::string columns = std::string(grid.text_columns, 'l') +
                              std::string(grid.headings.size() - grid.text_columns, 'r');
  const std::string caption =
      fmt::format("\\caption[{0}]{{{0}. {1}}}", latex_text(grid.title), latex_text(grid.caption));
  const std::string head =
      "\\toprule\n" + table_line({grid.headings.begin(), grid.headings.end()}) + "\\midrule\n";
  if (floats) {
    output(fmt::format(
        "\\begin{{table}}[!htbp]\n\\centering\\small\n{}\\smallskip\n"
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n"
        "\\begin{{tabular}}{{{}}}\n{}",
        caption, columns, head));
  } else {
    output(fmt::format(
        "{{\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}\n\\begin{{longtable}}{{{0}}}\n{1} \\\\\n"
        "{2}\\endfirsthead\n{2}\\endhead\n",
        columns, caption, head));
  }
  for (std::size_t i = 0; i < grid.lines; ++i) {
    output(table_line(grid.line(i)));
  }
  output(floats ? "\\bottomrule\n\\end{tabular}}\n\\end{table}\n\n"
                : "\\bottomrule\n\\end{longtable}}\n\n");
}

}  // namespace

void write_latex(const Document& document, const Output& output) {
  output("% Needs \\usepackage{booktabs,graphicx,longtable}\n\n");
  for_each_block(
      document,
      [&](const Heading& heading) {
        output("\\subsection*{" + latex_text(heading.text) + "}\n\n");
      },
      [&](const Paragraph& paragraph) { output(latex_text(paragraph.text) + "\n\n"); },
      [&](const Warning& warning) {
        output("\\noindent\\textbf{Warning:} " + latex_text(warning.text) + "\n");
        std::string items;
        for (const std::string& item : warning.cases) {
          items += "\\item " + latex_text(item) + "\n";
        }
        output(items.empty() ? "\n" : "\\begin{itemize}\n" + items + "\\end{itemize}\n\n");
      },
      [&](const Grid& grid) { write_grid(grid, output); });
}

}  // namespace opbench::report
