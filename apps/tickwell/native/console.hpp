#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct ConsoleOptions : PackOptions {
    std::string scenario{};
};

/// `tickwell console`.
Status console(const ConsoleOptions& options, Streams& streams);

}  // namespace tickwell::app
