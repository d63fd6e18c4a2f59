#include <CLI/CLI.hpp>
#include <functional>

#include "cli/run.hpp"
#include "commands/command.hpp"

namespace {

using namespace tickwell::app;

/// What the chosen subcommand does.
using Call = std::function<Status(Streams&)>;

void add_bases(CLI::App& command, PackOptions& options) {
    command.add_option("--base", options.bases, "A pack that yours builds on, such as the game's Assets.zip")
        ->type_name("PATH")
        ->allow_extra_args(false);
}

void add_world_options(CLI::App& command, PackOptions& options) {
    add_bases(command, options);
    command.add_option("--pack", options.packs, "A pack to load before the scenario's own")
        ->type_name("PATH")
        ->allow_extra_args(false);
    command.add_option("--threads", options.threads, "Threads for a large world; results do not depend on it")
        ->type_name("N")
        ->check(CLI::Range(1, 1024));
}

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

void add_run(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "run", "Run scenarios, and show what their stats did", run);
    command.add_option("FILE", options.scenarios, "Scenario files")->required()->type_name("");
    add_world_options(command, options);
    command.add_flag("--quiet", options.quiet, "Write only what `print` prints");
    command.add_flag("--json", options.json, "Write the results as JSON");
    command.add_option("--csv", options.csv, "Write the stats over time as CSV")->type_name("FILE");
    command.add_option("--junit", options.junit, "Write the expectations as JUnit XML")->type_name("FILE");
    std::string footer =
        "Examples:\n"
        "  tickwell run mana.tick --pack MyMod\n"
        "  tickwell run tests/*.tick --base Assets.zip --quiet\n\n"
        "A scenario has one command a line:\n";
    for (const Command& each : all_commands()) footer += "  " + std::string{each.usage} + "\n";
    command.footer(footer);
}

Status dispatch(int argc, char** argv, Streams& streams) {
    CLI::App app{"Tickwell checks, simulates and plots the stats, clock and NPC roles of asset packs.", "tickwell"};
    app.set_version_flag("--version", "tickwell " TICKWELL_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Examples:\n"
        "  tickwell run mana.tick --pack MyMod\n\n"
        "Exit status: 0 if all is well, 1 for a failed expectation or check, 2 for what cannot be used.");
    Call call;
    add_run(app, call);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return static_cast<Status>(app.exit(error));
        throw Refusal{"usage", std::string{error.what()} + "; see --help"};
    }
    if (call) return call(streams);
    streams.err.write(app.help());
    return Unusable;
}

}  // namespace

int main(int argc, char** argv) {
    Streams streams{Terminal{stdout}, Terminal{stderr}};
    try {
        const Status status = dispatch(argc, argv, streams);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        std::fputs("error: cannot write to standard output\n", stderr);
    } catch (const Refusal& refusal) {
        streams.err.write(refusal.diagnostic);
    } catch (const std::exception& error) {
        streams.err.write_lines(std::string{"error: "} + error.what());
    }
    return Unusable;
}
