#include "assessment/conclusion.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "api/calculator/engine.hpp"
#include "assessment/conclusion_wording.hpp"

using namespace gynrisk;
using namespace gynrisk::assessment;
using Entries = std::vector<findings::Entry>;

namespace {

/// A question with all its models.
struct Clinic {
  explicit Clinic(const char* first_model)
      : panel{engine.question_for(engine.model(first_model), {})} {
    for (const auto& id : panel.question->models) panel.models.push_back(&engine.model(id));
    choose_grading(panel, {});
    if (panel.question->lead_counts()) pathway = pathway_of_models(panel);
  }

  [[nodiscard]] Assessment assessed(const Case& given) const {
    return assess(panel, pathway ? &*pathway : nullptr, given);
  }

  calculator::Engine engine;
  Panel panel;
  std::optional<Pathway> pathway;
};

Entries well() {
  return {{"age", 34.0},
          {"postmenopausal", "no"},
          {"ascites", "no"},
          {"metastases", "no"},
          {"peritoneal_nodules", "no"}};
}

Entries cyst(double diameter, const char* contents, const char* typical) {
  return {{"lesion_type", "unilocular"}, {"lesion_diameter", diameter}, {"irregular", "no"},
          {"cyst_contents", contents},   {"incomplete_septum", "no"},   {"colour_score", 1.0},
          {"typical_lesion", typical}};
}

}  // namespace

TEST_CASE("The mass that needs the most leads, in either order") {
  const Clinic clinic("adnex");
  const auto follicle = cyst(25, "anechoic", "none");
  const auto endometrioma = cyst(85, "ground_glass", "endometrioma");
  for (const std::size_t at : {0U, 1U}) {
    Case given{well(), {follicle, follicle}};
    given.masses[at] = endometrioma;
    const auto conclusion = *clinic.assessed(given).conclusion;
    CHECK(conclusion.action == Action::follow_up);
    CHECK(conclusion.settled);
    CHECK(conclusion.mass == at);
  }
}

TEST_CASE("A blank that could be an alarm leaves a benign cyst unsettled") {
  const Clinic clinic("adnex");
  Case given{well(), {cyst(45, "anechoic", "none")}};
  given.woman.pop_back();
  const auto conclusion = *clinic.assessed(given).conclusion;
  CHECK_FALSE(conclusion.settled);
  REQUIRE(conclusion.awaited.size() == 1);
  CHECK(conclusion.awaited[0].finding->id == "peritoneal_nodules");
}

TEST_CASE("Whatever is entered, only a settled conclusion reassures") {
  std::mt19937 random(GENERATE(1U, 2U));
  for (const auto* const model : {"adnex", "rhea", "pul-nice"}) {
    const Clinic clinic(model);
    const auto& catalogue = *clinic.engine.library().catalogue;
    for (int trial = 0; trial < 20; ++trial) {
      Case given;
      for (std::size_t at = 0; at < catalogue.size(); ++at) {
        const auto& finding = catalogue[at];
        if (finding.derived || random() % 3 != 0) continue;
        const std::array<std::string, 5> typed{"3", "40", ">25", "<900", "x"};
        given.woman.push_back(
            {finding.id, finding.options.empty()
                             ? typed[random() % typed.size()]
                             : finding.option_ids[random() % finding.options.size()]});
      }
      const auto assessment = clinic.assessed(given);
      const auto words = wording_of(*clinic.panel.question, assessment);
      CHECK_FALSE(words.title.empty());
      CHECK((assessment.conclusion->settled ||
             (words.level != scoring::Level::low && !words.number_for_patient)));
    }
  }
}
