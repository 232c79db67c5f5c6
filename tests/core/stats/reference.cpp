#include "stats/reference.hpp"

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace gynrisk::stats {
namespace {

void check_each(const Numbers& actual, const Numbers& expected, double absolute, double relative) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    CAPTURE(i, actual[i], expected[i]);
    CHECK(std::abs(actual[i] - expected[i]) <= absolute + relative * std::abs(expected[i]));
  }
}

}  // namespace

void append(Numbers& all, double value) { all.push_back(value); }

void append(Numbers& all, const Interval& interval) {
  all.insert(all.end(), {interval.low, interval.high});
}

void append(Numbers& all, const Estimate& estimate) {
  append(all, estimate.value);
  append(all, estimate.standard_error);
  append(all, estimate.interval);
}

void append(Numbers& all, const Test& test) {
  all.insert(all.end(), {test.statistic, test.p});
  append(all, test.degrees_of_freedom);
}

void check_near(const Numbers& actual, const Numbers& expected, double absolute) {
  check_each(actual, expected, absolute, 0);
}

Numbers Reference::operator[](const std::string& key) const {
  static const auto file = [] {
    auto all = nlohmann::json::object();
    for (const std::string script : {"stats", "regression", "firth", "studies", "recommended"}) {
      all.update(
          nlohmann::json::parse(std::ifstream(GYNRISK_TESTS "/reference/" + script + ".json")),
          true);
    }
    return all;
  }();
  return file.at(name).at(key);
}

void Reference::check(const std::string& key, const Numbers& actual) const {
  CAPTURE(name, key);
  check_each(actual, (*this)[key], 0, 1e-6);
}

Numbers Cohort::first_where(std::uint8_t outcome) const {
  Numbers values;
  for (std::size_t row = 0; row < first.size(); ++row) {
    if (outcomes[row] == outcome) values.push_back(first[row]);
  }
  return values;
}

std::vector<Cohort> cohorts() {
  std::vector<Cohort> all;
  for (const auto* name : {"ties", "coarse", "few_events", "untied"}) {
    const Reference data{name};
    const auto y = data["y"];
    all.push_back({data, Events(y.begin(), y.end()), data["first"], data["second"]});
  }
  return all;
}

std::vector<Counts> contingency_tables() {
  std::vector<Counts> all;
  for (const auto* name : {"balanced", "symmetric", "large", "wide", "tall", "square"}) {
    const Reference data{name};
    const auto cells = data["cells"];
    const auto width = std::ssize(cells) / int(data["rows"][0]);
    ContingencyTable table;
    for (auto row = cells.begin(); row != cells.end(); row += width) {
      table.emplace_back(row, row + width);
    }
    all.push_back({data, table});
  }
  return all;
}

Cohort by_level(const std::vector<int>& non_events, const std::vector<int>& events) {
  Cohort cohort;
  for (std::size_t level = 0; level < events.size(); ++level) {
    cohort.outcomes.insert(cohort.outcomes.end(), non_events[level], 0);
    cohort.outcomes.insert(cohort.outcomes.end(), events[level], 1);
    cohort.first.resize(cohort.outcomes.size(), double(level));
  }
  return cohort;
}

}  // namespace gynrisk::stats
