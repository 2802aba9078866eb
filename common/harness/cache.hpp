#pragma once

#include <tensorbench/detail/backend.hpp>

namespace tensorbench {

/// Pushes the backend's data out of its device's cache, or out of every cache of every CPU that
/// this process may run on.
void evict_caches(detail::Backend& backend);

}  // namespace tensorbench
