#include "bayes/learning/imputation.hpp"

#include <utility>

#include "bayes/learning/hill_climbing.hpp"
#include "bayes/learning/parameters.hpp"
#include "bayes/learning/sampling.hpp"
#include "bayes/learning/thinning.hpp"

namespace gynrisk::bayes {

Cases impute(const Cases& cases, const Knowledge& knowledge, std::uint64_t seed) {
  if (cases.is_complete()) return cases;
  constexpr int rounds = 10;
  const auto& [parameters, prior, constraints] = knowledge;
  stats::Random random(seed);
  Structure structure = constraints.least_structure(cases.variables());
  Cases completed = draw_missing(fit(structure, cases, parameters).network, cases, random);
  for (int round = 0; round < rounds; ++round) {
    Bde bde(completed, parameters);
    structure = climb(bde, prior, constraints, std::move(structure), column_order(bde.variables()));
    const Fitted fitted = fit(thinned(bde, knowledge, structure), completed, parameters);
    completed = draw_missing(fitted.network, cases, random);
  }
  return completed;
}

}  // namespace gynrisk::bayes
