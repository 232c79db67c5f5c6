#include "scoring/linear_step.hpp"

#include <algorithm>

namespace gynrisk::scoring {
namespace {

using expression::Op;
using expression::Program;
using expression::Ref;
using text::JsonCursor;

constexpr std::size_t most_terms = 4096;

enum class Link : std::uint8_t { identity, logit, softmax };

/// exp(z) / sum of exp(z), after taking the largest z from each so that nothing overflows.
std::vector<Ref> softmax(Program& program, std::vector<Ref> values) {
  Ref largest = values[0];
  for (const Ref z : values) largest = program.apply(Op::maximum, largest, z);
  Ref total = program.constant(0);
  for (Ref& z : values) {
    z = program.apply(Op::exp, program.apply(Op::subtract, z, largest));
    total = program.apply(Op::add, total, z);
  }
  for (Ref& weight : values) weight = program.apply(Op::divide, weight, total);
  return values;
}

/// The lower triangle of a matrix with this many rows.
void read_covariance(const JsonCursor& covariance, std::size_t size, std::vector<double>& all) {
  std::size_t rows = 0;
  for (const auto& row : covariance.items()) {
    const auto numbers = row.numbers();
    if (numbers.size() != ++rows || numbers.back() < 0)
      row.refuse("must end at the diagonal, with a variance of 0 or more");
    for (const double number : numbers) all.push_back(number);
  }
  if (covariance && rows != size)
    covariance.refuse("must have a row for each intercept and coefficient");
}

}  // namespace

std::vector<LinearOutput> read_linear(const JsonCursor& place, const expression::Scope& scope,
                                      Fit& fit) {
  place.allow({"link", "outcomes", "intercept", "terms", "covariance"});
  const auto link = static_cast<Link>(place["link"].one_of({"identity", "logit", "softmax"}));
  const auto outcomes = place["outcomes"].texts();
  if (link == Link::softmax ? outcomes.size() < 2 : !outcomes.empty()) {
    place["outcomes"].refuse("a softmax link needs two or more, and no other link has any");
  }
  const auto coefficients = [&](const JsonCursor& given) {
    if (link != Link::softmax) return std::vector{given.number()};
    auto numbers = given.numbers();
    if (numbers.size() + 1 != outcomes.size()) {
      given.refuse("must have one number for each outcome after the first");
    }
    return numbers;
  };

  Program& program = scope.program;
  std::vector<Ref> predictors;
  for (const double intercept : coefficients(place["intercept"])) {
    predictors.push_back(program.constant(intercept));
  }
  std::vector<std::string_view> ids;
  fit.terms.push_back(program.constant(1));
  for (const auto& item : place["terms"].items()) {
    item.allow({"id", "value", "coefficient"});
    const std::string_view id = item["id"].text();
    if (std::ranges::contains(ids, id)) item["id"].refuse("is the id of an earlier term");
    if (ids.size() == most_terms) place["terms"].refuse("has more than the limit of 4,096 terms");
    ids.push_back(id);
    const Ref term = scope.number(item[item["value"] ? "value" : "id"]);
    fit.terms.push_back(term);
    const auto betas = coefficients(item["coefficient"]);
    for (std::size_t i = 0; i < betas.size(); ++i) {
      const Ref product = program.apply(Op::multiply, program.constant(betas[i]), term);
      predictors[i] = program.apply(Op::add, predictors[i], product);
    }
  }
  read_covariance(place["covariance"], fit.terms.size() * predictors.size(), fit.covariance);
  if (link == Link::identity) return {{"", predictors[0]}};

  predictors.insert(predictors.begin(), program.constant(0));
  if (link == Link::logit) {
    const Ref risk = expression::logistic(program, predictors[1]);
    // The other outcome has no node of its own, so no formula can name it.
    fit.outcomes.push_back({predictors[0], Program::most_nodes});
    fit.outcomes.push_back({predictors[1], risk});
    return {{"", risk}};
  }
  std::vector<LinearOutput> outputs;
  for (const Ref probability : softmax(program, predictors)) {
    fit.outcomes.push_back({predictors[outputs.size()], probability});
    outputs.push_back({outcomes[outputs.size()], probability});
  }
  return outputs;
}

}  // namespace gynrisk::scoring
