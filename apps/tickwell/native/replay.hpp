#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct ReplayOptions : PackOptions {
    std::string file{}, report{}, csv{}, save{};
    std::uint64_t from = 0;
    std::optional<std::uint64_t> to{};
    bool json = false;
};

/// `tickwell replay`.
Status replay(const ReplayOptions& options, Streams& streams);

}  // namespace tickwell::app
