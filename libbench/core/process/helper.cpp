#include "process/helper.hpp"

#include "process/boost_process.hpp"

#include <opbench/error.hpp>

#include <boost/dll/runtime_symbol_info.hpp>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace opbench {
namespace {

#ifdef OPBENCH_SANITIZE
constexpr bool helpers_may_print = true;
#else
constexpr bool helpers_may_print = false;
#endif

// A host with a closed standard stream hands out its number, which the child is about to replace.
Descriptor above_standard_streams(int descriptor) {
  return Descriptor(
      checked(::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "copy a file"));
}

class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

// Boost.Process does not wait for a child whose exec failed, which would stay as the host's zombie.
constexpr auto reap = [](auto& launch, const std::error_code& /*error*/) {
  if (launch.pid > 0) {
    retried([&] { return ::waitpid(launch.pid, nullptr, 0); });
  }
};

}  // namespace

const std::filesystem::path& private_directory() {
  static const std::filesystem::path directory =
      std::filesystem::canonical(boost::dll::this_line_location()).parent_path() / "opbench";
  return directory;
}

Helper::Helper(const std::string& name, const std::vector<std::string>& arguments, int output,
               std::vector<std::string> variables) {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "create a socket");
  channel_ = Channel(Descriptor(ends[0]));
  const Descriptor input = above_standard_streams(Descriptor(ends[1]).get());
  const Descriptor null = above_standard_streams(
      Descriptor(checked(::open("/dev/null", O_WRONLY | O_CLOEXEC), "open /dev/null")).get());
  const Descriptor given = above_standard_streams(output == -1 ? null.get() : output);

  std::ranges::move(inherited_environment(), std::back_inserter(variables));
  std::vector<char*> environment;
  environment.reserve(variables.size() + 1);
  for (std::string& variable : variables) {
    environment.push_back(variable.data());
  }
  environment.push_back(nullptr);

  const std::string program = private_directory() / name;
  std::error_code error;
  // vfork does not copy the host's page tables. Its child shares the host's memory until exec, so
  // no signal handler of the host may run there. The helper unblocks the signals itself.
  const BlockedSignals blocked;
  bp::child child(
      bp::exe = program, bp::args = arguments, error, bp::posix::use_vfork,
      bp::extend::on_error = reap, bp::extend::on_exec_setup = [&](auto& launch) {
        launch.env = environment.data();
        set_stack_limit();  // before exec, where it also sizes the stacks of threads
        ::dup2(input.get(), STDIN_FILENO);
        ::dup2(given.get(), STDOUT_FILENO);
        ::dup2(helpers_may_print ? STDERR_FILENO : null.get(), STDERR_FILENO);
      });
  if (error) {
    throw std::system_error(error, "cannot start " + program);
  }
  // Boost.Process only launches: its ways to wait disturb the host's handling of SIGCHLD.
  process_ = child.id();
  child.detach();
}

void run_in_foreground(const std::vector<std::string>& command) {
  std::error_code error;
  bp::child child(
      bp::exe = command.front(), bp::args = std::vector(command.begin() + 1, command.end()), error,
      bp::extend::on_error = reap,
      bp::extend::on_setup = [](auto& launch) { launch.cmd_style = true; },  // search PATH
      bp::extend::on_exec_setup = [](auto& /*launch*/) { unblock_signals(); });
  if (error) {
    throw InputError(command.front(), 0, error.message());
  }
  child.detach();
  retried([&] { return ::waitpid(child.id(), nullptr, 0); });
}

Helper::~Helper() {
  ::shutdown(channel_.descriptor(), SHUT_RDWR);
  // Linux 4.18 has no pidfd, and SIGCHLD is the host's, so this polls. waitpid fails once the
  // helper is gone in a host that ignores SIGCHLD or reaps every child itself.
  constexpr double patience_s = 60;  // ending a planner that holds much memory takes a while
  AwakeClock waited;
  while (::waitpid(process_, nullptr, WNOHANG) == 0) {
    if (waited.seconds() > patience_s) {
      ::kill(process_, SIGKILL);
    }
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(waited.seconds() / 10, 0.1)));
  }
}

std::optional<std::string> Helper::ask(std::string_view message, const Tick& tick, double timeout_s,
                                       std::string_view rest) {
  AwakeClock waited;
  if (!channel_.send(message, rest)) {
    return std::nullopt;
  }
  constexpr double tick_s = 0.1;
  while (!channel_.wait(tick_s)) {
    tick();
    if (waited.seconds() > timeout_s) {
      return std::nullopt;
    }
  }
  return channel_.receive();
}

}  // namespace opbench
