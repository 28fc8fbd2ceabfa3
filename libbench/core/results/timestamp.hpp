#pragma once

#include <fmt/core.h>

#include <chrono>
#include <string>

namespace opbench {

/// Now, as 2027-01-02T07:25:58.123Z.
inline std::string timestamp_utc() {
  using namespace std::chrono;
  const auto now = floor<milliseconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count());
}

/// The same without what a file name should not hold: 20270102T072558.123Z.
inline std::string stamp_of(std::string timestamp) {
  std::erase_if(timestamp, [](char c) { return c == '-' || c == ':' || c == '/'; });
  return timestamp;
}

}  // namespace opbench
