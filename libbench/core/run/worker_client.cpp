#include "run/worker_client.hpp"

#include "process/wire.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <cstdlib>

namespace opbench {
namespace {

bool read_at(const Descriptor& file, void* into, std::size_t bytes, std::uint64_t offset) {
  return ::pread(file.get(), into, bytes, static_cast<off_t>(offset)) ==
         static_cast<ssize_t>(bytes);
}

std::string temp_directory() {
  const char* chosen = std::getenv("TMPDIR");
  return std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

}  // namespace

WorkerClient::WorkerClient(Tick tick)
    : tick_(std::move(tick)),
      journal_(checked(::memfd_create("journal", MFD_CLOEXEC), "create a file in memory")) {}

JobReport WorkerClient::run(const Job& job) {
  checked(::ftruncate(journal_.get(), 0), "empty the journal");
  ::fcntl(journal_.get(), F_SETFL, O_APPEND);
  if (!worker_) {
    worker_.emplace("opbench-worker", std::vector{temp_directory()}, journal_.get());
  }
  const auto reply = worker_->ask(wire::encode(job), tick_);
  if (!reply) {
    worker_.reset();
    return {};
  }
  auto report = wire::decode<JobReport>(*reply);
  if (!report.failure.empty()) {
    throw std::runtime_error("the worker failed: " + report.failure);
  }
  return report;
}

void WorkerClient::for_each_entry(
    const std::function<void(const Entry&, std::string)>& visit) const {
  const auto size = static_cast<std::uint64_t>(::lseek(journal_.get(), 0, SEEK_END));
  Entry entry;
  for (std::uint64_t offset = 0; offset < size && read_at(journal_, &entry, sizeof(entry), offset);
       offset += entry.bytes) {
    offset += sizeof(entry);
    if (entry.bytes > std::min(size - offset, max_journal_bytes)) {
      return;
    }
    std::string content(entry.bytes, '\0');
    checked(read_at(journal_, content.data(), content.size(), offset) ? 0 : -1, "read the journal");
    visit(entry, std::move(content));
  }
}

}  // namespace opbench
