#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct DiffOptions : PackOptions {
    std::string older{}, newer{}, report{};
    bool json = false;
};

/// `tickwell diff`.
Status diff(const DiffOptions& options, Streams& streams);

}  // namespace tickwell::app
