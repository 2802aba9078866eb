// The sampling of `ab`, against simulated programs whose times are made up.
#include <cmath>
#include <map>
#include <sstream>

#include "ab/contest.hpp"
#include "harness/catch2/catch2.hpp"

namespace tensorbench::driver {
namespace {

/// Both programs, and the machine that they share.
struct Simulation {
  std::map<std::string, double> slowdowns = {};  ///< The candidate's, by case.
  double process_noise = 0;
  double drift_per_turn = 1;
  std::string wrong_request = {};   ///< The candidate's answer to this is `wrong`...
  std::size_t wrong_from_pair = 0;  ///< ...from this pair on.

  std::mt19937_64 random{1};
  double machine = 1;
  std::size_t pairs = 0;
  std::string turns = {};  ///< A letter for each turn.
};

class SimulatedProgram final : public Responder {
 public:
  SimulatedProgram(Simulation& world, bool candidate) : world_(world), candidate_(candidate) {}

  Reply ask(const std::string& request) override {
    std::istringstream words(request);
    std::string verb;
    std::string name;
    words >> verb;
    if (candidate_ && verb == world_.wrong_request && world_.pairs > world_.wrong_from_pair) {
      return {Status::wrong, "element 3"};
    }
    if (verb == "prepare" && words >> name) {
      call_ns_ = 1e4 * (candidate_ ? world_.slowdowns.at(name) : 1) *
                 std::exp(world_.process_noise * std::normal_distribution<double>()(world_.random));
    }
    Reply reply;
    if (double warm = 0, calls = 0, samples = 0;
        verb == "time" && words >> warm >> calls >> samples) {
      world_.turns += candidate_ ? 'B' : 'A';
      world_.machine *= world_.drift_per_turn;
      for (int sample = 0; sample < samples; ++sample) {
        reply.text += std::to_string(std::llround(call_ns_ * world_.machine * calls)) + ' ';
      }
    }
    return reply;
  }

 private:
  Simulation& world_;
  bool candidate_;
  double call_ns_ = 0;
};

std::map<std::string, ComparedCase> contest_in(Simulation& world, double budget_s = 1e9) {
  std::vector<Entrant> entrants;
  entrants.reserve(world.slowdowns.size());
  for (const auto& [name, slowdown] : world.slowdowns) {
    entrants.push_back({name, {}});
  }
  const auto start_pair = [&](std::size_t) -> BothSides<std::unique_ptr<Responder>> {
    ++world.pairs;
    return {std::make_unique<SimulatedProgram>(world, false),
            std::make_unique<SimulatedProgram>(world, true)};
  };
  run_contest(entrants, {.budget_s = budget_s, .cases = entrants.size()}, {start_pair});
  std::map<std::string, ComparedCase> cases;
  for (const Entrant& entrant : entrants) {
    cases[entrant.name] = entrant.compared;
  }
  return cases;
}

}  // namespace

TEST_CASE("ab samples on only where the verdict is open") {
  Simulation world{{{"doubled", 2}, {"halved", 0.5}, {"slight", 1.1}, {"equal", 1}}, 0.05};
  auto cases = contest_in(world);
  CHECK(cases["doubled"].change == Change::slower);
  CHECK(cases["halved"].change == Change::faster);
  CHECK(cases["slight"].change == Change::slower);
  CHECK(cases["equal"].change == Change::same);
  CHECK(cases["doubled"].pair_ratios.size() == looks_at_pairs.front());
  CHECK(cases["equal"].pair_ratios.size() > looks_at_pairs.front());
  CHECK(cases["slight"].ci_low < 1.1);
  CHECK(cases["slight"].ci_high > 1.1);
}

TEST_CASE("ab takes turns in ABBA order, which cancels a steady drift") {
  Simulation world{.slowdowns = {{"equal", 1}}, .drift_per_turn = 1.01};
  const ComparedCase compared = contest_in(world)["equal"];
  const std::string first_visit = world.turns.substr(2, 8);  // After each side's first call.
  CHECK((first_visit == "ABBAABBA" || first_visit == "BAABBAAB"));
  CHECK(std::abs(*compared.ratio - 1) < 1e-4);
}

TEST_CASE("a case that ab cannot settle ends at its budget or at the last look") {
  Simulation world{{{"noisy", 1}}, 0.5};
  const ComparedCase hurried = contest_in(world, 1e-9)["noisy"];
  CHECK(hurried.change == Change::inconclusive);
  CHECK(hurried.pair_ratios.size() == looks_at_pairs.front());
  CHECK(hurried.reason.find("--budget") != std::string::npos);
  CHECK(contest_in(world)["noisy"].pair_ratios.size() == looks_at_pairs.back());
}

TEST_CASE("a fast candidate that is wrong in either pass, or only later, is broken") {
  Simulation world{{{"fast", 0.1}}};
  std::tie(world.wrong_request, world.wrong_from_pair) = GENERATE(
      table<std::string, std::size_t>({{"verify", 0}, {"verify_exactly", 0}, {"verify", 3}}));
  const ComparedCase compared = contest_in(world)["fast"];
  CHECK(compared.change == Change::broken);
  CHECK(compared.reason == "wrong in the candidate: element 3");
  CHECK_FALSE(compared.ratio);
}

}  // namespace tensorbench::driver
