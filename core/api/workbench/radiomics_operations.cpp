#include <array>

#include "api/workbench/scan.hpp"
#include "radiomics/features/extraction.hpp"
#include "radiomics/features/stability.hpp"
#include "radiomics/record.hpp"

// Features and their settings.
namespace gynrisk::workbench {
namespace {

using text::Json;

Json features(Call& call) {
  const Scan& scan = scan_of(call);
  const auto settings = radiomics::read_settings(call.request["settings"]);
  const auto found = extract(scan.image, take_region(call), settings);
  Json values;
  Json reasons;
  for (const auto& [name, value] : found.features) {
    values.set(name, value ? Json(*value) : Json::verbatim("null"));
    if (value) continue;
    const auto [code, message] = reason(value.error());
    reasons.set(name, Json().set("code", code).set("message", message));
  }
  return Json()
      .set("features", values)
      .set("missing", reasons.or_else("{}"))
      .set("slice", found.slice)
      .set("voxels", found.voxels)
      .set("grey_levels", found.grey_levels)
      .set("settings", json_of(settings))
      .set("acquisition", json_of(scan.acquisition));
}

Json presets(Call& /*call*/) {
  Json all;
  for (const auto& [name, settings] : radiomics::presets()) all.set(name, json_of(settings));
  return all;
}

Json settings(Call& call) { return json_of(radiomics::read_settings(call.request["settings"])); }

/// Whether features `measured` with some settings will do for a model with `settings`.
Json covers(Call& call) {
  return covers(radiomics::read_settings(call.request["measured"]),
                radiomics::read_settings(call.request["settings"]));
}

/// The input has doubles: for each of the `features`, for each case, its `repeats` values.
Json stability(Call& call) {
  const auto features = call.request["features"].texts();
  const std::size_t repeats = position(call.request["repeats"]);
  if (repeats < 2) call.request["repeats"].refuse("must be 2 or more");
  const std::size_t values =
      features.empty() ? 0 : call.input.size() / sizeof(double) / features.size();
  Json each;
  for (const std::string& name : features) {
    const auto [cases, icc, change] =
        radiomics::stability(take_bytes<double>(call.input, values), repeats);
    each.set(name, Json()
                       .set("cases", cases)
                       .set("icc", icc)
                       .set("change", change)
                       .set("stable", icc ? Json(*icc > radiomics::least_stability) : Json()));
  }
  return Json()
      .set("threshold", radiomics::least_stability)
      .set("least_cases", radiomics::least_stability_cases)
      .set("features", each.or_else("{}"));
}

/// Checks a model file's `radiomics`, and names the features that its settings give.
Json names(Call& call) {
  call.request.allow({"settings", "scans"});
  radiomics::read_training_scans(call.request["scans"]);
  return feature_names(radiomics::read_settings(call.request["settings"]));
}

Json mismatches(Call& call) {
  const auto found = radiomics::mismatches(radiomics::read_acquisition(call.request["acquisition"]),
                                           radiomics::read_training_scans(call.request["scans"]));
  const auto worded = [](const auto& one) {
    return Json().set("code", one.code).set("message", one.message);
  };
  return Json::list(found, worded).or_else("[]");
}

}  // namespace

std::span<const Operation> radiomics_operations() {
  static constexpr std::array operations{
      Operation{"region.features", features},  Operation{"radiomics.mismatches", mismatches},
      Operation{"radiomics.covers", covers},   Operation{"radiomics.stability", stability},
      Operation{"radiomics.presets", presets}, Operation{"radiomics.settings", settings},
      Operation{"radiomics.names", names},
  };
  return operations;
}

}  // namespace gynrisk::workbench
