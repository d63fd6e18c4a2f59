#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct InspectOptions {
    std::string file{}, world{};
    std::optional<std::string> database{};
    std::optional<std::int64_t> checkpoint{};
    bool json = false;
};

/// `tickwell inspect`.
Status inspect(const InspectOptions& options, Streams& streams);

}  // namespace tickwell::app
