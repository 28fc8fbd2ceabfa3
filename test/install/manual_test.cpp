// The manual's examples are run as a reader would run them. docs/testing.md gives the conventions.
#include "install/installed.hpp"

#include <opbench/text.hpp>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

namespace opbench::test {
namespace {

namespace fs = std::filesystem;

struct Block {
  std::string language;
  std::string label;
  std::string content = {};
};

struct Page {
  std::string prose;
  std::vector<Block> blocks;

  explicit Page(const fs::path& file) {
    std::istringstream lines(read_bytes(file));
    bool inside = false;
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("```")) {
        (inside ? blocks.back().content : prose) += line + "\n";
      } else if (inside = !inside; inside) {
        Block& block = blocks.emplace_back();
        std::istringstream(line.substr(3)) >> block.language >> block.label;
      }
    }
  }
};

std::set<fs::path> pages() {
  std::set<fs::path> all{source_dir() / "README.md", source_dir() / "CHANGELOG.md"};
  for (const fs::path& file : fs::directory_iterator(source_dir() / "docs")) {
    if (file.extension() == ".md") {
      all.insert(file);
    }
  }
  return all;
}

void check_names(const std::string& lines) {
  for (const std::string_view line : split(lines, "\n")) {
    const std::vector<std::string_view> words = split(line);
    for (const std::string_view word : words) {
      CAPTURE(std::string(word));
      if (word.starts_with("scripts/") || word.starts_with("test/")) {
        CHECK(fs::exists(source_dir() / word));
      } else if (words[0] == "opbench" && word.starts_with("--")) {
        CHECK_THAT(opbench({std::string(words[1]), "--help"}).out,
                   contains(std::string(word) + " "));
      }
    }
  }
}

// A program that the reader supplies, or a GPU, may be absent. Nothing may go wrong.
void check_file(const fs::path& file, const TempDir& dir) {
  const Value document = Value::parse_yaml(Text::read(file));
  if (!document["groups"].is_null()) {
    const Swept swept = run_suite(file, dir / "checked", {},
                                  {"PATH=" + (dir / "stand-ins:").string() + std::getenv("PATH")});
    INFO(swept.err);
    CHECK(!swept.rows.empty());
    CHECK_THAT(swept.out, !contains(" error") && !contains(" invalid"));
  } else if (!document["program"].is_null()) {
    const Value adapters =
        json_lines(opbench({"adapters", "--json", "--plugin-dir", file.parent_path()}).out).at(0);
    CHECK(std::ranges::any_of(adapters.items(), [&](const Value& adapter) {
      return adapter["file"].text() == file && adapter["loads"].boolean();
    }));
  }
}

void follow(const Block& block, const fs::path& folder, const TempDir& dir) {
  INFO(block.content);
  if (block.language == "sh" && block.label == "not-run") {
    check_names(block.content);
  } else if (block.language == "sh") {
    shell(dir, "export PKG_CONFIG_PATH=$WORK/tree/lib/pkgconfig; cd " +
                   shell_word(folder.native()) + "\n" + block.content);
  } else if (!block.label.empty()) {
    const fs::path file = dir.write(folder / block.label, block.content);
    if (block.language == "yaml") {
      check_file(file, dir);
    }
  } else {
    CHECK(std::set<std::string>{"text", "cpp", "cmake"}.contains(block.language));
  }
}

// As GitHub names a heading.
std::string anchor_of(std::string_view heading) {
  std::string anchor = lower_case(trim(heading.substr(heading.find(' '))));
  std::ranges::replace(anchor, ' ', '-');
  return std::regex_replace(anchor, std::regex("[^a-z0-9_-]"), "");
}

bool has_heading(const fs::path& page, const std::string& anchor) {
  return std::ranges::any_of(split(Page(page).prose, "\n"), [&](std::string_view line) {
    return line.starts_with('#') && anchor_of(line) == anchor;
  });
}

}  // namespace

TEST_CASE("the manual's commands and suites work") {
  SKIP_IF_SANITIZED();
  if (!fs::exists(build_dir() / "lib/opbench/plugins/ompl.so")) {
    SKIP_TEST("the plugin ompl is not built");
  }
  const Installed dir;
  fs::permissions(dir.write("stand-ins/Validate", "#!/bin/sh\necho Plan valid\n"),
                  fs::perms::owner_all);
  for (const fs::path& page : pages()) {
    CAPTURE(page);
    const fs::path folder = dir / page.stem();
    fs::create_directory(folder);
    fs::create_directory_symlink(dir / "tree/share/opbench/examples", folder / "examples");
    fs::create_directory_symlink(dir / "tree", folder / "build");
    for (const Block& block : Page(page).blocks) {
      follow(block, folder, dir);
    }
  }
}

TEST_CASE("the manual's links lead somewhere, and to every page") {
  const std::regex link(R"(\]\(([^)#:]*)#?([^):]*)\))");
  std::set<fs::path> unreached = pages();
  for (const fs::path& page : pages()) {
    const std::string prose = Page(page).prose;
    for (std::sregex_iterator found(prose.begin(), prose.end(), link), end; found != end; ++found) {
      CAPTURE(page, found->str());
      const fs::path target =
          found->length(1) == 0 ? page : (page.parent_path() / found->str(1)).lexically_normal();
      REQUIRE(fs::exists(target));
      CHECK((found->length(2) == 0 || has_heading(target, found->str(2))));
      unreached.erase(target);
    }
  }
  CHECK(unreached == std::set{source_dir() / "README.md"});
}

}  // namespace opbench::test
