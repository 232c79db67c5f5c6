#include "radiomics/imaging/pieces.hpp"

#include <algorithm>
#include <ranges>

namespace gynrisk::radiomics {
namespace {

/// A stretch within one row. Rows are counted through all slices, with a spare one after each
/// slice so that its last row does not touch the next slice's first.
struct Run {
  int row;
  int begin;
  int end;
};

std::vector<Run> runs_of(const Region& region) {
  const auto [width, height, depth] = region.geometry().size;
  std::vector<Run> runs;
  for (const auto& [slice, first, length] : encode(region)) {
    for (int pixel = int(first), last = int(first + length); pixel < last;) {
      const int begin = pixel % width;
      const int end = std::min(width, begin + last - pixel);
      runs.push_back({int(slice) * (height + 1) + pixel / width, begin, end});
      pixel += end - begin;
    }
  }
  return runs;
}

/// Union-find, in which a set is known by its lowest member.
struct Sets {
  std::vector<std::size_t> parents;

  std::size_t root(std::size_t member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
  }
  void join(std::size_t a, std::size_t b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    parents[high] = low;
  }
};

}  // namespace

std::vector<Piece> pieces(const Region& region) {
  const auto [width, height, depth] = region.geometry().size;
  const std::vector<Run> runs = runs_of(region);
  Sets sets{std::views::iota(0UZ, runs.size()) | std::ranges::to<std::vector>()};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const int back : {1, height, height + 1, height + 2}) {
      const int row = runs[i].row - back;
      auto other =
          std::ranges::lower_bound(runs, std::pair(row, runs[i].begin), {},
                                   [](const Run& run) { return std::pair(run.row, run.end); });
      for (; other != runs.end() && other->row == row && other->begin <= runs[i].end; ++other)
        sets.join(i, std::size_t(other - runs.begin()));
    }
  }

  std::vector<Piece> all;
  std::vector<std::size_t> piece_of(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (sets.root(i) == i) {
      piece_of[i] = all.size();
      all.emplace_back();
    }
    const auto [row, begin, end] = runs[i];
    Piece& piece = all[piece_of[sets.root(i)]];
    piece.stretches.push_back({std::uint32_t(row / (height + 1)),
                               std::uint32_t(row % (height + 1) * width + begin),
                               std::uint32_t(end - begin)});
    piece.voxels += end - begin;
  }
  std::ranges::stable_sort(all, std::greater(), &Piece::voxels);
  return all;
}

}  // namespace gynrisk::radiomics
