#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct ServeOptions : PackOptions {
    std::string scenario{}, address = "127.0.0.1", save{}, record{};
    std::uint16_t port = 7420;
    std::vector<std::string> allowed_hosts{};
    std::optional<std::int64_t> checkpoint{};
    double save_seconds = 30;
    std::size_t sight = 100;
    bool watch = false;
};

/// `tickwell serve`.
Status serve(const ServeOptions& options, Streams& streams);

}  // namespace tickwell::app
