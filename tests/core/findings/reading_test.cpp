#include "findings/reading.hpp"

#include <catch2/catch_test_macros.hpp>

#include "catalogue/files.hpp"
#include "findings/catalogue.hpp"

using namespace gynrisk;
using namespace gynrisk::findings;

namespace {

Reading read(std::string_view id, std::string_view typed, Notation notation = {}) {
  static const Catalogue built_in = [] {
    Catalogue made;
    made.extend(text::Document(catalogue::findings(), "invalid").root());
    return made;
  }();
  return read_value(built_in[built_in.find(id).value()], typed, notation);
}

/// The code of the error, which must leave no value.
std::string refused(std::string_view id, std::string_view typed) {
  const Reading reading = read(id, typed);
  const bool is_error = reading.problem && reading.problem->severity == Severity::error;
  return is_error && expression::is_missing(reading.value) ? reading.problem->code : "accepted";
}

}  // namespace

TEST_CASE("A number is read as people write it") {
  for (const auto* typed : {"35.5", "35,5", " 35.5\t", "\u00a035,50", "+35.5", "3.55e1",
                            "35.5 U/mL", "35,5ku/l", "35.5000"}) {
    CAPTURE(typed);
    CHECK(read("ca125", typed).value == 35.5);
    CHECK_FALSE(read("ca125", typed).problem);
  }
  for (const auto* typed : {"12 500", "12\u202f500", "12'500", "12,500.0", "12.500,0", "12500."}) {
    CAPTURE(typed);
    CHECK(read("ca125", typed).value == 12500);
  }
  CHECK(read("hcg_0h", "1,250,000").value == 1'250'000);
  CHECK(read("hcg_ratio", "0,875").value == 0.875);
  CHECK(read("hcg_ratio", ".5").value == 0.5);
}

TEST_CASE("What is not one number is refused") {
  for (const auto* typed :
       {"abc", "1.2.3", "1,2,3", "12 5", "1,25.5", "nan", "Infinity", "1e999", ">", "--5"}) {
    CAPTURE(typed);
    CHECK(refused("ca125", typed) == "unreadable");
  }
  for (const auto* typed : {"30-40", "0x10", "35 mm", "35%", "3x4"})
    CHECK(refused("ca125", typed) == "unknown_unit");
  CHECK(refused("locules", "2.5") == "not_whole");
}

TEST_CASE("1,250 is asked about where both readings are possible") {
  for (const auto* typed : {"1,250", "1.250"}) {
    CHECK(refused("hcg_0h", typed) == "ambiguous");
    CHECK(read("hcg_0h", typed).problem->readings == std::vector<std::string>{"1.25", "1250"});
  }
  CHECK(read("hcg_0h", ">1.125").problem->readings == std::vector<std::string>{">1.1250", ">1125"});
  CHECK(read("age", "54.250").value == 54.25);
  CHECK(read("hcg_0h", "1,250", {.decimal_mark = '.'}).value == 1250);
  CHECK(read("hcg_0h", "1,250", {.decimal_mark = ','}).value == 1.25);
}

TEST_CASE("Units are converted, and a typed one outranks the toggle") {
  CHECK(read("lesion_diameter", "6.5 cm").value == 65);
  CHECK(read("lesion_diameter", "0.7", {.unit = "cm"}).value == 7);
  CHECK(read("lesion_diameter", "65 mm", {.unit = "cm"}).value == 65);
  CHECK(read("progesterone_0h", "10 ng/ml").value == 31.8);
  for (const auto* typed : {"5+3", "5w3d", "5w 3d", "38 days"})
    CHECK(read("gestation_days", typed).value == 38);
  CHECK(read("gestation_days", "6 weeks").value == 42);
  CHECK(refused("gestation_days", "5+7") == "unknown_unit");
}

TEST_CASE("A blank is missing, and never zero or no") {
  for (const auto* typed : {"", " \t", "NA", "n/a", "-", ".", "?", "#N/A", "#DIV/0!", "#NAME?"}) {
    for (const auto* id : {"age", "ascites", "lesion_type", "hcg_0h_time"}) {
      CAPTURE(typed, id);
      CHECK(expression::is_missing(read(id, typed).value));
      CHECK_FALSE(read(id, typed).problem);
    }
  }
}

TEST_CASE("Words for a value that was not recorded are missing, and words for none are not") {
  for (const auto* typed : {"not done", "ND", "n.d.", "N/K", "Unknown", "UNK", "Not_recorded"}) {
    for (const auto* id : {"ca125", "ascites", "lesion_type", "papillations", "lesion_diameter"}) {
      CAPTURE(typed, id);
      CHECK(expression::is_missing(read(id, typed).value));
      CHECK_FALSE(read(id, typed).problem);
    }
  }
  for (const auto* typed : {"none", "nil", "not", "not detected", "ND 5", "--"})
    CHECK(refused("solid_diameter", typed) == "unreadable");
  const Finding smoking{.kind = Kind::choice, .options = {{"no", "No", 0}, {"unk", "Unknown", 1}}};
  CHECK(read_value(smoking, "unknown").value == 1);
}

TEST_CASE("Of a lesion's diameters, the largest is read") {
  for (const auto* typed : {"64x51x38", "38 X 64 X 51 mm", "5,1 × 6,4 cm", "51*64", "6.4cm x 51mm",
                            "5.1 x 3.8 x 6.4cm", "64x5x3"}) {
    CAPTURE(typed);
    CHECK(read("lesion_diameter", typed).value == 64);
    CHECK_FALSE(read("lesion_diameter", typed).problem);
  }
  CHECK(read("solid_diameter", "1.2x2.5", {.unit = "cm"}).value == 25);
  for (const auto* typed : {"64x", "x64", "64x51x38x20", "64x-5", "64 x big", "64x5100", "2x3 ml"})
    CHECK(refused("lesion_diameter", typed) != "accepted");
  CHECK(refused("endometrial_thickness", "12x4") == "unknown_unit");
}

TEST_CASE("A plus after a number is 'or more', where it can be nothing else") {
  CHECK(read("papillations", "4+").value == 4);
  CHECK_FALSE(read("papillations", "4 +").problem);
  CHECK(read("locules", "11+").value == 11);
  CHECK(read("ca125", "5000+").value == 5000);
  CHECK(read("ca125", "5000+").side == 1);
  CHECK(refused("papillations", "3+") == "unknown_option");
  CHECK(refused("colour_score", "2+") == "unknown_option");
  CHECK(refused("locules", "10+") == "ambiguous");
  CHECK(refused("gestation_days", "5+") == "ambiguous");
}

TEST_CASE("A percentage can be given as a fraction") {
  CHECK(read("solid_proportion", "0.07", {.unit = "fraction"}).value == 7);
  CHECK(read("solid_proportion", "50%", {.unit = "fraction"}).value == 50);
  CHECK(read("solid_proportion", "0.5").value == 0.5);
}

TEST_CASE("Yes and no have their usual spellings, and no other coding is guessed") {
  for (const auto* typed : {"yes", "Y", "TRUE", "1", "1.0"})
    CHECK(read("ascites", typed).value == 1);
  for (const auto* typed : {"No", "n", "false", "0"}) CHECK(read("ascites", typed).value == 0);
  for (const auto* typed : {"2", "-1", "maybe"})
    CHECK(refused("ascites", typed) == "unknown_option");
  CHECK(read("lesion_type", "Multilocular-solid").value == 3);
  CHECK(refused("lesion_type", "1") == "unknown_option");
  CHECK(read("colour_score", "4 Very strong").value == 4);
  CHECK(refused("colour_score", "5") == "unknown_option");
  CHECK(read("papillations", "7").value == 4);
  CHECK(refused("papillations", "-1") == "unknown_option");
}

TEST_CASE("A censored value is read at its limit, on the side that it names") {
  CHECK(read("ca125", ">5000").value == std::nextafter(5000.0, 6000.0));
  CHECK(read("ca125", "< 0.6").value == std::nextafter(0.6, 0.0));
  CHECK(read("ca125", "≥5000").value == 5000);
  CHECK(read("ca125", ">5000").problem->code == "censored");
  CHECK(read("ca125", "≤5").side == -1);
  CHECK(read("gestation_days", ">5+3").value > 38);
  CHECK(read("gestation_days", ">5+3").side == 1);
  CHECK(read("locules", ">10").value == 11);
  CHECK(read("papillations", ">3").value == 4);
}

TEST_CASE("Only the impossible is refused, and the unusual gets a guess at the slip") {
  CHECK(read("age", "125").value == 125);
  CHECK(refused("age", "125.1") == "impossible");
  CHECK(refused("age", "-1") == "impossible");
  CHECK(refused("ca125", "0") == "impossible");
  CHECK(read("ca125", "78200").value == 78200);
  CHECK(read("lesion_diameter", "751").value == 751);
  CHECK_FALSE(read("lesion_diameter", "10").problem);
  CHECK(read("lesion_diameter", "6").problem->message ==
        "Lesion diameter: 6 mm is unusual. Is it 6 cm?");
  CHECK(read("lesion_diameter", "200", {.unit = "cm"}).problem->readings.at(0) == "200 mm");
}

TEST_CASE("Times are read to the second, with their offset") {
  const auto seconds = [](std::string_view typed) { return read("hcg_0h_time", typed).value; };
  CHECK(seconds("1970-01-02 00:01") == 86'460);
  CHECK(seconds("2028-03-01T09:00:00Z") - seconds("2028-02-28T09:00") == 48 * 3600);
  CHECK(seconds("2027-03-29T09:00+01:00") - seconds("2027-03-27T09:00+00:00") == 47 * 3600);
  for (const auto* typed :
       {"2027-02-30 10:00", "2027-01-01", "01/02/2027 10:00", "2027-01-01 24:00"}) {
    CHECK(refused("hcg_0h_time", typed) == "unreadable");
  }
}
