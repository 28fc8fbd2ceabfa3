// Prints the median milliseconds that the backend, and then the CPU plugin's code, take to fill the
// distance tables. They include allocating on the device and both copies, but not the context.
#include "device/gpu.hpp"
#include "device/host.hpp"
#include "model/wavefront.hpp"
#include "planners/distances.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace {

using namespace opbench::mapf;

double median_ms(const Instance& instance, const DistanceBackend& backend) {
  std::array<double, 5> times{};
  for (double& time : times) {
    Task task(instance);
    const auto began = std::chrono::steady_clock::now();
    backend(task);
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 5) {
    throw std::invalid_argument("usage: distance_maps cuda|cpu MAP SCEN AGENTS");
  }
  const Instance instance = read_instance(arguments[2], arguments[3], std::stoul(arguments[4]));
  const std::unique_ptr<cuda::Device> device =
      std::string_view(arguments[1]) == "cpu" ? std::make_unique<cuda::Host>() : cuda::open_gpu();
  std::cout << median_ms(instance, [&](Task& task) { cuda::flood_distances(*device, task); }) << ' '
            << median_ms(instance, fill_distances) << '\n';
  device->check_releases();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
