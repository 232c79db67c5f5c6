#include "studies/imputation/variables.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::imputation {
namespace {

using cohort::Cohort;
using cohort::Groups;
using findings::Catalogue;
using findings::Kind;
using stats::ImputedColumn;

constexpr std::size_t most_with_helpers = 25;
constexpr std::size_t most_categories = 20;

/// A finding's column, as one catalogue reads it.
struct Candidate {
  const Catalogue* catalogue;
  const cohort::Source* source;
  bool is_used;

  [[nodiscard]] const findings::Finding& finding() const { return (*catalogue)[source->finding]; }
  [[nodiscard]] bool is(const Candidate& other) const {
    return source->column == other.source->column && finding().id == other.finding().id;
  }
};

class ProblemBuilder {
 public:
  ProblemBuilder(const Cohort& cohort, const Wanted& wanted) : cohort_(&cohort), wanted_(&wanted) {
    for (std::uint32_t row = 0; row < cohort.rows(); ++row) {
      if (cohort.outcomes()[row] != cohort::Outcome::unknown) made_.rows.push_back(row);
    }
    for (const auto* const model : wanted.models)
      add_catalogue(model->catalogue,
                    model->catalogue.get() == &cohort.built_in() ? "" : model->source);
    if (wanted.models.empty()) add_catalogue(cohort.shared_built_in(), "");
  }

  CohortProblem build() && {
    const auto& table = cohort_->table();
    add({table.column(cohort_->choices().outcome)}, ImputedColumn::Kind::number,
        [&](auto row) { return double(cohort_->outcomes()[row] == cohort::Outcome::event); });
    const auto candidates = chosen_findings();
    const auto is_finding = [&](std::size_t column) {
      return std::ranges::any_of(candidates,
                                 [&](auto& one) { return one.source->column == column; });
    };
    for (const auto column : wanted_->groupings) {
      if (!is_finding(column)) add_groups(column, cohort_->groups(column), true);
    }
    for (const auto& candidate : candidates) add_finding(candidate);
    for (const auto& numbers : wanted_->numbers) add_numbers(numbers);
    for (const auto column : wanted_->helpers) {
      if (!std::ranges::contains(made_.variables, column, &Variable::column)) add_helper(column);
    }
    for (auto& placement : made_.problem.placements) place(placement);
    return std::move(made_);
  }

 private:
  void add_catalogue(const std::shared_ptr<const Catalogue>& catalogue, const std::string& source) {
    auto& placements = made_.problem.placements;
    if (!std::ranges::contains(placements, catalogue, &Placement::catalogue))
      placements.push_back({catalogue, source});
  }

  void add(Variable variable, ImputedColumn::Kind kind, auto value_of) {
    auto& column = made_.problem.columns.emplace_back();
    column.values.reserve(made_.rows.size());
    for (const auto row : made_.rows) column.values.push_back(value_of(row));
    const bool is_measured = kind == ImputedColumn::Kind::number && !made_.variables.empty() &&
                             (variable.finding == nullptr || variable.finding->options.empty());
    column.kind = is_measured ? stats::kind_by_skewness(column.values) : kind;
    made_.variables.push_back(std::move(variable));
  }

  /// With `blank_is_a_group` it has no gap, and so is never drawn.
  void add_groups(std::size_t column, const Groups& groups, bool blank_is_a_group) {
    const double blank = blank_is_a_group ? double(groups.names.size()) : NAN;
    add({column}, ImputedColumn::Kind::categories,
        [&](auto row) { return groups.codes[row] == Groups::none ? blank : groups.codes[row]; });
  }

  /// Whether the column is judged on its own, as the finding that it holds.
  [[nodiscard]] bool is_judged(const Candidate& candidate) const {
    const auto column = *candidate.source->column;
    const bool is_marker = std::ranges::any_of(
        wanted_->numbers, [&](auto& one) { return one.column == column && !one.is_risk; });
    if (!is_marker || candidate.finding().kind == Kind::choice) return false;
    const auto held = cohort_->finding_in(column);
    return held && held->finding == candidate.source->finding;
  }

  [[nodiscard]] bool can_help(const Candidate& candidate) const {
    const auto& readings = candidate.source->readings;
    const auto held = cohort_->finding_in(*candidate.source->column);
    return held && held->finding == candidate.source->finding && !readings.remarks.doubt &&
           2 * readings.remarks.readable >= cohort_->rows();
  }

  [[nodiscard]] std::vector<Candidate> chosen_findings() const {
    std::vector<Candidate> all;
    for (const auto& placement : made_.problem.placements) {
      for (const auto& source : cohort_->recorded(placement.catalogue).sources) {
        if (!source.column) continue;
        Candidate one{placement.catalogue.get(), &source};
        one.is_used = is_judged(one) || std::ranges::any_of(wanted_->models, [&](auto* model) {
                        return model->catalogue == placement.catalogue &&
                               model->influences.contains(source.finding);
                      });
        const auto known = std::ranges::find_if(all, [&](auto& other) { return other.is(one); });
        if (known == all.end()) {
          all.push_back(one);
        } else if (one.is_used) {
          known->is_used = true;
        }
      }
    }
    auto count = 1 + wanted_->groupings.size() + wanted_->helpers.size() +
                 std::size_t(std::ranges::count_if(all, &Candidate::is_used));
    std::vector<Candidate> chosen;
    for (const auto& one : all) {
      if (one.is_used || (can_help(one) && count++ < most_with_helpers)) chosen.push_back(one);
    }
    return chosen;
  }

  void add_finding(const Candidate& candidate) {
    const auto& source = *candidate.source;
    const auto& finding = candidate.finding();
    auto kind = ImputedColumn::Kind::number;
    if (finding.kind == Kind::choice) kind = ImputedColumn::Kind::categories;
    if (finding.kind == Kind::time) kind = ImputedColumn::Kind::context;
    add({*source.column, &finding, source.factor, candidate.is_used ? source.shared : nullptr},
        kind, [&](auto row) { return source.readings.values[row]; });
    auto& column = made_.problem.columns.back();
    made_.variables.back().is_marker =
        candidate.is_used && finding.kind == Kind::number && !finding.diameters &&
        !finding.derived && finding.possible.lowest >= 0 &&
        (is_judged(candidate) || column.kind == ImputedColumn::Kind::logarithm);
    if (finding.id == "solid_diameter") column.share_of = position_of("lesion_diameter");
    candidates_.emplace_back(candidate, made_.variables.size() - 1);
  }

  [[nodiscard]] std::optional<std::uint32_t> position_of(std::string_view id) const {
    for (const auto& [candidate, at] : candidates_) {
      if (candidate.finding().id == id) return std::uint32_t(at);
    }
    return std::nullopt;
  }

  void add_numbers(const Wanted::Numbers& numbers) {
    const auto is_there = [&](const auto& known) {
      return !numbers.is_risk && known.first.source->column == numbers.column &&
             is_judged(known.first);
    };
    const auto is_same = [&](const Variable& other) {
      return other.column == numbers.column && other.finding == nullptr && other.readings &&
             other.is_risk == numbers.is_risk;
    };
    if (std::ranges::any_of(candidates_, is_there) || std::ranges::any_of(made_.variables, is_same))
      return;
    const auto& values = numbers.readings->values;
    add({.column = numbers.column,
         .readings = std::make_shared<const cohort::Readings>(*numbers.readings),
         .is_marker =
             !numbers.is_risk && std::ranges::none_of(values, [](double x) { return x < 0; }),
         .is_risk = numbers.is_risk},
        numbers.is_risk ? ImputedColumn::Kind::log_odds : ImputedColumn::Kind::number,
        [&](auto row) { return values[row]; });
  }

  void add_helper(std::size_t column) {
    const auto numbers = cohort_->numbers(column);
    if (!numbers.remarks.of_words()) {
      add({column}, ImputedColumn::Kind::number, [&](auto row) { return numbers.values[row]; });
      return;
    }
    const auto groups = cohort_->categories(column, numbers).groups;
    if (groups.names.size() > most_categories) {
      throw Error(
          "too_many_groups",
          text::concat({text::in_quotes(cohort_->table().names()[column]), " has ",
                        cohort::whole(groups.names.size()),
                        " different words. One that helps to impute may have 20 at most."}));
    }
    add_groups(column, groups, false);
  }

  /// Ties a catalogue's findings to the columns, and keeps each from being predicted by a finding
  /// that follows from it, which would hold it to its first draw.
  void place(Placement& placement) {
    const auto& catalogue = *placement.catalogue;
    for (const auto& source : cohort_->recorded(placement.catalogue).sources) {
      if (!source.column) {
        placement.inputs.push_back({source.finding, std::nullopt, source.readings.values[0]});
        continue;
      }
      for (const auto& [candidate, at] : candidates_) {
        if (candidate.is({&catalogue, &source}))
          placement.inputs.push_back({source.finding, at, 0, is_judged(candidate)});
      }
    }
    for (const auto& follower : placement.inputs) {
      const auto& rules = catalogue.rules(follower.finding);
      const auto read = catalogue.program().inputs_of(std::array{rules.value, rules.asked});
      for (const auto& input : placement.inputs) {
        if (follower.column && input.column && std::ranges::contains(read, input.finding))
          made_.problem.columns[*input.column].ignored.push_back(std::uint32_t(*follower.column));
      }
    }
  }

  const Cohort* cohort_;
  const Wanted* wanted_;
  CohortProblem made_;
  /// The findings so far, with their positions among the columns.
  std::vector<std::pair<Candidate, std::size_t>> candidates_;
};

}  // namespace

CohortProblem problem_of(const Cohort& cohort, const Wanted& wanted, std::uint64_t seed) {
  auto made = ProblemBuilder(cohort, wanted).build();
  made.problem.seed = seed;
  return made;
}

}  // namespace gynrisk::imputation
