#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct ServeOptions : PackOptions {
    std::string scenario{}, address = "127.0.0.1", save{}, record{};
    /// It may be empty, which leaves all of it to libpq's variables.
    std::optional<std::string> database{};
    std::string world{}, advertise{};
    std::uint16_t port = 7420;
    std::vector<std::string> allowed_hosts{};
    std::optional<std::int64_t> checkpoint{};
    double save_seconds = 30;
    std::size_t sight = 100;
    bool watch = false;
};

/// `tickwell serve`.
Status serve(const ServeOptions& options, Streams& streams);

/// Its two ways: a world by itself, with or without a save file, and as a node of a network.
void serve_alone(const ServeOptions& options, Streams& streams);
void serve_as_node(const ServeOptions& options, Streams& streams);

}  // namespace tickwell::app
