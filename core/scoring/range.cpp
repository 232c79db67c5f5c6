#include "scoring/range.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "scoring/variation.hpp"

namespace gynrisk::scoring {
namespace {

using expression::is_missing;

struct Spread {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  std::uint32_t bands = 0;
  bool numeric = true;

  void add(const Spread& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    bands |= other.bands;
    numeric = numeric && other.numeric;
  }
  [[nodiscard]] bool empty() const { return bands == 0 && low > high; }
  [[nodiscard]] double width(bool of_measure) const {
    return of_measure ? high - low : std::popcount(bands);
  }
};

/// A finding that the search answers, with the results that each answer led to.
struct Question {
  std::size_t finding;
  std::span<const double> answers;
  /// One for each answer, and a last for the results that did not depend on it.
  std::vector<Spread> spreads;
};

/// A node of the search tree: the answers of the `earlier` case, plus one more. The root has none.
struct Case {
  std::uint32_t earlier = 0;
  std::uint32_t question = 0;
  double answer = expression::missing;
};

class Search {
 public:
  Search(const Model& model, const findings::Examination& examination, const Scores& actual,
         Level least)
      : model_(model),
        examination_(examination),
        actual_(actual),
        least_(least),
        columns_(examination.recorded()) {}

  /// The finding's position among the questions, if it can be answered.
  std::optional<std::size_t> ask(std::size_t finding) {
    const auto known = std::ranges::find(questions_, finding, &Question::finding);
    if (known != questions_.end()) return known - questions_.begin();
    Question question{finding, model_.answers[finding]};
    if (question.answers.empty()) return std::nullopt;
    question.spreads.assign(question.answers.size() + 1, {});
    question.spreads.back() = whole_;
    questions_.push_back(std::move(question));
    varied_.add(finding);
    variation_.reset();
    return questions_.size() - 1;
  }

  /// Breadth first, so that the cases are scored a block at a time.
  bool run() {
    for (std::size_t done = 0; done < cases_.size();) {
      const std::size_t rows = std::min(expression::block_rows, cases_.size() - done);
      lay_out(done, rows);
      if (!variation_) variation_.emplace(model_, examination_, actual_, varied_);
      const auto [resolved, scores] = Variation::Rows(*variation_, columns_, rows);
      for (std::size_t row = 0; row < rows; ++row, ++done) {
        if (scores.contradicted(row)) continue;
        auto next = scores.first_wanted(row);
        if (!next) next = open_to_override(resolved, row);
        if (!(next ? branch(done, *next) : tally(scores, resolved, row))) return false;
      }
    }
    return !whole_.empty();
  }

  [[nodiscard]] Range range(const FindingSet& wanted) const {
    Range range;
    if (whole_.numeric) range.measure = {whole_.low, whole_.high};
    for (std::size_t band = 0; band < model_.bands.size(); ++band) {
      if ((whole_.bands >> band & 1U) != 0) range.bands.push_back(&model_.bands[band]);
    }
    if (advised_ && !is_missing(*advised_))
      range.advice = &model_.advice[static_cast<std::size_t>(*advised_)];
    double least = whole_.width(whole_.numeric);
    for (const auto& question : questions_) {
      const double left = mean_width(question);
      if (!wanted.contains(question.finding) || left >= least * (1 - 1e-9)) continue;
      least = left;
      range.narrowest = question.finding;
    }
    return range;
  }

 private:
  /// Points each question's column at the answers of a block of cases.
  void lay_out(std::size_t first, std::size_t rows) {
    answers_.assign(questions_.size() * rows, expression::missing);
    double* const answers = answers_.data();
    const Case* const cases = cases_.data();
    for (std::size_t row = 0; row < rows; ++row) {
      for (const Case* at = cases + first + row; at != cases; at = cases + at->earlier)
        answers[at->question * rows + row] = at->answer;
    }
    const double* column = answers;
    for (const auto& question : questions_) {
      // Neighbouring cases share most answers, and what follows from those is then computed once.
      std::size_t same = 1;
      while (same < rows &&
             std::bit_cast<std::uint64_t>(column[same]) == std::bit_cast<std::uint64_t>(column[0]))
        ++same;
      columns_[question.finding] = {column, same == rows ? 0U : 1U};
      column += rows;
    }
  }

  /// A finding that the answers so far imply, but for which the form would still take another.
  [[nodiscard]] std::optional<std::size_t> open_to_override(const findings::Resolved& resolved,
                                                            std::size_t row) const {
    for (const auto& question : questions_) {
      const std::size_t finding = question.finding;
      if (is_missing(columns_[finding][row]) && !is_missing(resolved.values[finding][row]) &&
          resolved.evaluation[model_.catalogue->rules(finding).asked][row] != 0) {
        return finding;
      }
    }
    return std::nullopt;
  }

  bool branch(std::size_t from, std::size_t finding) {
    const auto question = ask(finding);
    if (!question) return false;
    for (const double answer : questions_[*question].answers)
      cases_.push_back(
          {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(*question), answer});
    return cases_.size() <= most_range_cases;
  }

  bool tally(const Scores& scores, const findings::Resolved& resolved, std::size_t row) {
    if (scores.status(row) != Status::ok) return false;
    Spread result{.numeric = false};
    if (const auto measure = scores.value(model_.measure(), row)) result = {*measure, *measure};
    if (const Band* band = scores.band(row)) {
      if (band->level < least_) return false;
      result.bands = 1U << (band - model_.bands.data());
    }
    whole_.add(result);
    const double advised = scores.value(model_.advised, row).value_or(expression::missing);
    advised_ = advised_.value_or(advised) == advised ? advised : expression::missing;
    for (auto& [finding, answers, spreads] : questions_) {
      spreads[std::ranges::find(answers, resolved.values[finding][row]) - answers.begin()].add(
          result);
    }
    return true;
  }

  [[nodiscard]] double mean_width(const Question& question) const {
    double total = 0;
    double answers = 0;
    for (Spread spread : std::span(question.spreads).first(question.answers.size())) {
      spread.add(question.spreads.back());
      if (spread.empty()) continue;
      total += spread.width(whole_.numeric);
      ++answers;
    }
    return total / answers;
  }

  const Model& model_;
  const findings::Examination& examination_;
  const Scores& actual_;
  Level least_;
  std::vector<Question> questions_;
  expression::Inputs varied_;
  std::optional<Variation> variation_;
  std::vector<Case> cases_{Case{}};
  /// The current block: `columns_` has a column for each finding, and those of the questions point
  /// into `answers_`.
  std::vector<expression::Column> columns_;
  std::vector<double> answers_;
  Spread whole_;
  /// The position of the advice in every case so far; missing once they differ.
  std::optional<double> advised_;
};

}  // namespace

std::vector<double> answers_to(const Model& model, std::size_t position) {
  const auto& finding = (*model.catalogue)[position];
  std::vector<double> answers;
  answers.reserve(finding.options.size());
  for (const auto& option : finding.options) answers.push_back(option.value);
  if (!answers.empty()) return answers;

  const auto input = model.program.find_input(position);
  const auto in_model = input ? model.program.thresholds_of(*input) : std::vector<double>{};
  if (!in_model || (input && input == model.measure())) return {};
  const auto in_rules =
      model.catalogue->program().thresholds_of(model.catalogue->rules(position).value);
  if (!in_rules) return {};
  const bool whole = finding.kind == findings::Kind::integer;
  for (const auto* const thresholds : {&*in_model, &*in_rules}) {
    for (const double edge : *thresholds) {
      for (const double side : {-1, 0, 1}) {
        const double value = whole ? std::floor(edge) + side : std::nextafter(edge, edge + side);
        if (finding.possible.contain(value) && !std::ranges::contains(answers, value))
          answers.push_back(value);
      }
    }
  }
  return answers;
}

std::optional<Range> range_of(const Model& model, const findings::Examination& examination,
                              const Scores& actual, const FindingSet& wanted, Level least) {
  // Most often a measurement is wanted, and there is nothing to search.
  if (std::ranges::any_of(wanted, [&](auto finding) { return model.answers[finding].empty(); }))
    return std::nullopt;
  Search search(model, examination, actual, least);
  for (const auto finding : wanted) search.ask(finding);
  if (!search.run()) return std::nullopt;
  return search.range(wanted);
}

}  // namespace gynrisk::scoring
