#include "expression/formula.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::expression {
namespace {

using text::concat;

constexpr int deepest_nesting = 40;
constexpr std::array<std::string_view, 7> keywords{"and",  "or",    "not",    "in",
                                                   "true", "false", "missing"};

bool is_name_character(char c) {
  return c == '_' || text::is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Recursive descent, one function for each level of precedence, loosest first.
class Parser {
 public:
  Parser(std::string_view formula, const Scope& scope)
      : formula_(formula), rest_(formula), scope_(scope), program_(scope.program) {}

  Term whole() {
    Term term = disjunction();
    if (!text::trimmed(rest_).empty()) refuse(concat({text::in_quotes(rest_), " is not expected"}));
    return term;
  }

 private:
  Term disjunction() {
    Term left = conjunction();
    while (accept("or")) left = logical(Op::either, left, conjunction());
    return left;
  }

  Term conjunction() {
    Term left = negation();
    while (accept("and")) left = logical(Op::both, left, negation());
    return left;
  }

  Term negation() {
    bool negated = false;
    while (accept("not")) negated = !negated;
    const Term term = comparison();
    return negated ? opposite(term) : term;
  }

  Term comparison() {
    const Term left = sum();
    if (accept("==")) return equality(left);
    if (accept("!=")) return opposite(equality(left));
    if (accept("<=")) return ordered(Op::less_equal, left, sum());
    if (accept(">=")) return ordered(Op::less_equal, sum(), left);
    if (accept("<")) return ordered(Op::less, left, sum());
    if (accept(">")) return ordered(Op::less, sum(), left);
    if (!accept("in")) return left;
    expect("(");
    Term any = equality(left);
    while (accept(",")) any = logical(Op::either, any, equality(left));
    expect(")");
    return any;
  }

  Term equality(const Term& left) {
    if (left.type != Type::choice) return ordered(Op::equal, left, sum());
    expect("'");
    const auto option = rest_.substr(0, rest_.find('\''));
    const auto found = std::ranges::find(left.options, option);
    if (found == left.options.end()) {
      refuse(concat({text::in_quotes(option), " is not ", text::listed(left.options, "or")}));
    }
    rest_.remove_prefix(option.size());
    expect("'");
    const Ref position = program_.constant(static_cast<double>(found - left.options.begin()));
    return {program_.apply(Op::equal, left.ref, position), Type::condition};
  }

  Term sum() {
    Term left = product();
    for (bool plus = false; (plus = accept("+")) || accept("-");) {
      left = arithmetic(plus ? Op::add : Op::subtract, left, product());
    }
    return left;
  }

  Term product() {
    Term left = signed_power();
    for (bool times = false; (times = accept("*")) || accept("/");) {
      left = arithmetic(times ? Op::multiply : Op::divide, left, signed_power());
    }
    return left;
  }

  // Every way of nesting passes through here.
  Term signed_power() {
    if (++depth_ > deepest_nesting) refuse("the formula is nested more than 40 deep");
    const bool negative = accept("-");
    Term term = atom();
    if (accept("^")) term = power(term, signed_power());
    --depth_;
    return negative ? arithmetic(Op::subtract, constant(0), term) : term;
  }

  /// A whole power up to 9 is multiplied out; any other is exp(exponent x ln(base)).
  Term power(const Term& base, const Term& exponent) {
    const Node given = program_.nodes()[number(exponent)];
    const double whole = given.op == Op::constant ? std::bit_cast<double>(given.payload) : 0;
    if (whole < 1 || whole > 9 || whole != std::floor(whole)) {
      const Term log_base{program_.apply(Op::log, number(base))};
      return {program_.apply(Op::exp, arithmetic(Op::multiply, exponent, log_base).ref)};
    }
    Term product{number(base)};
    for (int factors = 1; factors < whole; ++factors)
      product = arithmetic(Op::multiply, product, base);
    return product;
  }

  Term atom() {
    if (accept("(")) {
      Term term = disjunction();
      expect(")");
      return term;
    }
    if (const double value = text::consume_number(rest_); !is_missing(value))
      return constant(value);
    if (accept("true")) return {program_.constant(1), Type::condition};
    if (accept("false")) return {program_.constant(0), Type::condition};
    if (accept("missing")) return {program_.constant(missing), Type::condition};

    const auto end =
        std::ranges::find_if(rest_, [](char c) { return c != '.' && !is_name_character(c); });
    const std::string_view name(rest_.begin(), end);
    if (name.empty()) refuse("a number or a name is expected");
    const auto known = scope_.find(name);
    const auto start = rest_;
    rest_.remove_prefix(name.size());
    if (accept("(")) return name == "rcs" ? spline() : function(name);
    if (known) return *known;
    rest_ = start;
    refuse(concat({text::in_quotes(name), " is not a finding or an earlier step"}));
  }

  Term function(std::string_view name) {
    std::vector<Term> given{disjunction()};
    while (accept(",")) given.push_back(disjunction());
    expect(")");
    const Term& x = given[0];
    const auto is = [&](std::string_view known, std::size_t arguments) {
      if (name != known) return false;
      if (given.size() == arguments) return true;
      refuse(
          concat({name, " takes ", text::plain(static_cast<double>(arguments)), " argument(s)"}));
    };
    const auto alike = [](const Term& a, const Term& b) {
      return a.type == b.type ? a.type : Type::number;
    };

    if (is("min", 2)) return arithmetic(Op::minimum, x, given[1]);
    if (is("max", 2)) return arithmetic(Op::maximum, x, given[1]);
    if (is("abs", 1)) return arithmetic(Op::maximum, x, arithmetic(Op::subtract, constant(0), x));
    if (is("sqrt", 1)) return {program_.apply(Op::sqrt, number(x))};
    if (is("ln", 1)) return {program_.apply(Op::log, number(x))};
    if (is("log2", 1)) return {program_.apply(Op::log2, number(x))};
    if (is("exp", 1)) return {program_.apply(Op::exp, number(x))};
    if (is("logistic", 1)) return {logistic(program_, number(x))};
    if (is("logit", 1)) {
      const Term odds = arithmetic(Op::divide, x, arithmetic(Op::subtract, constant(1), x));
      return {program_.apply(Op::log, odds.ref)};
    }
    if (is("recorded", 1)) return {program_.apply(Op::recorded, x.ref), Type::condition};
    if (is("coalesce", 2)) return {arithmetic(Op::coalesce, x, given[1]).ref, alike(x, given[1])};
    if (is("if", 3)) {
      return {program_.apply(Op::choose, condition(x), number(given[1]), number(given[2])),
              alike(given[1], given[2])};
    }
    refuse(concat({text::in_quotes(name), " is not a function"}));
  }

  /// Column j of `rcs(x, knots...)[j]`, a restricted cubic spline scaled as in Harrell's
  /// Regression Modeling Strategies. The first column is x; see stats::spline_term for the others.
  Term spline() {
    const Term x{number(disjunction())};
    std::vector<double> knots;
    while (accept(",")) {
      const double knot = literal();
      if (!knots.empty() && knot <= knots.back()) refuse("the knots must rise");
      knots.push_back(knot);
    }
    expect(")");
    const double column = accept("[") ? literal() : 0;
    if (knots.size() < 3 || column < 1 || column >= static_cast<double>(knots.size()) ||
        column != std::floor(column))
      refuse("rcs takes 3 or more knots, then a column from [1] to one fewer than the knots");
    expect("]");
    if (column == 1) return x;

    const double own = knots[static_cast<std::size_t>(column) - 2];
    const double last = knots.back();
    const double before = knots[knots.size() - 2];
    const auto beyond = [&](const Term& value, double knot, double exponent, double weight) {
      const Term part =
          arithmetic(Op::maximum, arithmetic(Op::subtract, value, constant(knot)), constant(0));
      return arithmetic(Op::multiply, power(part, constant(exponent)), constant(weight));
    };
    const Term within = arithmetic(Op::minimum, x, constant(last));
    const Term curved = arithmetic(Op::subtract, beyond(within, own, 3, 1),
                                   beyond(within, before, 3, (last - own) / (last - before)));
    const Term straight = beyond(x, last, 1, 3 * (last - own) * (before - own));
    return arithmetic(Op::divide, arithmetic(Op::add, curved, straight),
                      constant((last - knots[0]) * (last - knots[0])));
  }

  double literal() {
    const bool negative = accept("-");
    const double value = text::consume_number(rest_);
    if (is_missing(value)) refuse("a number is expected");
    return negative ? -value : value;
  }

  Term constant(double value) { return {program_.constant(value)}; }
  Term opposite(const Term& term) {
    return {program_.apply(Op::negate, condition(term)), Type::condition};
  }
  Term arithmetic(Op op, const Term& a, const Term& b) {
    return {program_.apply(op, number(a), number(b))};
  }
  Term ordered(Op op, const Term& a, const Term& b) {
    return {arithmetic(op, a, b).ref, Type::condition};
  }
  Term logical(Op op, const Term& a, const Term& b) {
    return {program_.apply(op, condition(a), condition(b)), Type::condition};
  }

  [[nodiscard]] Ref number(const Term& term) const {
    if (term.type == Type::choice) refuse("a choice can only be compared with one of its options");
    return term.ref;
  }
  [[nodiscard]] Ref condition(const Term& term) const {
    if (term.type != Type::condition) refuse("a yes-or-no condition is expected");
    return term.ref;
  }

  bool accept(std::string_view token) {
    while (const auto space = text::leading_space(rest_)) rest_.remove_prefix(space);
    const bool runs_on = is_name_character(token[0]) && rest_.size() > token.size() &&
                         is_name_character(rest_[token.size()]);
    return !runs_on && text::consume(rest_, token);
  }

  void expect(std::string_view token) {
    if (!accept(token)) refuse(concat({text::in_quotes(token), " is expected"}));
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    const auto column = static_cast<double>(rest_.data() - formula_.data() + 1);
    throw Error("invalid_formula", concat({"at character ", text::plain(column), ", ", cause}));
  }

  std::string_view formula_;
  std::string_view rest_;
  const Scope& scope_;
  Program& program_;
  int depth_ = 0;
};

}  // namespace

Term Scope::compile(std::string_view formula) const { return Parser(formula, *this).whole(); }

Term Scope::compile(const text::JsonCursor& formula, Type type) const {
  Term term = formula.is_number() ? Term{program.constant(formula.number())} : Term{};
  if (!formula.is_number()) {
    const std::string& source = formula.text();
    try {
      term = compile(source);
    } catch (const Error& error) {
      formula.refuse(error.what());
    }
  }
  if (term.type == Type::choice || (type == Type::condition && term.type != type)) {
    formula.refuse(type == Type::condition ? "must be a yes-or-no condition" : "must be a number");
  }
  return term;
}

bool is_name(std::string_view name) {
  return !name.empty() && !text::is_digit(name[0]) &&
         std::ranges::all_of(name, is_name_character) && !std::ranges::contains(keywords, name);
}

Ref logistic(Program& program, Ref z) {
  const Ref one = program.constant(1);
  const Ref odds_against =
      program.apply(Op::exp, program.apply(Op::subtract, program.constant(0), z));
  return program.apply(Op::divide, one, program.apply(Op::add, one, odds_against));
}

}  // namespace gynrisk::expression
