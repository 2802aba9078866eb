// What the standard streams are connected to.
#pragma once

#include <cstddef>
#include <string_view>

namespace tensorbench::driver {

/// Whether the descriptor is a terminal that understands control sequences.
bool is_terminal(int descriptor);

/// The same for standard output, unless NO_COLOR is set.
bool wants_colour();

/// The terminal's width, or the usual one if it is no terminal.
std::size_t columns_of(int descriptor);

void print_out(std::string_view text);
void print_error(std::string_view text);

}  // namespace tensorbench::driver
