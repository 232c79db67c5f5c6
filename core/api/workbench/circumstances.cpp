#include "api/workbench/circumstances.hpp"

#include "radiomics/features/extraction.hpp"
#include "radiomics/record.hpp"

namespace gynrisk::workbench {

regression_study::Circumstances circumstances_of(const text::JsonCursor& request,
                                                 const regression_study::Development& made) {
  regression_study::Circumstances found{.date = request["date"].text_or("")};
  const text::JsonCursor study = request["radiomics"];
  if (!study) return found;
  const auto settings = radiomics::read_settings(study["settings"]);
  const auto scans = study["scans"].items();
  std::vector<radiomics::Acquisition> trained;
  for (const auto row : made.training.rows) {
    // The table's first line is its header.
    const std::size_t at = made.cohort->line(row) - 2;
    if (at >= scans.size()) study["scans"].refuse("must have one for each row of the table");
    trained.push_back(radiomics::read_acquisition(scans[at]));
  }
  found.features = feature_names(settings);
  found.radiomics.set("settings", json_of(settings))
      .set("scans", json_of(radiomics::summarise(trained)).or_else("{}"));
  return found;
}

}  // namespace gynrisk::workbench
