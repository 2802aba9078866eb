// Why one loop has different speeds in different processes.
#pragma once

#include "support/text.hpp"

namespace tensorbench::driver {

/// Times `add` at several placements of its operands that differ in one respect, all in turns in
/// this process. Each cell is the standard deviation between the placements.
TextRows placement_table();

}  // namespace tensorbench::driver
