#include "cohort/scored.hpp"

#include <algorithm>
#include <map>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using expression::missing;
using findings::Resolved;
using scoring::Model;
using scoring::Scores;
using scoring::Status;
using text::concat;

void require_decided(const Cohort& cohort, const Recorded& recorded, const Model& model) {
  for (const auto& [finding, columns] : recorded.undecided) {
    if (!model.influences.contains(finding)) continue;
    std::vector<std::string> names;
    for (const auto column : columns)
      names.push_back(text::in_quotes(cohort.table().names()[column]));
    throw Error("ambiguous_column",
                concat({(*model.catalogue)[finding].label, " could be ", text::listed(names, "or"),
                        ". Choose the column for ", (*model.catalogue)[finding].id, "."}));
  }
}

bool has_a_result(const Model& model, const Resolved& resolved) {
  const Scores scores(model, resolved);
  for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at) {
    if ((scores.value(model.measure(), at) || scores.band(at) != nullptr) &&
        scores.status(at) == Status::ok)
      return true;
  }
  return false;
}

/// Whether what the table lacks in every row leaves the model without a result, whatever the rest.
bool never_has_a_result(const Model& model, const Recorded& recorded) {
  const auto columns = recorded.from(0);
  const Resolved resolved(*recorded.catalogue, columns, 1);
  const expression::Evaluation evaluation(model.program, resolved.values, 1);
  // A node that does not vary with the rows has a step of 0.
  const auto is_never_known = [&](std::optional<expression::Ref> node) {
    return !node || (evaluation[*node].step == 0 && expression::is_missing(evaluation[*node][0]));
  };
  return is_never_known(model.eligible) ||
         (is_never_known(model.measure()) && is_never_known(model.band));
}

/// Fills in a Scored, block by block.
class Scorer {
 public:
  Scorer(const Model& model, const Recorded& recorded, std::size_t rows) : made_{&model} {
    if (model.risk) made_.risks.assign(rows, missing);
    if (model.score) made_.scores.assign(rows, missing);
    made_.probabilities.assign(model.outcomes.size(), std::vector(rows, missing));
    made_.bands.assign(rows, Scored::no_band);
    made_.why.assign(rows, 0);
    for (const auto& source : recorded.sources) {
      if (!source.readings.fault.empty() && model.influences.contains(source.finding))
        faulty_.push_back(&source);
    }
  }

  void add(std::size_t first, const Resolved& resolved) {
    const Model& model = *made_.model;
    const Scores scores(model, resolved);
    for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at) {
      const auto row = first + at;
      made_.why[row] = why_not(scores, resolved, row, at);
      if (made_.why[row] != 0) continue;
      if (model.risk)
        made_.risks[row] = std::min(scores.value(model.risk, at).value_or(missing), 1.0);
      if (model.score) made_.scores[row] = scores.value(model.score, at).value_or(missing);
      for (std::size_t k = 0; k < model.outcomes.size(); ++k)
        made_.probabilities[k][row] =
            scores.value(model.outcomes[k].probability, at).value_or(missing);
      if (const auto* const band = scores.band(at))
        made_.bands[row] = static_cast<std::uint8_t>(band - model.bands.data());
    }
  }

  Scored finish() && { return std::move(made_); }

 private:
  /// `cause` is any address that stands for the reason, so that its words are made once.
  std::uint16_t reason(Status status, const void* cause, std::string_view lead,
                       std::string_view words) {
    const auto [known, added] =
        known_.try_emplace({status, cause}, static_cast<std::uint16_t>(made_.reasons.size()));
    if (added)
      made_.reasons.push_back(
          {status, concat({lead, words}), status == Status::invalid && cause != nullptr});
    return known->second;
  }

  std::uint16_t why_not(const Scores& scores, const Resolved& resolved, std::size_t row,
                        std::size_t at) {
    const Model& model = *made_.model;
    const auto& catalogue = *model.catalogue;
    for (const auto* const source : faulty_) {
      if (source->readings.states[row] == State::unreadable)
        return reason(Status::invalid, source, "Unreadable: ", catalogue[source->finding].label);
    }
    const Status status = scores.status(at);
    if (status == Status::ok) return 0;
    if (status == Status::incomplete) {
      const auto first = scores.first_wanted(at);
      const auto& finding = catalogue[first ? *first : *scores.wanted(at).begin()];
      return reason(status, &finding, "Missing: ", finding.label);
    }
    if (status == Status::not_applicable) {
      for (const auto& exclusion : model.exclusions) {
        if (scores.holds(exclusion.statement.when, at))
          return reason(status, &exclusion, "", exclusion.title);
      }
    }
    for (const auto& check : catalogue.checks()) {
      if (resolved.evaluation[check.statement.when][at] == 1 &&
          std::ranges::contains(model.contradictions, check.statement.when)) {
        return reason(status, &check, "Contradictory: ", check.statement.text);
      }
    }
    return reason(status, nullptr, "", "The model has no valid value for these findings");
  }

  Scored made_;
  std::vector<const Source*> faulty_;
  std::map<std::pair<Status, const void*>, std::uint16_t> known_;
};

}  // namespace

void for_each_block(const Cohort& cohort, const Recorded& recorded,
                    const std::function<bool(std::size_t, const Resolved&)>& visit) {
  for (std::size_t first = 0; first < cohort.rows(); first += expression::block_rows) {
    const auto columns = recorded.from(first);
    const auto rows = std::min(expression::block_rows, cohort.rows() - first);
    if (!visit(first, Resolved(*recorded.catalogue, columns, rows))) return;
  }
}

std::vector<Scored> score(const Cohort& cohort, std::span<const Model* const> models,
                          const Progress& progress) {
  std::vector<Scorer> scorers;
  // Models with one catalogue share the work of deriving its findings.
  std::map<const Recorded*, std::vector<std::size_t>> sharing;
  for (const Model* model : models) {
    const auto& recorded = cohort.recorded(model->catalogue);
    require_decided(cohort, recorded, *model);
    sharing[&recorded].push_back(scorers.size());
    scorers.emplace_back(*model, recorded, cohort.rows());
  }
  double done = 0;
  for (const auto& [recorded, members] : sharing) {
    for_each_block(cohort, *recorded, [&](std::size_t first, const Resolved& resolved) {
      for (const auto member : members) scorers[member].add(first, resolved);
      done += double(members.size() * resolved.evaluation.rows());
      progress(done / double(models.size()) / double(cohort.rows()));
      return true;
    });
  }
  std::vector<Scored> all;
  all.reserve(scorers.size());
  for (auto& scorer : scorers) all.push_back(std::move(scorer).finish());
  return all;
}

std::vector<const Model*> scorable(const Cohort& cohort, std::vector<const Model*> models) {
  // A model that gives no result is tried on every row, so models with one catalogue share the work
  // of deriving findings.
  std::map<const Recorded*, std::vector<const Model*>> doubtful;
  std::erase_if(models, [&](const Model* model) {
    const auto& recorded = cohort.recorded(model->catalogue);
    const auto is_used = [&](const Source& from) { return model->sources.contains(from.finding); };
    if (std::ranges::none_of(recorded.sources, is_used) || never_has_a_result(*model, recorded))
      return true;
    doubtful[&recorded].push_back(model);
    return false;
  });
  for (auto& [recorded, left] : doubtful) {
    for_each_block(cohort, *recorded, [&](std::size_t /*first*/, const Resolved& resolved) {
      std::erase_if(left, [&](const Model* model) { return has_a_result(*model, resolved); });
      return !left.empty();
    });
    for (const Model* model : left) std::erase(models, model);
  }
  return models;
}

findings::FindingSet lacking(const Cohort& cohort, const Model& model) {
  const auto columns = cohort.recorded(model.catalogue).from(0);
  const Resolved resolved(*model.catalogue, columns, 1);
  return Scores(model, resolved).wanted(0);
}

}  // namespace gynrisk::cohort
