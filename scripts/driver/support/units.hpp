// Numbers for people, the same in every locale. For sizes in memory, see `memory_size`.
#pragma once

#include <optional>
#include <string>

namespace tensorbench::driver {

/// Three significant digits, or every digit before the point: "0.0123", "1.50", "1234".
std::string format_number(double value);

/// "412 ns", "1.50 µs", "12.3 ms", "2.10 s".
std::string format_time(double ns);

/// "8 s", "2 min 05 s", "1 h 12 min".
std::string format_duration(double seconds);

/// "1.25×", "130×".
std::string format_ratio(double ratio);

/// "87%" for 0.87, and "0.4%" for 0.004.
std::string format_percent(double fraction);

/// For programs: the shortest text that reads back as the same number, or empty if unknown.
std::string format_exact(std::optional<double> value);

}  // namespace tensorbench::driver
