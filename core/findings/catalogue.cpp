#include "findings/catalogue.hpp"

#include <algorithm>
#include <utility>

#include "text/strings.hpp"

namespace gynrisk::findings {

using expression::Op;
using expression::Ref;
using expression::Type;
using text::concat;

std::optional<std::size_t> Catalogue::find(std::string_view id) const {
  for (std::size_t finding = size(); finding-- > 0;) {
    if (findings_[finding].id == id) return finding;
  }
  return std::nullopt;
}

std::optional<std::size_t> Catalogue::find_entry(std::string_view name) const {
  auto found = find(name);
  for (std::size_t finding = 0; !found && !name.empty() && finding < size(); ++finding) {
    if (findings_[finding].alias == name) found = finding;
  }
  return found;
}

expression::Term Catalogue::term(std::size_t finding, Ref ref) const {
  const Kind kind = findings_[finding].kind;
  if (kind != Kind::choice) return {ref, kind == Kind::boolean ? Type::condition : Type::number};
  return {ref, Type::choice, findings_[finding].option_ids};
}

expression::Term Catalogue::input(std::size_t finding, expression::Program& program) const {
  const bool computed = findings_[finding].derived && findings_[finding].kind == Kind::number;
  return term(finding, program.input(finding, computed));
}

std::vector<std::string> Catalogue::ids(const FindingSet& set) const {
  std::vector<std::string> ids;
  ids.reserve(std::ranges::size(set));
  for (const auto finding : set) ids.push_back(findings_[finding].id);
  return ids;
}

/// A scope of the findings so far, which notes each one that a formula names.
expression::Scope Catalogue::scope(FindingSet& named) {
  return {program_, [this, &named](std::string_view id) -> std::optional<expression::Term> {
            const auto finding = find(id);
            if (!finding) return std::nullopt;
            named.add(*finding);
            return term(*finding, rules_[*finding].value);
          }};
}

FindingSet Catalogue::gather(const FindingSet& named, FindingSet Rules::* set) const {
  FindingSet all;
  for (const auto finding : named) all.add(rules_[finding].*set);
  return all;
}

void Catalogue::check_derived(const Finding& finding, Ref recorded, Ref derived,
                              const FindingSet& sources) {
  const auto refuse = [&](Ref when, std::string_view cause) {
    checks_.push_back({{when, concat({finding.label, cause})}, Severity::error, sources});
  };
  const auto less = [&](Ref a, Ref b) { return program_.apply(Op::less, a, b); };
  const auto either = [&](Ref a, Ref b) { return program_.apply(Op::either, a, b); };
  const std::string_view disagrees = " disagrees with the findings from which it follows.";
  if (!finding.options.empty()) {
    refuse(program_.apply(Op::negate, program_.apply(Op::equal, recorded, derived)), disagrees);
    return;
  }
  // A recorded number may have been rounded to the finding's step.
  const Ref slack = program_.constant(finding.step / 2);
  refuse(either(less(slack, program_.apply(Op::subtract, recorded, derived)),
                less(slack, program_.apply(Op::subtract, derived, recorded))),
         disagrees);
  refuse(either(less(derived, program_.constant(finding.possible.lowest)),
                less(program_.constant(finding.possible.highest), derived)),
         concat({" must work out ", finding.describe(finding.possible), "."}));
}

void Catalogue::add_finding(const text::JsonCursor& declaration) {
  Finding finding = read_finding(declaration);
  const Type type = finding.kind == Kind::boolean ? Type::condition : Type::number;
  FindingSet prompts;
  const Ref asked = finding.derived && !declaration["asked"]
                        ? program_.constant(0)
                        : scope(prompts).condition(declaration["asked"]);
  const Ref recorded = program_.input(size());
  Rules rules{.value = recorded, .asked = asked};
  if (finding.kind == Kind::choice && (finding.derived || declaration["implied"])) {
    declaration.refuse("a choice cannot be derived or implied");
  }
  FindingSet named;
  const auto formulas = scope(named);
  rules.sources.add(size());

  if (finding.derived) {
    const Ref derived = formulas.compile(declaration["derived"], type).ref;
    // The order matters: while the value is missing, a form asks for the first operand.
    rules.value = declaration["asked"] ? program_.apply(Op::coalesce, recorded, derived)
                                       : program_.apply(Op::coalesce, derived, recorded);
    rules.sources.add(gather(named, &Rules::sources));
    check_derived(finding, recorded, derived, rules.sources);
  }
  const Ref nothing = program_.constant(expression::missing);
  for (const auto& item : declaration["implied"].items()) {
    item.allow({"when", "value", "because"});
    const Ref when = formulas.condition(item["when"]);
    const Ref value = formulas.compile(item["value"], type).ref;
    rules.implications.push_back({when, item["because"].text()});
    rules.value =
        program_.apply(Op::coalesce, rules.value, program_.apply(Op::choose, when, value, nothing));
  }
  rules.influences = gather(named, &Rules::influences);
  rules.influences.add(size());
  findings_.push_back(std::move(finding));
  rules_.push_back(std::move(rules));
}

/// Fits a built-in finding to one model. Its type, units, possible values and checks stay.
void Catalogue::adapt_finding(const text::JsonCursor& use, std::size_t built_in) {
  use.allow({"finding", "alias", "alias_unit", "usual", "reference"});
  const std::size_t position = find(use["finding"].text()).value_or(built_in);
  if (position >= built_in) use["finding"].refuse("is not a built-in finding");
  Finding& finding = findings_[position];
  finding.alias = use["alias"].text_or("");
  finding.alias_unit = use["alias_unit"].text_or("");
  if (use["usual"]) finding.usual = read_limits(use["usual"]);
  finding.reference = use["reference"].number_or(finding.reference);
  // A model that lists a finding in `uses` needs it from everyone, even one that a form asks for
  // only conditionally, such as BMI on HRT.
  Rules& rules = rules_[position];
  if (!finding.derived && rules.implications.empty()) rules.asked = program_.constant(1);
}

void Catalogue::extend(const text::JsonCursor& file, std::size_t built_in) {
  for (const auto& use : file["uses"].items()) adapt_finding(use, built_in);
  const auto declarations = file["findings"].items();
  if (size() - built_in + declarations.size() > 10'000)
    file["findings"].refuse("has more than the limit of 10,000 findings");
  for (const auto& declaration : declarations) {
    if (find(declaration["id"].text()) >= built_in) declaration["id"].refuse("is declared twice");
    add_finding(declaration);
  }
  // The file's checks go first, because their messages say more than those of derived findings.
  std::size_t added = 0;
  for (const auto& item : file["checks"].items()) {
    item.allow({"when", "text", "warning", "blames"});
    FindingSet named;
    const Ref when = scope(named).compile(item["when"], Type::condition).ref;
    const auto blamed = item["blames"] ? find(item["blames"].text()) : std::nullopt;
    if (item["blames"] && !(blamed && named.contains(*blamed)))
      item["blames"].refuse("must be a finding that the check names");
    checks_.insert(checks_.begin() + static_cast<std::ptrdiff_t>(added++),
                   {{when, item["text"].text()},
                    item["warning"].flag() ? Severity::warning : Severity::error,
                    gather(named, &Rules::sources),
                    blamed});
  }
}

}  // namespace gynrisk::findings
