#include "cohort/columns/outcomes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cohort/columns/missing_codes.hpp"
#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

// clang-format off
/// Alone, or with nothing but the fillers below, each says that the outcome is not known.
constexpr auto unknown_phrases = std::to_array<std::string_view>({
    "unknown", "unk", "nask", "asku", "ni", "nav", "navu", "msk", "nan", "missing", "unavailable",
    "awaiting", "await", "awaited", "waiting", "pending", "outstanding", "tbc", "tba", "tbd",
    "to be confirmed", "to be determined", "to follow", "in progress",
    "not known", "not done", "not yet", "not operated", "not available", "not recorded",
    "not reported", "not performed", "not sent", "not found", "not asked", "not stated",
    "no surgery", "no operation", "no op", "no histology", "no histo", "no pathology", "no biopsy",
    "no result", "no results", "no report", "no specimen", "no sample", "no follow up",
    "no followup", "no data", "no information", "no record", "no outcome", "unoperated",
    "lost", "ltfu", "lfu", "dna", "did not attend", "declined", "refused", "cancelled", "withdrew",
    "withdrawn", "transferred", "inconclusive", "indeterminate", "undetermined", "equivocal",
    "insufficient", "inadequate", "non diagnostic", "nondiagnostic", "uncertain", "unclear",
    "unsure",
    // German
    "unbekannt", "nicht bekannt", "ausstehend", "steht aus", "offen", "unklar", "fehlt", "fehlend",
    "k a", "keine angabe", "keine op", "keine operation", "keine histologie", "nicht operiert",
    // French
    "inconnu", "inconnue", "en attente", "en cours", "manquant", "non disponible", "non renseigné",
    "perdu de vue", "perdue de vue", "non opéré", "non opérée", "pas de chirurgie",
    "pas d histologie", "pas d’histologie",
    // Spanish and Portuguese
    "desconocido", "desconocida", "pendiente", "no disponible", "no consta", "sin datos",
    "no operada", "sin cirugía", "sin histología", "desconhecido", "desconhecida", "pendente",
    "aguardando", "sem dados", "não operada", "sem cirurgia", "sem histologia",
    // Italian
    "sconosciuto", "sconosciuta", "non noto", "non nota", "in attesa", "in corso", "mancante",
    "non disponibile", "non operata", "persa al follow up",
    // Dutch
    "onbekend", "niet bekend", "volgt", "in afwachting", "niet geopereerd", "geen operatie",
    "geen histologie",
    // Danish, Norwegian, Swedish, Polish and Turkish
    "ukendt", "ukjent", "okänd", "okänt", "afventer", "ikke opereret", "ikke operert",
    "ej opererad", "nieznany", "nieznane", "brak danych", "brak wyniku", "bilinmiyor", "bekleniyor",
    // Russian, whose capitals `plain_words` leaves as they are
    "неизвестно", "Неизвестно", "нет данных", "Нет данных",
    // Chinese and Japanese
    "未知", "不详", "不詳", "不明", "待定", "失访", "未手术", "未手術"});
constexpr auto fillers = std::to_array<std::string_view>({
    "histology", "histo", "pathology", "biopsy", "result", "results", "report", "outcome", "surgery",
    "operation", "op", "sample", "specimen", "patient", "still", "yet", "done", "performed",
    "available", "known", "for", "to", "on", "follow", "up", "followup", "fu", "mdt",
    "histologie", "histología", "histologia", "istologia", "noch"});
/// Phrases that may or may not mean that the outcome is unknown.
constexpr auto doubtful_phrases = std::to_array<std::string_view>({
    "conservative", "conservatively", "expectant", "surveillance", "observation", "follow up",
    "followup", "suspected", "suspicious", "probable", "probably", "possible", "possibly", "likely",
    "query", "none", "nil", "n a", "excluded", "referred", "elsewhere"});
// clang-format on

enum class Knownness : std::uint8_t { known, doubtful, unknown };

Knownness knownness_of_words(std::string_view value) {
  if (findings::says_not_recorded(value)) return Knownness::unknown;
  const auto words = text::concat({" ", plain_words(value), " "});
  const auto spaced = [](std::string_view phrase) { return text::concat({" ", phrase, " "}); };
  auto found = value.contains('?') ? Knownness::doubtful : Knownness::known;
  for (const auto phrase : unknown_phrases) {
    const auto at = words.contains(phrase) ? words.find(spaced(phrase)) : std::string::npos;
    if (at == std::string::npos) continue;
    auto rest = words;
    rest.erase(at, phrase.size() + 1);
    for (const auto filler : fillers) {
      if (const auto there = rest.find(spaced(filler)); there != std::string::npos)
        rest.erase(there, filler.size() + 1);
    }
    if (rest == " ") return Knownness::unknown;
    found = Knownness::doubtful;
  }
  const auto occurs = [&](auto phrase) {
    return words.contains(phrase) && words.contains(spaced(phrase));
  };
  return std::ranges::any_of(doubtful_phrases, occurs) ? Knownness::doubtful : found;
}

/// What kind of column it is, which says which of its values are out of place.
class OutcomeColumn {
 public:
  OutcomeColumn(const Groups& values, const std::vector<std::string>& events) {
    for (const auto& name : values.names) {
      const auto number = plain_number(name);
      if (number && !as_missing_code(name)) {
        highest_ = std::max(highest_, *number);
        ++numbers_;
      }
      if (const auto answer = yes_or_no(name)) answers_ |= *answer ? 1 : 2;
    }
    numbered_ =
        std::ranges::all_of(events, [](auto& one) { return plain_number(one).has_value(); });
    answered_ = std::ranges::all_of(events, [](auto& one) { return yes_or_no(one).has_value(); });
  }

  [[nodiscard]] Knownness knownness(std::string_view value) const {
    if (const auto code = as_missing_code(value)) {
      // 1 and -1, and 1 and 9, may be the two outcomes.
      if (*code > 0 && *code < 2 * highest_) return Knownness::known;
      if (std::abs(*code) > 9 || (*code < -1 && numbers_ > 1)) return Knownness::unknown;
      return *code == -1 && numbers_ < 2 ? Knownness::known : Knownness::doubtful;
    }
    if (plain_number(value) || yes_or_no(value)) return Knownness::known;
    const bool out_of_place = (numbered_ && numbers_ > 1) || (answered_ && answers_ == 3);
    return std::max(knownness_of_words(value),
                    out_of_place ? Knownness::doubtful : Knownness::known);
  }

 private:
  double highest_ = 0;
  std::size_t numbers_ = 0;
  /// A bit each for a yes and a no.
  unsigned answers_ = 0;
  bool numbered_;
  bool answered_;
};

}  // namespace

std::vector<std::optional<Outcome>> meanings_of(const Groups& values, const Choices& choices) {
  std::vector<std::optional<Outcome>> meanings(values.names.size());
  const auto name = [&](const std::vector<std::string>& list, Outcome meaning) {
    for (const auto& value : list) {
      if (const auto group = values.find(value)) meanings[*group] = meaning;
    }
  };
  if (choices.no_event) name(*choices.no_event, Outcome::non_event);
  name(choices.unknown, Outcome::unknown);
  name(choices.events, Outcome::event);

  const OutcomeColumn column(values, choices.events);
  for (std::size_t at = 0; at < meanings.size(); ++at) {
    if (meanings[at]) continue;
    const auto knownness = column.knownness(values.names[at]);
    if (knownness == Knownness::unknown) meanings[at] = Outcome::unknown;
    if (knownness == Knownness::known && !choices.no_event && !choices.events.empty())
      meanings[at] = Outcome::non_event;
  }
  return meanings;
}

}  // namespace gynrisk::cohort
