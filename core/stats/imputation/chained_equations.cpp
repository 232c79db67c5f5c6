#include "stats/imputation/chained_equations.hpp"

#include <algorithm>
#include <cmath>

#include "stats/imputation/layout.hpp"
#include "stats/imputation/nearest_donors.hpp"
#include "stats/imputation/posterior_draws.hpp"

namespace gynrisk::stats {
namespace {

/// X b for some columns of X. Every row is summed in the same order, so equal rows tie exactly.
void predict(const Matrix& x, std::span<const Index> columns, const Vector& b, Vector& into) {
  into.setZero(x.rows());
  const auto term = [&](Index j) { return b[j] * x.col(columns[j]); };
  Index j = 0;
  for (; j + 4 <= b.size(); j += 4) into += term(j) + term(j + 1) + term(j + 2) + term(j + 3);
  for (; j < b.size(); ++j) into += term(j);
}

void gather(const Matrix& x, std::span<const std::uint32_t> rows, Matrix& into) {
  into.resize(std::ssize(rows), x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    const double* const from = x.col(j).data();
    std::ranges::transform(rows, into.col(j).data(), [&](auto row) { return from[row]; });
  }
}

/// Adds a multiple of X'X to a lower triangle.
void add_cross_products(const Matrix& x, double sign, Matrix& to) {
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = j; i < x.cols(); ++i) to(i, j) += sign * x.col(i).dot(x.col(j));
  }
}

/// One imputation, as it goes from column to column.
///
/// It keeps X'X of all rows up to date. That of a column's donors is then X'X less the share of the
/// other rows, which are usually few, and no regression has to pass over the whole table.
class Chain {
 public:
  using Layout = ChainedEquations::Layout;

  Chain(const Layout& layout, Random random)
      : layout_(&layout), random_(random), x_(layout.x), modes_(layout.columns.size()) {
    for (std::size_t at = 0; at < layout.columns.size(); ++at) {
      const auto& column = layout.columns[at];
      const auto& observed = layout.given[at].values;
      values_.push_back(column.gap_count > 0 ? observed : std::vector<double>());
      for (std::size_t gap = 0; gap < column.gap_count; ++gap) {
        const auto donor = column.donors[random_.below(std::uint32_t(column.donors.size()))];
        column.write(x_, column.others[gap], observed[donor]);
      }
    }
    products_ = Matrix::Zero(x_.cols(), x_.cols());
    add_cross_products(x_, 1, products_);
  }

  void visit(std::size_t at) {
    const auto& column = layout_->columns[at];
    gather(x_, column.others, others_);
    of_donors_ = products_;
    add_cross_products(others_, -1, of_donors_);
    if (column.categories.size() > 2) {
      draw_categories(at);
    } else {
      match(at);
    }
    for (Index j = column.first; j < column.first + column.width; ++j) {
      for (std::size_t gap = 0; gap < column.gap_count; ++gap)
        others_(Index(gap), j) = x_(column.others[gap], j);
    }
    for (Index j = column.first; j < column.first + column.width; ++j) {
      for (Index i = 0; i < x_.cols(); ++i) {
        const auto [low, high] = std::minmax(i, j);
        products_(high, low) = of_donors_(high, low) + others_.col(i).dot(others_.col(j));
      }
    }
  }

  [[nodiscard]] double value(std::size_t column, std::uint32_t row) const {
    return (values_[column].empty() ? layout_->given[column].values : values_[column])[row];
  }

 private:
  /// Gives each gap of a column the value of `draw(gap, row)`, unless the rules settle it.
  void fill(std::size_t at, auto draw) {
    const auto& column = layout_->columns[at];
    for (std::size_t gap = 0; gap < column.gap_count; ++gap) {
      const auto row = column.others[gap];
      std::optional<double> settled;
      if (column.is_bound) {
        cells_.resize(values_.size());
        for (std::size_t other = 0; other < cells_.size(); ++other)
          cells_[other] = other < at ? value(other, row) : layout_->given[other].values[row];
        settled = layout_->rules->settled(at, cells_);
      }
      values_[at][row] = settled ? NAN : draw(Index(gap), row);
      column.write(x_, row, settled.value_or(values_[at][row]));
    }
  }

  /// Which gifts the row in `cells_` may take. Of many, only those of the nearest donors are asked
  /// about at first; if the row may take all of those, the others do not matter.
  std::vector<std::uint8_t> admitted_gifts(std::size_t at, double fitted, double whole) {
    const auto& column = layout_->columns[at];
    const auto ask = [&](std::vector<double> gifts) {
      for (double& gift : gifts) gift *= whole;
      return layout_->rules->admitted(at, cells_, gifts);
    };
    if (column.gifts.size() <= 32) return ask(column.gifts);
    std::vector<double> nearest;
    const auto note = [&](std::uint32_t donor) {
      nearest.push_back(column.gifts[column.gift_of_donor[donor]]);
      return true;
    };
    nearest_.find(fitted, ChainedEquations::donors - 1, note, random_);
    // A tie makes one more call, and then donors beyond these could be drawn.
    if (nearest.size() == ChainedEquations::donors && !std::ranges::contains(ask(nearest), 0))
      return {};
    return ask(column.gifts);
  }

  void match(std::size_t at) {
    const auto& column = layout_->columns[at];
    const auto share_of = layout_->given[at].share_of;
    const auto draw = draw_linear(of_donors_, column.predictors, column.target, random_);
    predict(x_, draw.predictors, draw.fitted, fitted_);
    nearest_.assign({fitted_.data(), std::size_t(fitted_.size())}, column.donors);
    predict(others_, draw.predictors, draw.drawn, fitted_gaps_);
    fill(at, [&](Index gap, std::uint32_t row) -> double {
      const double whole = share_of ? value(*share_of, row) : 1;
      std::vector<std::uint8_t> admitted;
      if (column.is_bound) admitted = admitted_gifts(at, fitted_gaps_[gap], whole);
      if (!admitted.empty() && !std::ranges::contains(admitted, 1)) return NAN;
      const auto allowed = [&](std::uint32_t donor) {
        return admitted.empty() || admitted[column.gift_of_donor[donor]] != 0;
      };
      const auto rank = random_.below(ChainedEquations::donors);
      const auto donor = nearest_.find(fitted_gaps_[gap], rank, allowed, random_);
      return whole * column.gifts[column.gift_of_donor[*donor]];
    });
  }

  void draw_categories(std::size_t at) {
    const auto& column = layout_->columns[at];
    Matrix donors;
    gather(x_, column.donors, donors);
    const Matrix x = donors(Eigen::indexing::all, column.predictors);
    const Index equations = std::ssize(column.gifts) - 1;
    if (modes_[at].size() == 0) modes_[at] = Matrix::Zero(x.cols(), equations);
    Matrix odds = Matrix::Ones(others_.rows(), equations + 1);
    if (equations > 0) {
      const Matrix beta = draw_multinomial(x, column.gift_of_donor, modes_[at], random_);
      for (Index k = 0; k < equations; ++k) {
        predict(others_, column.predictors, beta.col(k), fitted_gaps_);
        odds.col(k + 1) = fitted_gaps_.array().min(500).exp();
      }
    }
    fill(at, [&](Index gap, std::uint32_t /*row*/) -> double {
      auto chances = odds.row(gap);
      if (column.is_bound) {
        const auto admitted = layout_->rules->admitted(at, cells_, column.gifts);
        for (Index k = 0; k <= equations; ++k) chances[k] *= admitted[k];
      }
      double left = random_.uniform() * chances.sum();
      for (Index k = 0; k <= equations; ++k) {
        left -= chances[k];
        if (left < 0) return column.gifts[k];
      }
      return NAN;
    });
  }

  const Layout* layout_;
  Random random_;
  Matrix x_;
  Matrix products_;
  /// Each incomplete column with its latest draws.
  std::vector<std::vector<double>> values_;
  std::vector<Matrix> modes_;

  // Working space for one visit.
  Matrix others_;
  Matrix of_donors_;
  Vector fitted_;
  Vector fitted_gaps_;
  NearestDonors nearest_;
  std::vector<double> cells_;
};

}  // namespace

ChainedEquations::ChainedEquations(std::vector<ImputedColumn> columns, const ImputationRules* rules)
    : layout_(std::make_shared<const Layout>(std::move(columns), rules)) {}

const std::vector<ImputedColumn>& ChainedEquations::columns() const { return layout_->given; }

std::span<const std::uint32_t> ChainedEquations::gaps(std::size_t column) const {
  return std::span(layout_->columns[column].others).first(layout_->columns[column].gap_count);
}

std::size_t ChainedEquations::gap_count() const {
  std::size_t count = 0;
  for (const auto& column : layout_->columns) count += column.gap_count;
  return count;
}

std::vector<double> ChainedEquations::draw(Random random) const {
  std::vector<std::size_t> incomplete;
  for (std::size_t column = 0; column < columns().size(); ++column) {
    if (!gaps(column).empty()) incomplete.push_back(column);
  }
  Chain chain(*layout_, random);
  // A lone incomplete column depends on nothing that a further cycle would change.
  for (int cycle = incomplete.size() == 1 ? cycles - 1 : 0; cycle < cycles; ++cycle) {
    for (const auto column : incomplete) chain.visit(column);
  }
  std::vector<double> drawn;
  drawn.reserve(gap_count());
  for (const auto column : incomplete) {
    for (const auto row : gaps(column)) drawn.push_back(chain.value(column, row));
  }
  return drawn;
}

}  // namespace gynrisk::stats
