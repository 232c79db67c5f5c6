#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "bayes/learning/parameter_prior.hpp"
#include "bayes/learning/tally.hpp"

namespace gynrisk::bayes {

/// The BDe score (Heckerman 1994): ln P(cases | structure), with the tables integrated out.
///
/// With n(x) real and α(x) imagined cases in each combination x of the states of some nodes S, let
///
///     L(S) = Σ_x ln Γ(α(x) + n(x)) - ln Γ(α(x))
///
/// The score is then the sum over the nodes of L(node and parents) - L(parents). L knows nothing of
/// direction, which is why structures with the same independences score the same. With no cases,
/// every structure scores 0.
class Bde {
 public:
  /// Throws Error `invalid_cases` if a value is missing or the prior has other variables.
  Bde(Cases cases, ParameterPrior prior);

  [[nodiscard]] Variables variables() const { return prior_.variables(); }

  [[nodiscard]] const Cases& cases() const { return tally_.cases(); }

  double score(const Structure& structure);

  /// For each other node, what the score gains if it joins the child's rising list of parents, or
  /// leaves it.
  void gains(std::size_t child, const Nodes& parents, std::span<double> by_node);

  /// A difference in score below this may be nothing but rounding.
  [[nodiscard]] double resolution() const;

 private:
  struct Neighbourhood {
    double own;                   // L(S)
    std::vector<double> toggled;  // L(S with this node added or removed)
  };

  struct Merged {
    Nodes left;
    std::vector<std::uint32_t> rows;
    std::vector<double> counts;  // all 0 between uses
  };

  double without_node(const Nodes& nodes, const CrossTable& real, std::size_t node,
                      std::size_t stride);
  Neighbourhood survey(const Nodes& nodes);
  const Neighbourhood& around(const Nodes& nodes);

  Tally tally_;
  ParameterPrior prior_;
  std::unordered_map<Nodes, Neighbourhood, NodesHash> known_;
  Nodes family_;   // working memory of `gains`
  Merged merged_;  // and of `without_node`
};

}  // namespace gynrisk::bayes
