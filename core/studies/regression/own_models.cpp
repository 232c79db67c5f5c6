#include "studies/regression/own_models.hpp"

#include <array>
#include <cmath>

#include "cohort/fingerprint.hpp"
#include "cohort/scored.hpp"
#include "error.hpp"
#include "scoring/model_file.hpp"
#include "studies/regression/gaps.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {

OwnModels::OwnModels(const cohort::Cohort& matched, const Sample& training,
                     const scoring::Library& library, std::string date)
    : matched_(&matched), training_(&training), library_(&library), date_(std::move(date)) {}

void OwnModels::require_same(const scoring::Model& model, stats::Values fitted) const {
  const auto scored = cohort::score(*matched_, std::array{&model}, [](double /*done*/) {})[0];
  const auto& found = scored.scores.empty() ? scored.risks : scored.scores;
  const auto incomplete = incomplete_rows(*training_);
  for (std::size_t at = 0; at < fitted.size(); ++at) {
    const auto row = training_->rows[at];
    const double value = found.empty() ? NAN : found[row];
    if (incomplete[at] || std::abs(value - fitted[at]) <= 1e-6) continue;
    throw Error(
        "model_differs",
        text::concat({"The model’s file would not give what was fitted, so none was written. ",
                      "In row ", cohort::whole(matched_->line(row)), " the fit gives ",
                      text::plain(fitted[at], 6), ", and the file ",
                      std::isnan(value) ? "nothing" : text::plain(value, 6), ". ",
                      scored.reason_for(row)}));
  }
}

text::Json OwnModels::add(scoring::ModelParts file, stats::Values fitted) {
  auto& model = models.emplace_back(scoring::read_model(write_model(file).text(), *library_));
  // A fit is judged on all its rows, even those that the saved calculator would refuse.
  model.contradictions.clear();
  require_same(model, fitted);
  const text::Document none("{}", "invalid_model");
  file.question = plain_question(model, *library_);
  file.provenance =
      cohort::provenance_of(*matched_, training_->rows, model.catalogue,
                            cohort::findings_read(*model.catalogue, model.program), none.root())
          .set("date", date_);
  return write_model(file);
}

}  // namespace gynrisk::regression_study
