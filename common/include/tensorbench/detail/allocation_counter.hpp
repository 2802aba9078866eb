// Where a program's malloc reports to. While nothing is counted, that costs it one load.
#pragma once

#include <atomic>

namespace tensorbench::detail {

extern std::atomic<bool> counting_allocations;

void count_allocation(const void* block);
void count_release(const void* block);

}  // namespace tensorbench::detail
