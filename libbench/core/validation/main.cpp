// opbench-validator MEMORY_LIMIT_MB MODULE: runs the validators of family modules for the library,
// so that no problem or solution can crash, hang or exhaust the host. Its standard input is the
// channel. MODULE is the one that the library will ask for first.
#include "data/json_reader.hpp"
#include "families/modules.hpp"
#include "families/protocol.hpp"
#include "process/channel.hpp"
#include "process/wire.hpp"

#include <opbench/family.hpp>
#include <opbench/undecided.hpp>

#include <dlfcn.h>
#include <poll.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

namespace opbench {
namespace {

using Kind = ValidatorAnswer::Kind;

void limit_memory([[maybe_unused]] std::uint64_t limit_mb) {
#ifndef OPBENCH_SANITIZE
  rlimit limit{};
  ::getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = limit_mb == 0 ? limit.rlim_cur : std::min(limit.rlim_cur, limit_mb << 20);
  ::setrlimit(RLIMIT_AS, &limit);
#endif
}

// A validator may be busy for long, and must not outlive the library.
void exit_with_library(int channel) {
  std::thread([channel] {
    pollfd closed{channel, POLLRDHUP, 0};
    retried([&] { return ::poll(&closed, 1, -1); });
    std::_Exit(0);
  }).detach();
}

class Session {
 public:
  ValidatorAnswer answer(std::string message) {
    std::string_view rest = message;
    ValidatorQuestion question;
    wire::take(rest, question);
    message.erase(0, message.size() - rest.size());
    switch (question.kind) {
      case ValidatorQuestion::Kind::load_module:
        family_ = load_module(question.module);
        return {};
      case ValidatorQuestion::Kind::describe:
        return {.details = description_of(*family_).json()};
      case ValidatorQuestion::Kind::read_problem:
        read_problem(question);
        return {};
      case ValidatorQuestion::Kind::rewrite:
        return {.details = validator_->rewrite({"solution", std::move(message)})};
      case ValidatorQuestion::Kind::check:
        break;
    }
    const Verdict verdict = validator_->check({"solution", std::move(message)});
    return {verdict.valid ? Kind::accepted : Kind::rejected, verdict.cost, verdict.maximise,
            verdict.reason, (verdict.valid ? verdict.measures : verdict.fault).json()};
  }

 private:
  void read_problem(const ValidatorQuestion& question) {
    Problem problem{.family = family_->name(),
                    .parameters = parse_json(question.parameters, "parameters")};
    for (const auto& [role, path] : question.files) {
      problem.files.push_back({.role = role, .path = path});
    }
    validator_.reset();
    validator_ = family_->validator(problem);
  }

  std::shared_ptr<const Family> family_;
  std::unique_ptr<Validator> validator_;
};

void serve(const Channel& channel) {
  Session session;
  while (auto message = channel.receive()) {
    ValidatorAnswer reply;
    try {
      reply = session.answer(std::move(*message));
    } catch (const UnsupportedInput& error) {
      reply = {.kind = Kind::unsupported_input, .reason = error.what()};
    } catch (const Undecided& error) {
      reply = {.kind = Kind::failed, .reason = error.what()};
    } catch (const InputError& error) {
      reply = {.kind = Kind::bad_input, .reason = error.what()};
    } catch (const std::bad_alloc&) {
      reply = {.kind = Kind::failed, .reason = "it ran out of memory"};
    } catch (const std::exception& error) {
      reply = {.kind = Kind::failed, .reason = error.what()};
    }
    channel.send(wire::encode(reply));
  }
}

}  // namespace
}  // namespace opbench

int main(int argc, char** argv) try {
  using namespace opbench;
  if (argc != 3) {
    std::fputs("opbench starts this program itself\n", stderr);
    return 2;
  }
  const Channel channel = Channel::from_parent();
  exit_with_library(channel.descriptor());
  limit_memory(parse_number<std::uint64_t>(argv[1]).value());
  ::dlopen(argv[2], RTLD_NOW);  // if it fails, it fails again when the library asks for the module
  serve(channel);
  std::_Exit(0);
} catch (...) {
  return 3;
}
