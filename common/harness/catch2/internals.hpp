// The parts of Catch2 that only the harness uses, under one name for versions 2 and 3.
#pragma once

#include <memory>

#include "harness/catch2/catch2.hpp"

#if TENSORBENCH_CATCH2 == 2

namespace tensorbench::catch2 {

using Listener = Catch::TestEventListenerBase;
using InvokerPointer = Catch::ITestInvoker*;
using ConfigPointer = Catch::IConfigPtr;
inline constexpr auto declared_order = Catch::RunTests::InDeclarationOrder;

/// A pointer that does not own.
inline ConfigPointer config_pointer(const Catch::IConfig& config) {
  return {ConfigPointer(), &config};
}

}  // namespace tensorbench::catch2

#else

#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/benchmark/detail/catch_estimate_clock.hpp>
#include <catch2/catch_config.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

namespace tensorbench::catch2 {

using Listener = Catch::EventListenerBase;
using InvokerPointer = Catch::Detail::unique_ptr<Catch::ITestInvoker>;
using ConfigPointer = const Catch::IConfig*;
inline constexpr auto declared_order = Catch::TestRunOrder::Declared;

inline ConfigPointer config_pointer(const Catch::IConfig& config) { return &config; }

}  // namespace tensorbench::catch2

#endif

// The function template that BENCHMARK asks for the clock's resolution and cost.
#ifdef TENSORBENCH_CATCH2_DISPATCHES
#define TENSORBENCH_CATCH2_CALIBRATION measureEnvironmentDispatch
#else
#define TENSORBENCH_CATCH2_CALIBRATION measure_environment
#endif
