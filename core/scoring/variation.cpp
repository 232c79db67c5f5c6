#include "scoring/variation.hpp"

namespace gynrisk::scoring {

Variation::Variation(const Model& model, const findings::Examination& examination,
                     const Scores& actual, expression::Inputs varied)
    : examination_(&examination), actual_(&actual) {
  const auto& catalogue = *model.catalogue;
  in_catalogue_ = catalogue.program().reading(varied, model.decisive_in_catalogue);

  expression::Inputs changed;
  for (const auto finding : model.influences) {
    if (catalogue.program().reads(catalogue.rules(finding).value, varied)) changed.add(finding);
  }
  in_model_ = model.program.reading(changed, model.decisive);
}

Variation::Rows::Rows(const Variation& variation, std::span<const expression::Column> recorded,
                      std::size_t rows)
    : resolved(variation.examination_->catalogue(), {variation.examination_->resolved().evaluation,
                                                     variation.in_catalogue_, recorded, rows}),
      scores(*variation.actual_, variation.in_model_, resolved) {}

}  // namespace gynrisk::scoring
