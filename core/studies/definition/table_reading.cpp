#include "studies/definition/table_reading.hpp"

#include <algorithm>
#include <cmath>

#include "findings/reading.hpp"
#include "studies/definition/number_columns.hpp"
#include "studies/definition/printed.hpp"
#include "studies/definition/term_matcher.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;

struct Row {
  /// Its label and numbers.
  Term term;
  /// What it is a category of, where the row itself says.
  std::string heading;
  bool indented = false;
  bool is_reference = false;
  /// It has no number, or a dash in place of each.
  bool is_blank = false;
  bool has_dash = false;
};

/// `Lesion type: solid` or `Lesion type = solid`. Between two findings, a colon is R's interaction.
void split_category(Row& row, const TermMatcher& matcher) {
  const std::string label = row.term.label;
  const auto at = label.find_first_of(":=");
  if (at == std::string::npos || at == 0) return;
  const auto before = text::trimmed(std::string_view(label).substr(0, at));
  const auto after = text::trimmed(std::string_view(label).substr(at + 1));
  if (before.find_last_of("<>!") + 1 == before.size() || after.starts_with('=') ||
      std::ranges::count(before, '(') != std::ranges::count(before, ')'))
    return;
  if (label[at] == ':' && matcher.is_known(before) && matcher.is_known(after) &&
      !matcher.is_category(before, after)) {
    row.term.label = concat({before, " × ", after});
    return;
  }
  if (!after.empty()) row.heading = before;
  row.term.label = after.empty() ? before : after;
}

class TableReader {
 public:
  TableReader(const PaperTable& table, std::vector<std::size_t> chosen, std::optional<Scale> scale,
              TermMatcher& matcher)
      : table_(table), chosen_(std::move(chosen)), scale_(scale), matcher_(matcher) {
    const auto ratios = table.of_kind(ColumnKind::odds_ratio);
    if (scale == Scale::coefficient && chosen_.size() == 1 && ratios.size() == 1)
      ratios_ = ratios[0];
    for (const auto& cells : table.body) add(row_of(cells));
    end_group();
  }

  std::vector<Term> terms;
  std::vector<std::string> notes;
  /// The rows that have no number and head no categories.
  std::vector<std::string> left_out;

 private:
  Row row_of(const std::vector<std::string>& cells) {
    const std::string& first = cells[table_.terms];
    Row row{.term = {std::string(without_footnotes(tidied(first)))}, .is_blank = true};
    row.indented = text::leading_space(first) > 0 || first.starts_with("\u2003") ||
                   first.starts_with("\u2002");
    if (const auto level = table_.levels ? tidied(cells[*table_.levels]) : ""; !level.empty()) {
      row.heading = row.term.label.empty() ? heading_ : row.term.label;
      row.term.label = without_footnotes(level);
      if (level.starts_with("per ") || level.starts_with("Per "))
        row.term.label = concat({std::exchange(row.heading, {}), " per ", level.substr(4)});
    } else {
      split_category(row, matcher_);
    }
    for (const auto at : chosen_) add_value(tidied(cells[at]), row);
    if (ratios_) use_ratio(tidied(cells[*ratios_]), row);

    const auto bracket = row.term.label.rfind('(');
    if (bracket != std::string::npos && marks_reference(row.term.label.substr(bracket))) {
      row.is_reference = true;
      row.term.label = tidied(row.term.label.substr(0, bracket));
    }
    return row;
  }

  void add_value(const std::string& cell, Row& row) const {
    const auto printed = read_printed(cell);
    row.is_reference = row.is_reference || marks_reference(cell);
    row.has_dash = row.has_dash || cell == "-";
    row.is_blank = row.is_blank && findings::means_missing(cell);
    // Among numbers with points, `1,250` stays as it is, for the user to settle.
    const auto has_point = [&](const auto& cells) {
      return std::ranges::any_of(chosen_, [&](auto at) { return cells[at].contains('.'); });
    };
    const bool is_plain = printed && !printed->percent &&
                          !(printed->may_group && std::ranges::any_of(table_.body, has_point));
    row.term.values.push_back(is_plain ? printed->text : cell);
  }

  /// An odds ratio stands in for a missing coefficient, and checks one that is there.
  void use_ratio(const std::string& cell, Row& row) {
    const auto ratio = read_printed(cell);
    const auto coefficient = read_printed(row.term.values[0]);
    if (row.is_blank && marks_reference(cell)) row.is_reference = true;
    if (!ratio || row.is_reference) return;
    if (row.is_blank) {
      row.term.values = {ratio->text};
      row.term.scale = Scale::odds_ratio;
      row.is_blank = false;
    } else if (coefficient) {
      const double implied = std::exp(coefficient->value);
      if (std::abs(implied - ratio->value) <= ratio->step + implied * std::expm1(coefficient->step))
        return;
      notes.push_back(
          concat({"Check ", in_quotes(row.term.label), ": its coefficient gives an odds ratio of ",
                  text::plain(implied, 3), ", and the table has ", ratio->text,
                  ". A minus sign may have been lost."}));
    }
  }

  /// Whether its numbers leave the result as it is, as a reference category's do.
  [[nodiscard]] bool is_neutral(const Row& row) const {
    const double neutral = (row.term.scale ? row.term.scale : scale_) == Scale::odds_ratio ? 1 : 0;
    return row.is_reference || row.is_blank ||
           std::ranges::all_of(row.term.values, [&](auto& value) {
             const auto printed = read_printed(value);
             return printed && printed->value == neutral;
           });
  }

  [[nodiscard]] bool joins_group(const Row& row) const {
    const auto& label = row.term.label;
    if (heading_.empty() || names_intercept(label)) return false;
    if (!group_.empty() && !group_[0].heading.empty()) return false;
    if (matcher_.is_category(heading_, label) || row.is_reference) return true;
    if (matcher_.stands_alone(label) || (row.is_blank && !row.has_dash && !row.indented))
      return false;
    if (group_.empty()) return is_neutral(row) || (row.indented && has_reference_below());
    // Rows of plain words go on until the indentation ends, or something else starts.
    return group_[0].indented ? row.indented
                              : !matcher_.is_category(heading_, group_[0].term.label);
  }

  /// Whether the indented rows after the one that is being read include a reference.
  [[nodiscard]] bool has_reference_below() const {
    for (auto at = read_ + 1; at < table_.body.size(); ++at) {
      const auto& cells = table_.body[at];
      if (tidied(cells[table_.terms]).empty() || text::is_letter(cells[table_.terms][0])) break;
      if (std::ranges::any_of(cells, marks_reference)) return true;
    }
    return false;
  }

  void add(Row row) {
    if (!row.heading.empty()) {
      if (row.heading != heading_) end_group();
      heading_ = row.heading;
      group_.push_back(std::move(row));
    } else if (joins_group(row)) {
      group_.push_back(std::move(row));
    } else {
      end_group();
      if (row.is_blank && !row.is_reference)
        heading_ = row.term.label;
      else if (!row.is_reference)
        add_term(std::move(row.term));
    }
    ++read_;
  }

  void add_term(Term term) {
    term.intercept = names_intercept(term.label);
    if (!term.intercept) {
      term.factors = term.label.empty() ? std::vector<Factor>(1) : matcher_.factors_of(term.label);
    } else if (scale_ == Scale::odds_ratio) {
      const bool is_odds =
          std::ranges::none_of(term.values, [](auto& one) { return one.starts_with('-'); });
      if (!is_odds) term.scale = Scale::coefficient;
      notes.emplace_back(is_odds ? "The intercept is read as odds, like the rest of its column."
                                 : "The intercept is negative, so it is read as log odds.");
    }
    terms.push_back(std::move(term));
  }

  void end_group() {
    const auto heading = std::exchange(heading_, {});
    auto rows = std::exchange(group_, {});
    if (rows.empty()) {
      // A footnote starts with its mark.
      if (!heading.empty() && !starts_as_footnote(heading)) left_out.push_back(heading);
      return;
    }
    std::vector<Category> categories;
    categories.reserve(rows.size());
    for (const auto& row : rows) categories.push_back({row.term.label, is_neutral(row)});
    const auto factors = matcher_.factors_of(heading, categories);
    if (rows[0].heading.empty() && !rows[0].indented &&
        !matcher_.is_category(heading, rows.back().term.label)) {
      std::vector<std::string> labels;
      labels.reserve(rows.size());
      for (const auto& row : rows) labels.push_back(in_quotes(row.term.label));
      notes.push_back(concat({"Check that ", text::listed(labels, "and"), " are all values of ",
                              in_quotes(heading), "."}));
    }
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (categories[at].is_reference) continue;
      Term& term = terms.emplace_back(std::move(rows[at].term));
      term.label = concat({heading, ": ", term.label});
      term.factors = {factors[at]};
    }
  }

  const PaperTable& table_;
  std::vector<std::size_t> chosen_;
  std::optional<Scale> scale_;
  TermMatcher& matcher_;
  /// The column of odds ratios beside one of coefficients.
  std::optional<std::size_t> ratios_;
  /// How many rows have been read.
  std::size_t read_ = 0;
  std::string heading_;
  std::vector<Row> group_;
};

std::vector<std::size_t> chosen_columns(const PaperTable& table, const text::JsonCursor& given) {
  if (!given) return table.likeliest();
  std::vector<std::size_t> chosen;
  for (const double at : given.numbers()) {
    if (at >= double(table.columns.size()) || table.columns[std::size_t(at)].sample.empty())
      refuse({"Column ", text::plain(at + 1), " of the table has no numbers."});
    chosen.push_back(std::size_t(at));
  }
  return chosen;
}

}  // namespace

Json read_table(Grid grid, const text::JsonCursor& request, const findings::Catalogue& built_in) {
  const PaperTable table(std::move(grid));
  const auto chosen = chosen_columns(table, request["columns"]);
  Json columns;
  for (std::size_t at = 0; at < table.columns.size(); ++at) {
    const auto& [header, kind, sample] = table.columns[at];
    if (sample.empty()) continue;
    columns.push(
        Json()
            .set("position", at)
            .set("header", header.empty() ? "Column " + text::plain(double(at + 1)) : header)
            .set("sample", sample)
            .set("chosen", Json::flag(std::ranges::contains(chosen, at))));
  }
  Json reply = Json().set("columns", columns.or_else("[]"));
  if (chosen.empty()) return reply;

  auto scale = read_scale(request["scale"]);
  if (const auto kind = table.columns[chosen[0]].kind; !scale && kind <= ColumnKind::points)
    scale = static_cast<Scale>(kind);
  TermMatcher matcher(built_in, read_own_findings(request["findings"]), scale == Scale::points);
  const TableReader reader(table, chosen, scale, matcher);
  const auto written = [](const auto& one) { return json_of(one); };
  return reply.set("scale", json_of(scale))
      .set("terms", Json::list(reader.terms, written).or_else("[]"))
      .set("findings", Json::list(matcher.own(), written))
      .set("notes", reader.notes)
      .set("left_out", reader.left_out);
}

}  // namespace gynrisk::definition
