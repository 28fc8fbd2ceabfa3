#include "results/requests_file.hpp"

#include "data/json_reader.hpp"
#include "data/schema.hpp"
#include "process/append_file.hpp"
#include "results/line_reader.hpp"
#include "suite/identity.hpp"

#include <opbench/text.hpp>

#include <array>

namespace opbench {
namespace {

namespace fs = std::filesystem;

Problem problem_of(const Value& line) {
  Problem problem{.family = line["family"].text(),
                  .instance = line["instance"].text(),
                  .instance_group = line["instance_group"].text(),
                  .parameters = line["parameters"],
                  .generator = line["generator"],
                  .hash = line["problem_hash"].text(),
                  .parts = line["parts"]};
  for (const Value& file : line["files"].items()) {
    // A generated file's content stays in the sweep, where the runner looks for it.
    const fs::path path = file["path"].text();
    problem.files.push_back(
        {.role = file["role"].text(),
         .path = path,
         .keep = file["stored"].is_text(),
         .generated = path.is_relative() ? std::optional(std::string()) : std::nullopt,
         .hash = file["hash"].text()});
  }
  return problem;
}

Contender contender_of(const Value& line) {
  std::vector<std::string> stages;
  for (const Value& stage : line["stages"].items()) {
    stages.push_back(stage.text());
  }
  return {
      .configuration = {line["adapter"].text(), line["planner"].text(), line["heuristic"].text(),
                        line["variant"].text(), line["config"], std::move(stages)},
      .budget = {line["timeout_s"].number(), line["grace_s"].number(),
                 line["memory_limit_mb"].natural()},
      .group = static_cast<std::uint32_t>(line["group"].natural()),
      .validator = line["validator"]};
}

// The run id, problem, contender, seed and repetition of a line as Request::json() writes it. A
// line in another shape gives nothing.
std::optional<std::array<std::string_view, 5>> parts_of(std::string_view line) {
  constexpr std::array<std::string_view, 6> marks{
      R"({"run_id":")", R"(","family":)", R"(,"group":)", R"(,"seed":)", R"(,"repetition":)", "}"};
  // Options may have these keys too, so the last three are found from the end.
  const std::array starts{line.find(marks[0]),  line.find(marks[1]),  line.find(marks[2]),
                          line.rfind(marks[3]), line.rfind(marks[4]), line.rfind(marks[5])};
  std::array<std::string_view, 5> parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (starts[i] >= starts[i + 1] || starts[i + 1] == std::string_view::npos) {
      return std::nullopt;
    }
    parts[i] =
        line.substr(starts[i] + marks[i].size(), starts[i + 1] - starts[i] - marks[i].size());
  }
  return parts;
}

}  // namespace

void write_requests(const fs::path& file, const std::vector<Request>& requests) {
  constexpr std::size_t batch_bytes = std::size_t{1} << 20;
  AppendFile out(file);
  std::string batch;
  for (const Request& request : requests) {
    batch.append(request.json()) += '\n';
    if (batch.size() > batch_bytes) {
      out.append(batch);
      batch.clear();
    }
  }
  out.append(batch);
  out.sync();
}

std::vector<Request> RequestReader::read(const fs::path& file, const std::string& hash) {
  std::vector<Request> requests;
  LineReader lines(file);
  while (const auto line = lines.next()) {
    requests.push_back(read_line(*line, file.native(), static_cast<std::uint32_t>(lines.number())));
  }
  if (!hash.empty() && requests_hash(requests) != hash) {
    throw InputError(file, 0, "is not the request list that the manifest describes");
  }
  return requests;
}

Request RequestReader::read_line(std::string_view line, const std::string& file,
                                 std::uint32_t number) {
  const std::array<std::string_view, 5> parts =
      parts_of(line).value_or(std::array<std::string_view, 5>{});
  const auto seed = parse_number<std::uint64_t>(parts[3]);
  const auto repetition = parse_number<std::uint32_t>(parts[4]);
  const std::hash<std::string_view> hash;
  const std::size_t problem_key = hash(parts[1]);
  const std::size_t contender_key = hash(parts[2]);
  if (seed && repetition && problems_.contains(problem_key) &&
      contenders_.contains(contender_key)) {
    const KnownContender& known = contenders_[contender_key];
    Request request{std::string(parts[0]), problems_[problem_key], known.contender, *seed,
                    *repetition};
    if (request.run_id == run_id(*request.problem, known.hash, *seed, *repetition)) {
      return request;
    }
  }

  const Value stored = parse_json(line, file, number);
  Schema::request().check(stored, file);
  Problem problem = problem_of(stored);
  const Contender contender = contender_of(stored);
  // Shards from several machines spell one problem with different paths, and the first one stands.
  auto& shared_problem = problems_[hash(problem.hash + problem.instance)];
  if (!shared_problem) {
    shared_problem = std::make_shared<const Problem>(std::move(problem));
  }
  const std::string identity = contender_hash(contender);
  KnownContender& known = contenders_[hash(identity + std::to_string(contender.group))];
  if (!known.contender) {
    known = {std::make_shared<const Contender>(contender), identity};
  }
  problems_[problem_key] = shared_problem;
  contenders_[contender_key] = known;
  Request request{stored["run_id"].text(), shared_problem, known.contender,
                  stored["seed"].natural(),
                  static_cast<std::uint32_t>(stored["repetition"].natural())};
  if (request.run_id != run_id(*shared_problem, identity, request.seed, request.repetition)) {
    throw InputError(file, number, "the request was changed, and its run_id does not fit it");
  }
  return request;
}

}  // namespace opbench
