// The program's commands and flags. The native program and the one for Node share this one definition.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "cli/options.hpp"

namespace tickwell::app {

/// What the chosen subcommand does.
using Call = std::function<Status(Streams&)>;

/// Adds the subcommands that need a database, a socket or a line editor. Each host defines it.
void add_host_commands(CLI::App& app, Call& call);

/// Adds a subcommand that runs `act` with the options that are returned, once they are filled in.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Call& call, const char* name, const char* help,
                                           Status (*act)(const Options&, Streams&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, help);
    command->callback(
        [&call, options, act] { call = [options, act](Streams& streams) { return act(*options, streams); }; });
    return {*command, *options};
}

/// CLI11 reads a number with a leading zero as octal, unless its option has this transform.
CLI::Validator decimal();

void add_bases(CLI::App& command, PackOptions& options);
void add_world_options(CLI::App& command, PackOptions& options);

/// The whole program, but for its `main`.
Status run_program(std::span<char*> arguments);

}  // namespace tickwell::app
