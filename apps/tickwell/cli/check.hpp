#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct CheckOptions : PackOptions {
    bool json = false, strict = false, watch = false;
    std::vector<std::string> allowed{};
};

/// `tickwell check`.
Status check(const CheckOptions& options, Streams& streams);

/// Every code that `check` can report. docs/check.md explains each.
const std::vector<std::string>& finding_codes();

}  // namespace tickwell::app
