#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct CheckOptions : PackOptions {
    bool json = false, strict = false, watch = false;
    std::vector<std::string> allowed{};
};

/// `tickwell check`.
Status check(const CheckOptions& options, Streams& streams);

}  // namespace tickwell::app
