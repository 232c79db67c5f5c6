#pragma once

#include <optional>

#include "stats/contingency_table.hpp"

namespace gynrisk::stats {

/// The two-sided p value of Fisher's exact test, as R's fisher.test: the total probability of the
/// tables with these margins that are no more probable than this one, where a table has probability
///   prod(row total!) prod(column total!) / (n! prod(cell!)).
/// Empty rows and columns are ignored; the result is empty unless two of each remain.
///
/// Every table is visited. Throws Error `table_too_large`, before any long work, when there are
/// over 100 cells or 2 million patients, or may be over 20 million tables. With even margins, that
/// allows 2 x 3 with 15,000 patients, 2 x 5 with 350 and 3 x 3 with 270.
std::optional<double> fisher_exact(const ContingencyTable& table);

}  // namespace gynrisk::stats
