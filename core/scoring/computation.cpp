#include "scoring/computation.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "error.hpp"
#include "scoring/interval.hpp"
#include "scoring/linear_step.hpp"
#include "scoring/network_step.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using expression::Op;
using expression::Term;
using expression::Type;
using text::concat;
using text::JsonCursor;

constexpr std::size_t most_bands = 32;

class Reader {
 public:
  Reader(const Library& library, const findings::Catalogue& catalogue, expression::Program& program)
      : library_(library),
        catalogue_(catalogue),
        program_(program),
        scope_{program, [this](std::string_view name) { return find(name); }} {}

  const expression::Scope& read_steps(const JsonCursor& steps) {
    for (const auto& step : steps.items()) read_step(step);
    return scope_;
  }

  Computation read(const JsonCursor& file, std::string_view question) && {
    const std::string_view evidence = file["evidence"].text();
    made_.illustrative = evidence == "illustrative";
    made_.unchecked = evidence == "unchecked";
    made_.local = made_.unchecked || evidence == "local";
    if (file["question"]) join_question(file, file["question"].text());
    if (!question.empty()) join_question(file, question);
    read_steps(file["steps"]);
    read_population(file["population"]);
    read_result(file["result"]);
    keep_fits_of_risk(made_, program_);
    read_bands(file["bands"]);
    if (!made_.measure() && !made_.band) file.refuse("It gives no risk, score or bands");
    define_outputs("", made_);
    if (file["advice"]) {
      const auto [position, action] = read_advice(file["advice"], {});
      made_.advised = position;
      const auto names_one = [](const Advice& advice) { return advice.action.has_value(); };
      if (std::ranges::all_of(made_.advice, names_one)) made_.action = action;
    }
    for (const auto& item : file["notes"].items()) {
      item.allow({"when", "text", "patient", "reassuring", "finding"});
      (void)item["patient"].text_or("");
      if (item["finding"] && !catalogue_.find(item["finding"].text()))
        item["finding"].refuse("is not a finding");
      made_.notes.push_back(
          {{scope_.condition(item["when"]), item["text"].text()}, item["reassuring"].flag()});
    }
    read_statements(file["reasons"], made_.reasons);
    return std::move(made_);
  }

 private:
  std::optional<Term> find(std::string_view name) {
    for (const auto& [known, term] : names_ | std::views::reverse) {
      if (known == name) return term;
    }
    const auto finding = catalogue_.find(name);
    return finding ? std::optional(catalogue_.input(*finding, program_)) : std::nullopt;
  }

  /// Names `step.part`, or whichever of the two is given.
  void define(std::string_view step, std::string_view part, Term term) {
    names_.emplace_back(concat({step, step.empty() || part.empty() ? "" : ".", part}), term);
  }

  /// A state or outcome such as "≥ 35" is not a valid identifier, so each is also named by
  /// position.
  void define_one_of(std::string_view step, std::string_view kind, std::size_t position,
                     std::string_view name, Ref ref) {
    if (!name.starts_with(kind)) define(step, name, {ref});
    define(step, concat({kind, text::plain(static_cast<double>(position))}), {ref});
  }

  void define_outputs(std::string_view step, const Computation& from,
                      std::optional<Ref> guard = {}) {
    const auto guarded = [&](Ref ref) {
      return guard ? program_.apply(Op::choose, *guard, ref, program_.constant(expression::missing))
                   : ref;
    };
    if (guard) {
      std::size_t position = 0;
      for (const auto& outcome : from.outcomes)
        define_one_of(step, "outcome.", ++position, outcome.id, guarded(outcome.probability));
    }
    if (from.risk) define(step, "risk", {guarded(*from.risk)});
    if (from.score) define(step, "score", {guarded(*from.score)});
    if (!from.band) return;
    auto& ids = band_ids_.emplace_back();
    for (const auto& band : from.bands) ids.push_back(band.id);
    define(step, "category", {guarded(*from.band), Type::choice, ids});
  }

  void read_step(const JsonCursor& step) {
    const std::string& name = step["name"].text();
    if (!expression::is_name(name))
      step["name"].refuse("must be a name of letters, digits and underscores");
    if (std::ranges::contains(steps_, name)) step["name"].refuse("is the name of an earlier step");
    steps_.push_back(name);
    (void)step["about"].text_or("");
    const std::size_t first = names_.size();
    if (step["linear"]) {
      step.allow({"name", "about", "linear"});
      read_sum(name, step["linear"]);
    } else if (step["table"]) {
      step.allow({"name", "about", "table"});
      define(name, "", {read_table(step["table"])});
    } else if (step["network"]) {
      step.allow({"name", "about", "network"});
      const auto& added =
          *made_.networks.emplace_back(read_network(step["network"], catalogue_, program_));
      Ref position = 0;
      for (const auto& state : added.network.nodes()[added.target].states) {
        const Ref posterior = added.posterior + position;
        define_one_of(name, "state.", ++position, state, posterior);
      }
    } else if (step["model"]) {
      step.allow({"name", "about", "model", "when"});
      read_inner_model(name, step["model"], scope_.condition(step["when"]));
    } else {
      step.allow({"name", "about", "value"});
      define(name, "", scope_.compile(step["value"], Type::number));
    }
    if (step["value"] || step["table"]) return;
    for (const auto& defined : std::span(names_).subspan(first))
      estimates_.push_back(defined.second.ref);
  }

  void read_sum(std::string_view name, const JsonCursor& linear) {
    const auto fit = std::make_shared<Fit>();
    std::size_t position = 0;
    for (const auto& output : read_linear(linear, scope_, *fit))
      define_one_of(name, "outcome.", ++position, output.outcome, output.value);
    if (fit->covariance.empty()) return;
    // A covariance that takes an earlier estimate as given is too small.
    for (const Ref node : program_.behind(fit->terms)) {
      if (std::ranges::contains(estimates_, node)) return;
    }
    made_.fits.push_back(fit);
  }

  /// The conditions of all but the last of some rows, which must have none.
  std::vector<Ref> read_conditions(const JsonCursor& list) {
    const auto rows = list.items();
    if (rows.empty()) list.refuse("must have at least one row");
    if (rows.back()["when"])
      rows.back()["when"].refuse("the last row takes every other case, and has no condition");
    std::vector<Ref> conditions;
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
      conditions.push_back(scope_.compile(rows[i]["when"], Type::condition).ref);
    }
    return conditions;
  }

  /// The value of the first row whose condition holds.
  Ref first_match(std::span<const Ref> conditions, std::span<const Ref> values) {
    Ref value = values.back();
    for (std::size_t i = conditions.size(); i-- > 0;)
      value = program_.apply(Op::choose, conditions[i], values[i], value);
    return value;
  }

  Ref read_table(const JsonCursor& table) {
    const auto conditions = read_conditions(table);
    const Ref fired = program_.first_true(conditions);
    std::vector<Ref> values;
    for (const auto& row : table.items()) {
      row.allow({"when", "then", "because"});
      const Ref position = program_.constant(static_cast<double>(values.size()));
      if (row["because"])
        made_.reasons.push_back(
            {program_.apply(Op::equal, fired, position), row["because"].text()});
      values.push_back(scope_.number(row["then"]));
    }
    return first_match(conditions, values);
  }

  void read_inner_model(std::string_view name, const JsonCursor& given, Ref when) {
    std::optional<text::Document> built_in;
    if (given.is_text()) {
      const auto source = library_.model_source(given.text());
      if (source.empty())
        given.refuse(concat({text::in_quotes(given.text()), " is not a built-in model"}));
      built_in.emplace(source, "invalid_model");
    }
    Computation inner =
        read_computation(built_in ? built_in->root() : given, library_, catalogue_, program_);
    if (inner.illustrative && !made_.illustrative)
      given.refuse("is illustrative, so a model that uses it must be too");
    define_outputs(name, inner, when);
    if (made_.question.empty()) made_.question = inner.question;
    for (auto& note : inner.notes) {
      note.when = program_.apply(Op::both, when, note.when);
      made_.notes.push_back(std::move(note));
    }
    for (auto& exclusion : inner.exclusions) {
      exclusion.statement.when = program_.apply(Op::both, when, exclusion.statement.when);
      made_.exclusions.push_back(std::move(exclusion));
    }
    for (const auto list : {&Computation::cautions, &Computation::reasons}) {
      for (const auto& [holds, text] : inner.*list)
        (made_.*list).push_back({program_.apply(Op::both, when, holds), text});
    }
    for (const auto& network : inner.networks) made_.networks.push_back(network);
    for (const auto& fit : inner.fits) made_.fits.push_back(fit);
    made_.unchecked |= inner.unchecked;
  }

  void read_statements(const JsonCursor& list, std::vector<Statement>& statements) {
    for (const auto& item : list.items()) {
      item.allow({"when", "text"});
      statements.push_back({scope_.condition(item["when"]), item["text"].text()});
    }
  }

  void read_exclusion(const JsonCursor& item) {
    item.allow(
        {"when", "title", "text", "level", "required", "asked", "action", "except", "patient"});
    (void)item["patient"].text_or("");
    made_.exclusions.push_back(
        {{scope_.compile(item["when"], Type::condition).ref, item["text"].text()},
         item["title"].text_or("Does not apply"),
         read_level(item["level"]),
         item["required"].flag(),
         item["asked"].flag(),
         item["action"] ? read_action(item["action"]) : Action::review});
  }

  void join_question(const JsonCursor& file, std::string_view id) {
    made_.question = id;
    const auto* const question = library_.question(made_.question);
    if (question == nullptr) file["question"].refuse("is not a question");
    for (const auto& item : question->root()["exclusions"].items()) {
      try {
        if (!std::ranges::contains(item["except"].texts(), file["id"].text())) read_exclusion(item);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // The model redefines the finding with another type, so this exclusion is skipped.
      }
    }
  }

  void read_population(const JsonCursor& population) {
    population.allow({"description", "exclusions", "cautions"});
    (void)population["description"].text();
    for (const auto& item : population["exclusions"].items()) read_exclusion(item);
    read_statements(population["cautions"], made_.cautions);
  }

  void read_result(const JsonCursor& result) {
    if (!result) return;
    result.allow({"risk", "group", "score", "decimals", "unit", "signed", "probabilities", "marks",
                  "references"});
    if (result["risk"]) made_.risk = scope_.number(result["risk"]);
    if (result["score"]) made_.score = scope_.number(result["score"]);
    for (const auto& item : result["probabilities"].items()) {
      item.allow({"outcome", "label", "value", "baseline"});
      const std::string& id = item["outcome"].text();
      made_.outcomes.push_back({id, item["label"].text_or(id), scope_.number(item["value"])});
      if (item["baseline"]) made_.outcomes.back().baseline = item["baseline"].number();
    }
    for (const auto& item : result["marks"].items()) {
      item.allow({"at", "label"});
      made_.marks.push_back({scope_.number(item["at"]), item["label"].text_or("")});
    }
    define_outputs("", made_);
  }

  void read_bands(const JsonCursor& list) {
    const auto items = list.items();
    if (items.empty()) return;
    if (items.size() > most_bands) list.refuse("has more than 32 bands");
    const bool by_edges = static_cast<bool>(items.back()["from"]);
    if (by_edges && !made_.measure()) list.refuse("edges need a risk or a score to divide");
    if (items[0]["from"]) items[0]["from"].refuse("the first band has no lower edge");

    std::vector<Ref> below_next;
    double last_edge = -HUGE_VAL;
    for (const auto& item : items) {
      item.allow({"id", "label", "level", "risk_under", "patient", by_edges ? "from" : "when"});
      Band band{item["id"].text(), item["label"].text(), read_level(item["level"])};
      band.patient = item["patient"].text_or("");
      if (std::ranges::contains(made_.bands, band.id, &Band::id))
        item["id"].refuse("is the id of an earlier band");
      if (item["risk_under"]) band.risk_under = item["risk_under"].number();
      if (by_edges && !made_.bands.empty()) {
        const JsonCursor from = item["from"];
        band.from = scope_.number(from);
        below_next.push_back(program_.apply(Op::less, *made_.measure(), *band.from));
        if (from.is_number() && from.number() <= std::exchange(last_edge, from.number())) {
          from.refuse("must be above the edge before it");
        }
        if (from.is_number() && !made_.score && (last_edge < 0 || last_edge > 1)) {
          from.refuse("an edge of a risk is a fraction from 0 to 1");
        }
      }
      made_.bands.push_back(std::move(band));
    }
    made_.band = program_.first_true(by_edges ? below_next : read_conditions(list));
  }

  /// The position in `made_.advice` of the text at which the rows arrive, and its action.
  std::pair<Ref, Ref> read_advice(const JsonCursor& list, std::vector<std::size_t> path) {
    const auto conditions = read_conditions(list);
    std::vector<Ref> positions;
    std::vector<Ref> actions;
    path.push_back(0);
    for (const auto& row : list.items()) {
      if (row["then"]) {
        row.allow({"when", "label", "then"});
      } else {
        row.allow({"when", "label", "text", "patient", "action", "scan_in_months"});
      }
      const auto [position, action] =
          row["then"] ? read_advice(row["then"], path) : read_advice_text(row, path);
      positions.push_back(position);
      actions.push_back(action);
      ++path.back();
    }
    return {first_match(conditions, positions), first_match(conditions, actions)};
  }

  std::pair<Ref, Ref> read_advice_text(const JsonCursor& row,
                                       const std::vector<std::size_t>& path) {
    const bool labelled = !row["label"].text_or("").empty();
    const Action action = read_action(row["action"]);
    Advice advice{row["text"].text(), labelled ? path : std::vector<std::size_t>{},
                  row["action"] ? std::optional(action) : std::nullopt, row["patient"].text_or("")};
    if (row["scan_in_months"]) advice.scan_in_months = row["scan_in_months"].number();
    // Rows that say the same share a position, so that nothing is asked only to tell them apart.
    auto position =
        std::ranges::find(made_.advice, advice.text, &Advice::text) - made_.advice.begin();
    if (labelled) position = std::ssize(made_.advice);
    if (position == std::ssize(made_.advice)) made_.advice.push_back(std::move(advice));
    return {program_.constant(static_cast<double>(position)),
            program_.constant(std::to_underlying(action))};
  }

  const Library& library_;
  const findings::Catalogue& catalogue_;
  expression::Program& program_;
  expression::Scope scope_;
  std::vector<std::string> steps_;
  std::vector<std::vector<std::string>> band_ids_;
  std::vector<std::pair<std::string, Term>> names_;
  /// What the linear steps, networks and inner models so far have given.
  std::vector<Ref> estimates_;
  Computation made_;
};

}  // namespace

Computation read_computation(const JsonCursor& file, const Library& library,
                             const findings::Catalogue& catalogue, expression::Program& program,
                             std::string_view question) {
  return Reader(library, catalogue, program).read(file, question);
}

void with_steps(const JsonCursor& steps, const Library& library, expression::Program& program,
                const std::function<void(const expression::Scope&)>& read) {
  read(Reader(library, *library.catalogue, program).read_steps(steps));
}

Level read_level(const JsonCursor& place) {
  return static_cast<Level>(place.one_of({"none", "low", "intermediate", "high", "urgent"}));
}

}  // namespace gynrisk::scoring
