#pragma once

#include "support/process.hpp"

#include <opbench/text.hpp>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <deque>

namespace opbench::test {

/// A real Slurm of one node, on loopback, for the user who runs the test. It ends with the object.
class OneNodeSlurm {
 public:
  static bool is_installed() {
    return Process({"sh", "-c",
                    "for p in munged slurmctld slurmd sbatch; do command -v $p || exit; done"},
                   {path})
               .wait()
               .code == 0;
  }

  OneNodeSlurm() {
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    std::filesystem::permissions(folder_.path(), std::filesystem::perms{0755});
    std::filesystem::create_directory(folder_ / "state");
    std::filesystem::create_directory(folder_ / "spool");
    folder_.write("slurm.conf", fmt::format(R"(ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={0}
SlurmdPort={1}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={dir}/munge.sock
StateSaveLocation={dir}/state
SlurmdSpoolDir={dir}/spool
SlurmctldPidFile={dir}/controller.pid
SlurmdPidFile={dir}/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
MaxArraySize=4
NodeName={host} NodeAddr=127.0.0.1 CPUs=1 RealMemory=1500
PartitionName=first Nodes=ALL Default=YES
PartitionName=second Nodes=ALL
)",
                                            free_port(), free_port(),
                                            fmt::arg("host", split(host.data(), ".").front()),
                                            fmt::arg("user", ::getpwuid(::getuid())->pw_name),
                                            fmt::arg("dir", folder_.path().string())));
    const auto file = [&](const char* option, const char* name) {
      return option + (folder_ / name).string();
    };
    ask({"mungekey", "--create", file("--keyfile=", "munge.key")});
    start({"munged", "--foreground", "--force", file("--key-file=", "munge.key"),
           file("--socket=", "munge.sock"), file("--pid-file=", "munge.pid"),
           file("--seed-file=", "munge.seed")});
    eventually([&] { return std::filesystem::exists(folder_ / "munge.sock"); });
    start({"slurmctld", "-D"});
    start({"slurmd", "-D"});
    if (!eventually(
            [&] { return trim(ask({"sinfo", "-h", "-p", "first", "-o", "%T"})) == "idle"; })) {
      throw std::runtime_error("Slurm did not start");
    }
  }

  ~OneNodeSlurm() {
    try {
      ask({"scancel", "--me"});
      eventually([&] { return ask({"squeue", "-h"}).empty(); });
    } catch (const std::exception& error) {
      std::fputs(error.what(), stderr);
    }
  }

  [[nodiscard]] std::vector<std::string> variables() const {
    return {path, "SLURM_CONF=" + (folder_ / "slurm.conf").string()};
  }

  std::string ask(const std::vector<std::string>& command) const {
    return Process(command, variables()).wait().out;
  }

 private:
  static constexpr const char* path = "PATH=/usr/sbin:/usr/bin:/sbin:/bin";

  static int free_port() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof(address);
    const int probe = ::socket(AF_INET, SOCK_STREAM, 0);
    const bool bound = ::bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                       ::getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size) == 0;
    ::close(probe);
    return bound ? ntohs(address.sin_port) : 0;
  }

  void start(const std::vector<std::string>& command) {
    daemons_.emplace_back(command, variables());
  }

  TempDir folder_{"slurm"};  // its configuration cannot hold a space
  std::deque<Process> daemons_;
};

}  // namespace opbench::test
