#pragma once

#include <span>
#include <vector>

#include "expression/bounded_search.hpp"
#include "findings/examination.hpp"
#include "scoring/model.hpp"

namespace gynrisk::scoring {

using expression::Bounds;

inline constexpr Bounds yes{1, 1};
inline constexpr Bounds no{0, 0};
inline constexpr Bounds not_yes{0, 0, true};
inline constexpr Bounds not_no{1, 1, true};

/// What is known of one patient, finding by finding.
class Knowledge {
 public:
  /// The first row of what was recorded, with each censored value anywhere beyond its limit.
  Knowledge(const findings::Catalogue& catalogue, std::span<const expression::Column> recorded,
            std::span<const findings::Censored> censored);
  explicit Knowledge(const findings::Examination& examination)
      : Knowledge(examination.catalogue(), examination.recorded(), examination.censored()) {}

  void record(std::size_t finding, double value);
  /// While the finding has no value and a form would ask for it, it may be given any.
  void leave_open(std::size_t finding);
  /// It has no value, and will be given none.
  void rule_out(std::size_t finding);

 private:
  friend class Possibilities;

  const findings::Catalogue* catalogue_;
  /// What is recorded of each finding, and then what each may yet be given.
  std::vector<expression::BoundedInput> inputs_;
};

/// What a model's nodes can be, over every patient who fits what is known and whose findings do not
/// contradict each other. Those who break only a check that blames one finding count too, since
/// she may be such a patient but for that finding. It keeps a view of the model.
class Possibilities {
 public:
  Possibilities(const Model& model, const Knowledge& knowledge);

  /// Without a search, and so perhaps wider than the truth.
  const Bounds& operator[](Ref node) const { return search_[joined_->of_model[node]]; }
  [[nodiscard]] const Bounds& of_finding(std::size_t finding) const {
    return search_[joined_->of_finding[finding]];
  }
  /// False only where it is proved that the node cannot lie within `target`.
  bool can_be(Ref node, const Bounds& target) {
    return search_.can_be(joined_->of_model[node], target);
  }
  /// The findings that keep the node from being known.
  [[nodiscard]] FindingSet awaited(Ref node) const;

 private:
  const JoinedProgram* joined_;
  expression::BoundedSearch search_;
};

}  // namespace gynrisk::scoring
