#pragma once

#include "device/host.hpp"

#include <pthread.h>

#include <array>
#include <atomic>
#include <deque>
#include <thread>
#include <vector>

namespace opbench::test {

/// Runs kernels as a GPU does: several blocks in a launch, each of several threads that meet at
/// barriers, in memory that starts as rubbish.
class Threads : public mapf::cuda::Host {
 public:
  std::size_t blocks_at_once(std::size_t /*bytes_each*/) override { return 5; }

  void* allocate(std::size_t bytes) override {
    return std::memset(Host::allocate(bytes), 0xA5, bytes);
  }

  void launch(const mapf::cuda::Flood& kernel, std::size_t blocks) override { run(kernel, blocks); }
  void launch(const mapf::cuda::Reserve& kernel, std::size_t blocks) override {
    run(kernel, blocks);
  }
  void launch(const mapf::cuda::Replan& kernel, std::size_t blocks) override {
    run(kernel, blocks);
  }

 private:
  static constexpr std::uint32_t threads = 3;

  struct Block {
    explicit Block(std::size_t words) : memory(words, 0xA5A5A5A5A5A5A5A5) {
      pthread_barrier_init(&barrier, nullptr, threads);
    }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() { pthread_barrier_destroy(&barrier); }

    std::vector<std::uint64_t> memory;
    pthread_barrier_t barrier{};  // it sleeps, where std::barrier would spin on a busy machine
    std::array<std::array<bool, threads>, 2> votes{};  // of even and of odd ballots
  };

  struct Thread {
    Block& block;
    std::uint32_t block_index;
    std::uint32_t thread_index;
    std::size_t ballots = 0;

    [[nodiscard]] std::uint32_t index() const { return block_index; }
    [[nodiscard]] std::uint32_t rank() const { return thread_index; }
    static std::uint32_t size() { return threads; }
    [[nodiscard]] std::uint64_t* shared() const { return block.memory.data(); }
    void sync() const { pthread_barrier_wait(&block.barrier); }

    bool any(bool holds) {
      auto& votes = block.votes[ballots++ % 2];
      votes[thread_index] = holds;
      sync();
      return votes != std::array<bool, threads>{};
    }

    static void flip(std::uint64_t& word, std::uint64_t bits) {
      std::atomic_ref(word).fetch_xor(bits, std::memory_order_relaxed);
    }
  };

  template <class Kernel>
  static void run(const Kernel& kernel, std::size_t blocks) {
    std::deque<Block> launched;
    std::vector<std::jthread> running;
    for (std::uint32_t index = 0; index < blocks; ++index) {
      Block& block = launched.emplace_back(shared_words(kernel));
      for (std::uint32_t rank = 0; rank < threads; ++rank) {
        running.emplace_back(
            [&kernel, thread = Thread{block, index, rank}]() mutable { execute(kernel, thread); });
      }
    }
  }
};

}  // namespace opbench::test
