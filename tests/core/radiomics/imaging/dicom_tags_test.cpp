#include "radiomics/imaging/dicom_tags.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE(
    "Contrast counts only if it was given by vein, and is unknown where the tags do not say") {
  for (const ContrastTags& tags : std::vector<ContrastTags>{{},
                                                            {"NONE"},
                                                            {"No contrast"},
                                                            {"non-contrast"},
                                                            {"no IV"},
                                                            {"Oral only, no IV"},
                                                            {"ORAL", "Oral"},
                                                            {"Barium"},
                                                            {"Omnipaque", "oral"}}) {
    CAPTURE(tags.agent.value_or("absent"));
    CHECK(had_contrast(tags) == false);
  }
  for (const ContrastTags& tags : std::vector<ContrastTags>{{"Iohexol"},
                                                            {"ORAL & IV"},
                                                            {"Omnipaque 350", "Oral & IV"},
                                                            {"i.v."},
                                                            {{}, "IV", "IODINE"},
                                                            {"ANONYMIZED", "", "", 80}}) {
    CAPTURE(tags.agent.value_or("absent"));
    CHECK(had_contrast(tags) == true);
  }
  for (const ContrastTags& tags : std::vector<ContrastTags>{{""},
                                                            {"ANONYMIZED"},
                                                            {"N/A"},
                                                            {"", "IV"},
                                                            {"none", "", "", 80},
                                                            {"no oral"},
                                                            {"oral omnipaque"},
                                                            {"IV, no oral"}}) {
    CAPTURE(tags.agent.value_or("absent"));
    CHECK(!had_contrast(tags).has_value());
  }
}

TEST_CASE("A CT whose values are not HU is refused, and a doubt is noted") {
  CHECK(!check_hounsfield({"CT", "ORIGINAL\\PRIMARY", true, "HU"}));
  CHECK(!check_hounsfield({"CT", "ORIGINAL\\PRIMARY", true, "US"}));
  CHECK(check_hounsfield({"CT", "DERIVED", true, "US"})->contains("water"));
  CHECK(check_hounsfield({"MR"})->contains("not a CT"));
  for (const ValueTags& tags : std::vector<ValueTags>{{"CT"},
                                                      {"CT", "", true, "MGML"},
                                                      {"CT", "", true, "HU_MOD"},
                                                      {"CT", "DERIVED\\MAT_SPECIFIC", true}})
    CHECK(refusal_code([&] { check_hounsfield(tags); }) == "not_hounsfield");
}

}  // namespace gynrisk::radiomics::testing
