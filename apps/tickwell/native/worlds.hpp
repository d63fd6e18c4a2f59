#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct WorldsOptions {
    std::string database{};
    bool json = false;
};

/// `tickwell worlds`.
Status worlds(const WorldsOptions& options, Streams& streams);

}  // namespace tickwell::app
