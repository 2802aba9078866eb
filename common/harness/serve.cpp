#include "harness/serve.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <random>
#include <sstream>

#include "harness/cache.hpp"
#include "harness/cpu_time.hpp"
#include "harness/memory.hpp"
#include "support/stopwatch.hpp"
#include "support/system.hpp"
#include "support/threads.hpp"

namespace tensorbench {
namespace {

/// Blocks of random sizes, which move whatever is allocated next. A build's own allocations at
/// start-up would otherwise give its operands the same good or bad alignment in every process.
std::vector<std::vector<std::byte>> heap_padding(std::uint64_t seed) {
  constexpr std::size_t blocks = 4;
  constexpr std::size_t most_bytes = 32'768;
  std::mt19937_64 random(seed);
  std::vector<std::vector<std::byte>> padding(blocks);
  for (auto& block : padding) {
    block.reserve(1 + random() % most_bytes);
  }
  return padding;
}

template <class... Values>
void read_arguments(std::istream& words, Values&... values) {
  if (!(words >> ... >> values)) {
    throw UsageError("the request lacks an argument");
  }
}

/// Each method gives a status word, then its figures or its reason.
class ServedLibrary {
 public:
  ServedLibrary(std::span<OpenVariant> variants, const Settings& settings)
      : variants_(variants), settings_(settings) {}

  std::string answer(const std::string& request) {
    std::istringstream words(request);
    words.imbue(std::locale::classic());
    std::string verb;
    words >> verb;
    try {
      if (verb == "prepare") {
        return prepare(words);
      }
      if (verb == "time") {
        return time(words);
      }
      if (verb == "verify" || verb == "verify_exactly") {
        const Verdict verdict =
            verb == "verify" ? workload().verify() : workload().verify_exactly();
        return verdict.right ? "ok" : "wrong " + verdict.reason;
      }
      return "unsupported unknown request '" + verb + "'";
    } catch (const Unsupported& error) {
      return std::string("unsupported ") + error.what();
    } catch (const std::bad_alloc&) {
      return "failed out of memory";
    } catch (const std::exception& error) {
      return std::string("failed ") + error.what();
    }
  }

 private:
  Workload& workload() {
    if (!workload_) {
      throw UsageError("no case is prepared");
    }
    return *workload_;
  }

  std::string prepare(std::istream& words) {
    workload_.reset();
    std::string name;
    std::uint64_t placement = 0;
    read_arguments(words, name, placement);
    const std::optional<Case> named = parse_case_name(name);
    const auto variant =
        std::ranges::find(variants_, named ? named->variant : "", &OpenVariant::name);
    if (variant == variants_.end()) {
      throw Unsupported("this program has no case " + name);
    }
    const Task& task = named->task;
    backend_ = variant->backend.get();
    if (const auto reason = why_unsupported(*backend_, *task.operation, task.dtype)) {
      throw Unsupported(*reason);
    }
    if (const auto reason = why_too_large(make_problem(*task.operation, task.shape), task.dtype,
                                          variant->description.device, available_memory_bytes())) {
      return "skipped " + *reason;
    }
    padding_ = heap_padding(placement);
    workload_.emplace(*backend_, task, settings_.seed);
    wait_for_idle_threads();
    return "ok";
  }

  std::string time(std::istream& words) {
    std::int64_t warm_calls = 0;
    std::int64_t calls = 0;
    std::int64_t samples = 0;
    read_arguments(words, warm_calls, calls, samples);
    Workload& timed = workload();
    const auto call = [&timed](std::int64_t count) {
      for (std::int64_t done = 0; done < count; ++done) {
        timed.run();
      }
    };
    // Nothing is allocated between samples: it would move the tensors that an operation returns.
    std::vector<double> times_ns(static_cast<std::size_t>(std::max<std::int64_t>(samples, 0)));
    spread_threads();
    call(warm_calls);
    for (double& ns : times_ns) {
      if (settings_.cold_cache) {
        evict_caches(*backend_);
      }
      const Stopwatch stopwatch;
      call(calls);
      ns = stopwatch.ns();
    }
    std::string reply = "ok";
    for (const double ns : times_ns) {
      reply += ' ' + std::to_string(std::llround(ns));
    }
    return reply;
  }

  std::span<OpenVariant> variants_;
  const Settings& settings_;
  detail::Backend* backend_ = nullptr;
  std::vector<std::vector<std::byte>> padding_;
  std::optional<Workload> workload_;
};

}  // namespace

void serve(std::span<OpenVariant> variants, const Settings& settings, std::istream& requests,
           const std::function<void(const std::string& line)>& send) {
  ServedLibrary library(variants, settings);
  send("reply ok protocol 1");
  for (std::string request; std::getline(requests, request);) {
    std::string answer = library.answer(request);
    std::ranges::replace(answer, '\n', ' ');
    send("reply " + answer);
  }
}

void serve(std::span<OpenVariant> variants, const Settings& settings) {
  const int replies = ::dup(STDOUT_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  serve(variants, settings, std::cin,
        [replies](const std::string& line) { ::dprintf(replies, "%s\n", line.c_str()); });
  ::close(replies);
}

}  // namespace tensorbench
