#include "cohort/columns/identifiers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "cohort/columns/columns.hpp"
#include "findings/reading.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

/// What a header says of its column.
enum class Naming : std::uint8_t { nothing, some_id, maybe_patient_id, patient_id };

Naming naming_of(std::string_view header) {
  const auto words = plain_words(header);
  auto name = words;
  std::erase(name, ' ');
  const auto is_any = [](std::string_view word, std::initializer_list<std::string_view> list) {
    return std::ranges::contains(list, word);
  };
  if (is_any(name,
             {"id", "mrn", "pid", "ptid", "subjid", "usubjid", "identifier", "住院号", "病案号"}))
    return Naming::patient_id;
  for (const std::string_view ending :
       {"id", "no", "nr", "num", "number", "nummer", "code", "identifier"}) {
    if (!name.ends_with(ending)) continue;
    const auto whose = std::string_view(name).substr(0, name.size() - ending.size());
    if (is_any(whose, {"patient", "patienten", "pat", "pt", "subject", "participant", "woman",
                       "person", "nhs", "chi", "medicalrecord"}))
      return Naming::patient_id;
    if (is_any(whose, {"hosp", "hospital", "unit", "study", "case", "record", "chart", "folder"}))
      return ending == "id" || ending == "code" || whose == "case" || whose == "record"
                 ? Naming::maybe_patient_id
                 : Naming::patient_id;
  }
  if (is_any(name, {"name", "patientname", "case", "patient", "subject", "participant"}))
    return Naming::maybe_patient_id;
  const auto last_word = std::string_view(words).substr(words.rfind(' ') + 1);
  if (is_any(last_word, {"id", "mrn", "identifier"}))
    return words.contains("patient") || last_word == "mrn" ? Naming::patient_id : Naming::some_id;
  if (words.starts_with("id pa")) return Naming::patient_id;
  return is_any(name, {"no", "nr", "number", "row"}) ? Naming::some_id : Naming::nothing;
}

std::uint32_t hash_of_id(std::string_view id) {
  std::uint32_t hash = 2166136261U;
  for (const char c : id) hash = (hash ^ std::uint8_t(c | ' ')) * 16777619U;
  return hash ^ hash >> 15;
}

}  // namespace

bool identifies_rows(std::string_view header, std::span<const double> numbers) {
  if (naming_of(header) != Naming::nothing) return true;
  // A blank, or a row of totals, must not hide a column that numbers the rows.
  std::vector given(numbers.begin(), numbers.end());
  std::erase_if(given, [](double value) { return std::isnan(value); });
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (given.size() < 30 || !std::ranges::all_of(given, is_whole)) return false;
  const bool in_order = std::ranges::is_sorted(given);
  std::ranges::sort(given);
  return std::ranges::adjacent_find(given) == given.end() &&
         (in_order || given.back() - given.front() < 2 * double(given.size()));
}

Patients patients_by(const Table& table, std::size_t column, std::span<const std::uint32_t> rows) {
  constexpr auto free_slot = ~std::uint32_t{};
  const auto id_of = [&](std::uint32_t at) {
    return text::trimmed(table.cell(rows[at], column).text);
  };
  Patients patients{column, std::vector<std::uint32_t>(rows.size())};
  // Each slot has its id's hash beside the row, so that a row is looked at again only for a repeat.
  std::vector slots(std::bit_ceil(2 * rows.size() + 1), std::pair(0U, free_slot));
  for (std::uint32_t at = 0; at < rows.size(); ++at) {
    const auto id = id_of(at);
    patients.first_rows[at] = at;
    if (findings::means_missing(id) || findings::says_not_recorded(id)) {
      ++patients.without_id;
    } else {
      const auto hash = hash_of_id(id);
      auto slot = hash & (slots.size() - 1);
      while (slots[slot].second != free_slot &&
             (slots[slot].first != hash || !text::same_words(id_of(slots[slot].second), id)))
        slot = (slot + 1) & (slots.size() - 1);
      if (slots[slot].second == free_slot) slots[slot] = {hash, at};
      patients.first_rows[at] = slots[slot].second;
    }
    patients.count += patients.first_rows[at] == at ? 1 : 0;
  }
  return patients;
}

std::optional<Patients> find_repeated_patients(const Table& table,
                                               std::span<const std::uint32_t> rows) {
  for (const auto naming : {Naming::patient_id, Naming::maybe_patient_id}) {
    bool has_ids = false;
    for (std::size_t column = 0; column < table.headers().size(); ++column) {
      if (naming_of(table.headers()[column]) != naming) continue;
      auto patients = patients_by(table, column, rows);
      const auto ids = patients.count - patients.without_id;
      const auto filled = rows.size() - patients.without_id;
      // Copies of a table, as imputation makes, have many rows to an id, but many ids too.
      const bool plausible = naming == Naming::patient_id ? ids > 20 || 10 * ids >= filled
                                                          : ids > 2 && 2 * ids >= filled;
      if (plausible && patients.repeat()) return patients;
      has_ids = has_ids || (plausible && ids > 0);
    }
    if (has_ids) break;
  }
  return std::nullopt;
}

}  // namespace gynrisk::cohort
