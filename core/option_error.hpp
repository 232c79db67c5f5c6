#pragma once

#include <string>
#include <utility>

#include "error.hpp"

namespace gynrisk {

/// A refusal of one option. The page puts the option's label before the rule, and the command line
/// its flag.
class OptionError : public Error {
 public:
  /// `option` is its keys in a recipe, as in `develop.folds`. `rule` continues a sentence that
  /// starts with its name, as in "must be 0, or 2 or more". `form_rule` is the same in the unit of
  /// the option's form field, if that differs.
  OptionError(std::string option, std::string rule, std::string form_rule = {})
      : Error("invalid_recipe", option + " " + rule + "."),
        option_(std::move(option)),
        rule_(std::move(rule)),
        form_rule_(std::move(form_rule)) {}

  [[nodiscard]] const std::string& option() const noexcept { return option_; }
  [[nodiscard]] const std::string& rule() const noexcept { return rule_; }
  [[nodiscard]] const std::string& form_rule() const noexcept {
    return form_rule_.empty() ? rule_ : form_rule_;
  }

 private:
  std::string option_;
  std::string rule_;
  std::string form_rule_;
};

}  // namespace gynrisk
