#include "expression/bounded_search.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "expression/evaluation.hpp"

using namespace gynrisk::expression;

namespace {

/// A random program on two numbers and two conditions, with every operation but a call.
Program random_program(std::mt19937& random) {
  Program program;
  std::vector numbers{program.input(0), program.input(1), program.constant(0), program.constant(2)};
  std::vector conditions{program.input(2), program.input(3), program.constant(missing)};
  const auto any = [&](const std::vector<Ref>& refs) { return refs[random() % refs.size()]; };
  for (int made = 0; made < 25; ++made) {
    const auto first = std::to_underlying(Op::recorded);
    const auto op =
        static_cast<Op>(first + random() % (std::to_underlying(Op::choose) - first + 1));
    const bool is_logical = op == Op::negate || op == Op::both || op == Op::either;
    const auto& operands = is_logical ? conditions : numbers;
    const Ref ref = op == Op::choose
                        ? program.apply(op, any(conditions), any(numbers), any(numbers))
                        : program.apply(op, any(operands), op < Op::add ? 0 : any(operands));
    (is_logical || is_comparison(op) || op == Op::recorded ? conditions : numbers).push_back(ref);
  }
  return program;
}

}  // namespace

TEST_CASE("A search never rules out a value that some inputs give") {
  std::mt19937 random(GENERATE(1U, 2U));
  const auto whole = [&](int low, int high) { return low + double(random() % (high - low + 1)); };
  for (int trial = 0; trial < 150; ++trial) {
    const Program program = random_program(random);
    std::vector<BoundedInput> inputs;
    std::vector<double> values;
    for (int input = 0; input < 4; ++input) {
      const double value = input < 2 ? whole(-12, 12) / 4 : whole(0, 1);
      const Bounds around =
          input < 2 ? Bounds{value - whole(0, 3), value + whole(0, 3)} : Bounds{0, 1};
      values.push_back(random() % 5 == 0 ? missing : value);
      inputs.push_back({is_missing(values.back()) ? Bounds::exactly(missing) : around, input >= 2});
    }
    const std::vector<Column> columns{{values.data()}, {&values[1]}, {&values[2]}, {&values[3]}};
    const Evaluation truth(program, columns, 1);
    BoundedSearch search(program, inputs, {});
    for (const Ref ref : program.all()) {
      const double value = truth[ref][0];
      REQUIRE((is_missing(value) ? search[ref].may_be_missing : search[ref].contains(value)));
    }
    const Ref last = program.all().back();
    REQUIRE(search.can_be(last, Bounds::exactly(truth[last][0])));
  }
}

TEST_CASE("Splitting proves what the bounds alone cannot, and a veto takes inputs away") {
  Program program;
  const Ref x = program.input(0);
  // x (4 - x) peaks at 4, though its bounds reach 16.
  const Ref arch =
      program.apply(Op::multiply, x, program.apply(Op::subtract, program.constant(4), x));
  const Ref beyond_one = program.apply(Op::less, program.constant(1), x);
  const auto above = [&](double limit) {
    return program.apply(Op::less, program.constant(limit), arch);
  };
  const Ref above_peak = above(4.2);
  const Ref near_peak = above(3.9);

  BoundedSearch search(program, {{{0, 4}}}, {});
  CHECK(search[arch].high == 16);
  CHECK_FALSE(search.can_be(above_peak, {1, 1}));
  CHECK(search.can_be(near_peak, {1, 1}));
  CHECK(search.awaited_inputs(near_peak) == std::vector<std::size_t>{0});
  CHECK_FALSE(BoundedSearch(program, {{{0, 4}}}, {beyond_one}).can_be(near_peak, {1, 1}));
}
