#include "support/catch.hpp"
#include "support/files.hpp"

#include <opbench/text.hpp>

#include <set>

namespace opbench::test {

namespace fs = std::filesystem;

TEST_CASE("each part of the core includes only those above it in the architecture's table") {
  const fs::path core = source_dir() / "libbench/core";
  const std::string page = read_bytes(source_dir() / "docs/architecture.md");
  std::set<fs::path> allowed;
  for (const std::string_view row :
       split(std::string_view(page).substr(page.find("| Part of")), "\n")) {
    if (!row.starts_with("| `")) {
      continue;
    }
    const fs::path part = *allowed.insert(split(row, "`")[1]).first;
    for (const fs::path& file : fs::recursive_directory_iterator(core / part)) {
      const std::string source = fs::is_directory(file) ? "" : read_bytes(file);
      for (const std::string_view line : split(source, "\n")) {
        if (line.starts_with("#include \"") && line.find('/') != std::string_view::npos) {
          CAPTURE(file, std::string(line));
          CHECK(allowed.contains(split(line, "\"/")[1]));
        }
      }
    }
  }
  for (const fs::path& folder : fs::directory_iterator(core)) {
    CAPTURE(folder);
    CHECK((!fs::is_directory(folder) || folder.filename() == "include" ||
           allowed.contains(folder.filename())));
  }
}

}  // namespace opbench::test
