// An NVML whose devices are throttled for the reasons that their bus ids spell in hexadecimal.
#include <cstdlib>

namespace {
unsigned long long reasons_of_device = 0;
}

extern "C" {

int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* bus_id, void** device) {
  constexpr int not_found = 6;
  char* end = nullptr;
  reasons_of_device = std::strtoull(bus_id, &end, 16);
  *device = &reasons_of_device;
  return *end == '\0' ? 0 : not_found;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  *reasons = *static_cast<unsigned long long*>(device);
  return 0;
}
}
