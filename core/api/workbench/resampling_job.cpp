#include "api/workbench/resampling_job.hpp"

#include "api/workbench/imputation_job.hpp"
#include "studies/regression/gaps.hpp"

namespace gynrisk::workbench {
namespace {

using regression_study::Gaps;

/// Writes or reads the parts of a job, so that their order is given once.
struct Packer {
  std::string* output;
  std::string_view input;

  template <class T>
  void one(T& value) {
    if (output != nullptr)
      append_bytes<T>(*output, {&value, 1});
    else
      value = take_bytes<T>(input, 1)[0];
  }
  void length(auto& list) {
    auto size = list.size();
    one(size);
    list.resize(size);
  }
  template <class List>
  void many(List& list) {
    length(list);
    if (output != nullptr) return append_bytes<typename List::value_type>(*output, list);
    const auto values = take_bytes<typename List::value_type>(input, list.size());
    list.assign(values.begin(), values.end());
  }

  void all(ResamplingJob& job, Gaps& gaps) {
    auto& [recipe, sample, start] = job;
    many(recipe);
    many(start);
    length(sample.variables);
    for (auto& variable : sample.variables) {
      one(variable.kind);
      one(variable.role);
      one(variable.shape);
      length(variable.levels);
      for (auto* const list :
           {&variable.cuts, &variable.knots, &variable.values, &variable.second_reader})
        many(*list);
    }
    many(sample.interactions);
    many(sample.outcomes);
    many(sample.centres);
    many(sample.rows);
    many(sample.classes);
    length(sample.class_names);
    one(sample.non_event_classes);

    one(gaps.tables);
    many(gaps.draws);
    length(gaps.links);
    for (auto& link : gaps.links) {
      one(link.variable);
      one(link.column);
      one(link.factor);
      many(link.level_values);
    }
  }
};

}  // namespace

void pack_resampling(ResamplingJob job, std::string& bytes) {
  auto gaps = job.sample.gaps ? *job.sample.gaps : Gaps();
  Packer{&bytes}.all(job, gaps);
  if (gaps.tables > 0) pack_imputation(gaps.problem, bytes);
}

ResamplingJob unpack_resampling(std::string_view bytes, const scoring::Library& library) {
  ResamplingJob job;
  Gaps gaps;
  Packer packer{nullptr, bytes};
  packer.all(job, gaps);
  if (gaps.tables == 0) return job;
  gaps.problem = unpack_imputation(packer.input, library);
  gaps.rules = std::make_shared<const imputation::FindingRules>(gaps.problem.placements,
                                                                gaps.problem.columns.size());
  job.sample.gaps = std::make_shared<const Gaps>(std::move(gaps));
  return job;
}

}  // namespace gynrisk::workbench
