// The native program, and the commands that only it has.
#include <csignal>

#include "cli/command_line.hpp"
#include "native/console.hpp"
#include "native/inspect.hpp"
#include "native/replay.hpp"
#include "native/serve.hpp"

namespace tickwell::app {
namespace {

void add_console(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "console", "Type commands at a world", console);
    command.add_option("SCENARIO", options.scenario, "A scenario to run first")->type_name("");
    add_world_options(command, options);
    command.footer("Example:\n  tickwell console --pack MyMod");
}

void add_inspect(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "inspect", "Show what a save file holds", inspect);
    command.add_option("FILE", options.file, "A file that `save` or `serve --save` wrote")->required()->type_name("");
    command.add_option("--checkpoint", options.checkpoint, "An older checkpoint's number")
        ->type_name("N")
        ->transform(decimal());
    command.add_flag("--json", options.json, "Write it as JSON");
}

void add_serve(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "serve", "Run a world in real time, with a page to watch it on", serve);
    command.add_option("SCENARIO", options.scenario, "Sets the world up; its `every` commands keep running")
        ->type_name("");
    add_world_options(command, options);
    command.add_option("--port", options.port, "0 picks a free one")
        ->type_name("N")
        ->transform(decimal())
        ->capture_default_str();
    command.add_option("--listen", options.address, "The address to listen on")->type_name("IP")->capture_default_str();
    command.add_option("--allow-host", options.allowed_hosts, "A name by which the server is reached")
        ->type_name("NAME")
        ->allow_extra_args(false);
    CLI::Option* save =
        command.add_option("--save", options.save, "Restore from this file, and save to it")->type_name("FILE");
    command.add_option("--save-every", options.save_seconds, "The time between checkpoints")
        ->type_name("SECONDS")
        ->capture_default_str()
        ->check(CLI::Range(0.1, 86400.0))
        ->needs(save);
    command.add_option("--checkpoint", options.checkpoint, "Restore an older checkpoint")
        ->type_name("N")
        ->transform(decimal())
        ->needs(save);
    command.add_option("--record", options.record, "Record the world to this new file, for `tickwell replay`")
        ->type_name("FILE");
    command.add_option("--sight", options.sight, "How many entities a client sees")
        ->type_name("N")
        ->transform(decimal())
        ->capture_default_str()
        ->check(CLI::Range(1, 1000));
    command.add_flag("--watch", options.watch, "Reload the packs whenever a file is saved");
    command.footer("Example:\n  tickwell serve farm.tick --save farm.save --watch");
}

void add_replay(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "replay", "Play a recorded world again, check it and chart it", replay);
    command.add_option("FILE", options.file, "A file that `serve --record` or a host wrote")->required()->type_name("");
    command.add_option("--from", options.from, "Start after this many ticks")
        ->type_name("N")
        ->transform(decimal())
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_option("--to", options.to, "Stop after this many")
        ->type_name("N")
        ->transform(decimal())
        ->check(CLI::NonNegativeNumber.description(""));
    CLI::Option* packs =
        command.add_option("--pack", options.packs, "Play it on these packs, and not the recorded ones")
            ->type_name("PATH")
            ->allow_extra_args(false);
    add_bases(command, options);
    command.get_option("--base")->needs(packs);
    command.add_flag("--json", options.json, "Write the result as JSON");
    command.add_option("--report", options.report, "Write charts, as one HTML file")->type_name("FILE");
    command.add_option("--csv", options.csv, "Write a row for each change")->type_name("FILE");
    command.add_option("--save", options.save, "Add the world as it then is to this save file")->type_name("FILE");
    command.footer(
        "Examples:\n  tickwell replay farm.rec --report farm.html\n  tickwell replay farm.rec --to 900 --save "
        "then.save\n"
        "  tickwell replay farm.rec --pack MyMod");
}

}  // namespace

void add_host_commands(CLI::App& app, Call& call) {
    for (const auto add : {add_console, add_serve, add_inspect, add_replay}) add(app, call);
}

}  // namespace tickwell::app

int main(int argc, char** argv) {
    // A file that grows past a limit is then an error of its write, which leaves the old one and says why.
    std::signal(SIGXFSZ, SIG_IGN);
    return tickwell::app::run_program({argv + 1, argv + argc});
}
