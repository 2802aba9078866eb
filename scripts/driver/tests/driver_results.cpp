// The stored format, and the ranking.
#include <bit>
#include <random>

#include "results/ranking.hpp"
#include "results/results_json.hpp"
#include "tests/equal_results.hpp"
#include "tests/sandbox.hpp"

using namespace tensorbench;
using namespace tensorbench::driver;
using test::has;

namespace {

class RandomResults {
 public:
  explicit RandomResults(unsigned seed) : random_(seed) {}

  Results make() {
    Results results;
    results.machine = {text(), text(), text(), 4, 2, count(), {{text(), 64}}, text(), number()};
    results.settings = {text(), text(), text(),    text(), {text(), text()}, text(),
                        {1, 2}, 3,      random_(), text(), number(),         below(2) == 0};
    results.warnings = {text()};
    const Device device{text(), text(), text(), count(), count()};
    const VariantInfo variant{
        text(), text(), text(), device, {{text(), text()}}, {{text(), {text(), 7, text()}}}};
    results.libraries = {
        {text(), text(), status(), text(), {{text(), text()}}, {text()}, {variant}}};
    results.ceilings = {{text(), text(), text(), count(), 2, finite(), {finite()}}};
    results.calls = {{text(), text(), text(), text(), text(), 128, 32, status(), text(), -finite(),
                      number(), number(), number(), count(), number(), number(), text()}};
    for (auto left = below(4); left > 0; --left) {
      results.results.push_back(
          {text(),   text(),   text(),   text(),   {3, 5},   2,        status(),
           text(),   number(), number(), number(), number(), number(), count(),
           number(), count(),  count(),  number(), text(),   number(), below(2) == 0,
           count(),  number(), count(),  number(), number(), count(),  {{finite(), finite()}, {}}});
    }
    return results;
  }

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }
  Status status() { return static_cast<Status>(below(5)); }
  double finite() {
    return std::bit_cast<double>(below(0x7FF0000000000000) >> (below(4) / 3 * 20));
  }
  std::optional<double> number() { return below(4) == 0 ? std::nullopt : std::optional(finite()); }
  std::optional<std::int64_t> count() {
    return below(4) == 0 ? std::nullopt : std::optional<std::int64_t>(random_() >> (1 + below(63)));
  }
  std::string text() {
    const test::Words pieces{"a", "\"", "\\", "\n", "\x01", {'\0'}, "[", "{", "×", "😀", "null"};
    std::string made;
    for (auto left = below(5); left > 0; --left) {
      made += pieces[below(pieces.size())];
    }
    return made;
  }

  std::mt19937_64 random_;
};

Result timed(const std::string& library, const std::vector<double>& round_medians) {
  Result result;
  result.library = library;
  result.op = "add";
  for (const double time_ns : round_medians) {
    result.rounds.push_back({time_ns});
  }
  aggregate(result);
  return result;
}

}  // namespace

TEST_CASE("results survive the round trip through JSON, to the last bit") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    INFO("seed " << seed);
    const Results results = RandomResults(seed).make();
    REQUIRE((results_from_json(to_json(results)) == results));
  }
}

TEST_CASE("the unknown is stored as null, and text that is not UTF-8 is mended") {
  Results results;
  results.settings.label = "caf\xE9";
  results.results.emplace_back().rel_error = std::numeric_limits<double>::infinity();
  const std::string text = to_json(results);
  CHECK_THAT(text, has("\"median_ns\":null") && has("\"rel_error\":null"));
  CHECK(results_from_json(text).settings.label == "caf\uFFFD");
}

TEST_CASE("bad results are refused with the field and the cause") {
  const auto with = [](const std::string& field) {
    return R"({"format":1,"results":[{"op":"add","status":"ok",)" + field + "}]}";
  };
  CHECK_NOTHROW(results_from_json(with(R"("added_later":-1)")));
  const std::vector<std::pair<std::string, std::string>> bad{
      {" ", "empty"},
      {"[]", "not a JSON object"},
      {"{\"format\":1", "not valid JSON"},
      {"{}", "no format"},
      {R"({"format":2})", "format 2 is newer"},
      {R"({"format":1})", "results is missing"},
      {std::string(100000, '['), "nested deeper"},
      {with(R"("median_ns":-1)"), "results[0].median_ns is negative"},
      {with(R"("median_ns":"NaN")"), "must be a finite number"},
      {with(R"("median_ns":1e999)"), "overflow"},
      {with(R"("rounds":[[1,null]])"), "results[0].rounds[0][1]"},
      {with(R"("threads":3000000000)"), "too large"},
      {with(R"("bytes":1e30)"), "too large"},
      {with(R"("shape":[1.5])"), "whole number"},
      {with(R"("status":"fine")"), "status must be"}};
  for (const auto& [text, cause] : bad) {
    CHECK_THROWS_WITH(results_from_json(text), has(cause));
  }
}

TEST_CASE("a lead counts only if the rounds bear it out") {
  const auto apart = [](const std::vector<double>& a, const std::vector<double>& b) {
    return told_apart(timed("a", a), timed("b", b));
  };
  CHECK(apart({100, 101, 99}, {105, 106, 104}));
  CHECK_FALSE(apart({100, 130, 80}, {115, 90, 140}));
  CHECK_FALSE(apart({100, 100, 100}, {101, 101, 101}));
  CHECK(apart({100, 101, 99, 100, 900}, {200, 201, 199, 202, 198}));
  CHECK_FALSE(apart({100}, {108}));
  CHECK(apart({100}, {120}));
}

TEST_CASE("equal libraries are tied in nine simulated runs out of ten") {
  std::mt19937_64 random(2);
  std::lognormal_distribution<double> noise(5, 0.1);
  for (const std::size_t rounds : {3, 5}) {
    int ties = 0;
    for (int run = 0; run < 1000; ++run) {
      Results results;
      for (const char* library : {"a", "b"}) {
        std::vector<double> times(rounds);
        std::generate(times.begin(), times.end(), [&] { return noise(random); });
        results.results.push_back(timed(library, times));
      }
      ties += rank(results).at(0).leaders().size() == 2 ? 1 : 0;
    }
    CHECK(ties > 900);
  }
}

TEST_CASE("wrong, failed and suspect results are never ranked") {
  Results results;
  results.results = {timed("slow", {300}), timed("wrong", {1}), timed("failed", {1}),
                     timed("suspect", {1}), timed("fast", {100})};
  results.results[1].status = Status::wrong;
  results.results[2].status = Status::failed;
  results.results[3].suspect = true;
  const Ranking ranking = rank(results).at(0);
  CHECK(ranking.leaders() == std::vector<const Result*>{&results.results[4]});
  CHECK(ranking.margin() == 3.0);
  CHECK(ranking.unranked.size() == 3);
}
