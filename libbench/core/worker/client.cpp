#include "worker/client.hpp"

#include "process/append_file.hpp"
#include "process/scratch.hpp"
#include "process/wire.hpp"

#include <opbench/text.hpp>

#include <fcntl.h>
#include <sys/mman.h>

#include <cstdlib>

namespace opbench {
namespace {

bool read_at(const Descriptor& file, void* into, std::size_t bytes, std::uint64_t offset) {
  return ::pread(file.get(), into, bytes, static_cast<off_t>(offset)) ==
         static_cast<ssize_t>(bytes);
}

}  // namespace

NamedTexts bind_inputs(const Problem& problem) {
  NamedTexts inputs;
  for (const ProblemFile& file : problem.files) {
    inputs.emplace_back(file.role, file.path);
  }
  for (const auto& [name, value] : problem.parameters.members()) {
    inputs.emplace_back(name, value.plain());
  }
  if (!problem.generator.is_null()) {
    inputs.emplace_back("generator", problem.generator.json());
  }
  return inputs;
}

WorkerClient::WorkerClient(Tick tick, Inspection inspection)
    : tick_(std::move(tick)),
      inspection_(std::move(inspection)),
      journal_(checked(::memfd_create("journal", MFD_CLOEXEC), "create a file in memory")) {}

JobReport WorkerClient::run(Job job) {
  checked(::ftruncate(journal_.get(), 0), "empty the journal");
  ::fcntl(journal_.get(), F_SETFL, O_APPEND);
  job.folder = inspection_.folder;
  if (!inspection_.wrapper.empty()) {
    return run_wrapped(job);
  }
  job.echo = inspection_.echo;
  const auto worker = workers_
                          .try_emplace(job.call.libraries, "opbench-worker",
                                       std::vector{temp_directory().string()}, journal_.get())
                          .first;
  const auto reply = worker->second.ask(wire::encode(job), tick_);
  if (!reply) {
    workers_.erase(worker);
    return {};
  }
  auto report = wire::decode<JobReport>(*reply);
  if (!report.failure.empty()) {
    throw std::runtime_error("the worker failed: " + report.failure);
  }
  return report;
}

// The process may crash under its wrapper, so its files are in a folder that this one removes.
JobReport WorkerClient::run_wrapped(const Job& job) const {
  const ScratchFolder folder;
  const std::filesystem::path& scratch = folder.path();

  AppendFile(scratch / "job").append(wire::encode(job));
  std::vector<std::string> command = inspection_.wrapper;
  command.insert(command.end(),
                 {private_directory() / "opbench-worker", scratch, shared_path(journal_)});
  run_in_foreground(command);
  return std::filesystem::exists(scratch / "report")
             ? wire::decode<JobReport>(read_bytes(scratch / "report"))
             : JobReport{.termination = {.ending = Ending::lost_in_wrapper}};
}

void WorkerClient::for_each_entry(const std::function<void(const JournalEntry&)>& visit) const {
  const auto size = static_cast<std::uint64_t>(::lseek(journal_.get(), 0, SEEK_END));
  Entry entry;
  for (std::uint64_t offset = 0; offset < size && read_at(journal_, &entry, sizeof(entry), offset);
       offset += entry.bytes) {
    offset += sizeof(entry);
    if (entry.bytes > std::min(size - offset, max_journal_bytes)) {
      return;
    }
    visit({entry, offset});
  }
}

std::string WorkerClient::content_of(const JournalEntry& entry) const {
  std::string content(entry.bytes, '\0');
  checked(read_at(journal_, content.data(), content.size(), entry.offset) ? 0 : -1,
          "read the journal");
  return content;
}

}  // namespace opbench
