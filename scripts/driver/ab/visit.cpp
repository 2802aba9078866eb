#include "ab/visit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "statistics/summary.hpp"

namespace tensorbench::driver {
namespace {

// Turns are short, so that both sides meet the same state of the machine. Visits are short too,
// because processes differ more than turns do: the time is better spent on fresh pairs.
constexpr double rewarm_ns = 0.6e6;
constexpr double turn_sample_ns = 0.3e6;
constexpr double samples_per_turn = 3;
constexpr double visit_ns = 12e6;
constexpr double most_blocks = 2;
// Refilling the caches and waking the threads is lost in a call as long as this.
constexpr double needs_no_rewarm_ns = 20e6;

struct TurnPlan {
  std::int64_t warm_calls = 0;
  std::int64_t calls = 1;  ///< In a sample.
  std::int64_t samples = 1;

  [[nodiscard]] double total_calls() const {
    return static_cast<double>(warm_calls + calls * samples);
  }
};

TurnPlan plan_turn(double call_ns, bool cold_cache) {
  if (cold_cache || call_ns > needs_no_rewarm_ns) {
    return {};
  }
  const auto calls_in = [&](double ns) { return std::ceil(ns / call_ns); };
  const double samples = std::min(samples_per_turn, calls_in(samples_per_turn * turn_sample_ns));
  return {std::llround(calls_in(rewarm_ns)), std::llround(calls_in(turn_sample_ns)),
          std::llround(samples)};
}

class Visitor {
 public:
  explicit Visitor(const BothSides<Responder*>& sides) : sides_(sides) {}

  std::string ask(std::size_t side, const std::string& request) {
    if (!visit.standings[side].ok()) {
      return {};
    }
    Reply reply = sides_[side]->ask(request);
    if (reply.status != Status::ok) {
      visit.standings[side] = {reply.status, reply.text};
    }
    return reply.text;
  }

  /// The median time of a call, in ns. It means nothing if the side has failed.
  double take_turn(std::size_t side, const TurnPlan& turn) {
    const std::string text =
        ask(side, fmt::format("time {} {} {}", turn.warm_calls, turn.calls, turn.samples));
    std::vector<double> samples_ns;
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); std::ssize(samples_ns) < turn.samples;) {
      std::uint64_t ns = 0;
      const auto [stop, error] = std::from_chars(next, end, ns);
      if (error != std::errc()) {
        if (visit.standings[side].ok()) {
          visit.standings[side] = {Status::failed, "gave '" + text + "' for its times"};
        }
        return needs_no_rewarm_ns;
      }
      samples_ns.push_back(static_cast<double>(std::max<std::uint64_t>(ns, 1)));
      next = stop == end ? end : stop + 1;
    }
    // The floor bounds the calls of a turn, whatever a program claims.
    return std::max(median(samples_ns) / static_cast<double>(turn.calls), 0.1);
  }

  Visit visit;

 private:
  BothSides<Responder*> sides_;
};

/// Each side plans its turns from its own speed, so a side that is far slower stays affordable.
void time_in_turns(Visitor& visitor, const BothSides<std::size_t>& order, bool cold_cache) {
  BothSides<double> latest_ns{};
  double block_ns = 0;
  for (const std::size_t side : order) {
    // The first call may compile a kernel or start threads, so it counts for nothing.
    latest_ns[side] = visitor.take_turn(side, {.warm_calls = 1});
    block_ns += 2 * latest_ns[side] * plan_turn(latest_ns[side], cold_cache).total_calls();
  }
  const long blocks = std::lround(std::clamp(visit_ns / block_ns, 1.0, most_blocks));

  BothSides<std::vector<double>> turns_ns;
  std::vector<double> log_ratios;
  for (long half = 0; half < 2 * blocks && visitor.visit.ok(); ++half) {
    const auto leader = static_cast<std::size_t>(half % 2);  // AB, then BA.
    for (const std::size_t side : {order[leader], order[1 - leader]}) {
      latest_ns[side] = visitor.take_turn(side, plan_turn(latest_ns[side], cold_cache));
      turns_ns[side].push_back(latest_ns[side]);
    }
    log_ratios.push_back(std::log(latest_ns[1] / latest_ns[0]));
  }
  visitor.visit.call_ns = {median(turns_ns[0]), median(turns_ns[1])};
  visitor.visit.log_ratio = median(log_ratios);
}

}  // namespace

Visit visit_case(const BothSides<Responder*>& sides, const VisitPlan& plan,
                 std::mt19937_64& random) {
  // The side that allocates first gets the physical pages that were freed last, and with them its
  // share of cache conflicts. A coin keeps that from favouring one side in pair after pair.
  const std::size_t first = random() % 2;
  const BothSides<std::size_t> order{first, 1 - first};
  Visitor visitor(sides);
  const auto ask_both = [&](const std::string& request) {
    visitor.ask(order[0], request);
    visitor.ask(order[1], request);
  };

  ask_both(fmt::format("prepare {} {}", plan.name, random() % 1'000'000'000));
  time_in_turns(visitor, order, plan.cold_cache);
  // Whether a fault is a regression depends on the other side being right.
  if (plan.scrutiny != Scrutiny::none || !visitor.visit.ok()) {
    ask_both("verify");
  }
  if (plan.scrutiny == Scrutiny::exact_too) {
    ask_both("verify_exactly");
  }
  return visitor.visit;
}

}  // namespace tensorbench::driver
