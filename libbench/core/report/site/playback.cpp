#include "report/site/playback.hpp"

#include "report/read/json_rows.hpp"
#include "report/read/sources.hpp"
#include "results/stored_sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace opbench::report {

Value Playbacks::prepare(const Source& source, const std::string& family,
                         std::string_view problem_hash, const std::string& solution) {
  const Screen& screen = screen_of(family);
  if (screen.viewer == nullptr) {
    return {};
  }
  Value files;
  for (const Value& file : files_of(source, problem_hash).items()) {
    if (!file["stored"].is_text()) {
      continue;
    }
    const std::filesystem::path stored = source.sweep / file["stored"].text();
    if (!written_.contains(stored)) {
      const std::string name = fmt::format("file-{}", written_.size());
      const Text text = Text::read(file_inside(source.sweep, file["stored"].text()));
      folder_.write_data(name, screen.viewer->problem_file(file["role"].text(), text).json());
      written_[stored] = name;
    }
    files.set(file["role"].text(), written_[stored]);
  }
  if (files.is_null()) {
    throw InputError("the sweep holds no copy of the problem");
  }
  return Value::Object{{"viewer", screen.script},
                       {"files", std::move(files)},
                       {"solution", screen.viewer->solution(Text("the solution", solution))}};
}

const Playbacks::Screen& Playbacks::screen_of(const std::string& family) {
  const auto [place, is_new] = screens_.try_emplace(family);
  Screen& screen = place->second;
  if (!is_new) {
    return screen;
  }
  // The name comes from a row, so it only ever chooses among the modules that come with opbench.
  if (const auto bundled = bundled_families();
      std::ranges::find(bundled, family) != bundled.end()) {
    families_.push_back(load_family(family));
  }
  const auto found = std::ranges::find(families_, family,
                                       [](const auto& known) { return lower_case(known->name()); });
  screen.viewer = found == families_.end() ? nullptr : (*found)->viewer();
  if (screen.viewer != nullptr) {
    screen.script = fmt::format("viewer-{}", screens_.size());
    folder_.write_data(screen.script, screen.viewer->script());
  }
  return screen;
}

const Value& Playbacks::files_of(const Source& source, std::string_view problem_hash) {
  if (std::exchange(indexed_, &source) != &source) {
    files_by_problem_.clear();
    read_json_lines(file_inside(source.sweep, requests_file), [&](const RowText& request) {
      if (!files_by_problem_.contains(request[Column::problem_hash])) {
        files_by_problem_.emplace(request[Column::problem_hash], request.list(Column::files));
      }
    });
  }
  return files_by_problem_[std::string(problem_hash)];
}

}  // namespace opbench::report
