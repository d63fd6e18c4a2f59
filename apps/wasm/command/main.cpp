// The command for Node: the shared commands, and a refusal for each that only the native program has.
#include <fmt/format.h>

#include "cli/command_line.hpp"

namespace tickwell::app {

void add_host_commands(CLI::App& app, Call& call) {
    for (const char* name : {"console", "serve", "worlds", "inspect", "replay"}) {
        CLI::App* command = app.add_subcommand(name, "Only in the native program");
        command->allow_extras()->set_help_flag();
        command->callback([&call, name] {
            call = [name](Streams&) -> Status {
                throw Refusal{"usage", fmt::format("`tickwell {}` is only in the native program, and this is the "
                                                   "package for Node",
                                                   name)};
            };
        });
    }
}

}  // namespace tickwell::app

int main(int argc, char** argv) { return tickwell::app::run_program({argv + 1, argv + argc}); }
