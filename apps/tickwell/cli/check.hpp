#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct CheckOptions : PackOptions {
    bool json = false, strict = false, watch = false, fix = false, dry_run = false, update_baseline = false;
    std::vector<std::string> allowed{}, names{};
    std::string game{}, sarif{}, baseline{}, life{};
    bool standalone = false;
};

struct NamesOptions {
    std::string pack{}, output{};
};

/// `tickwell check`.
Status check(const CheckOptions& options, Streams& streams);
/// `tickwell names`.
Status write_names(const NamesOptions& options, Streams& streams);

}  // namespace tickwell::app
