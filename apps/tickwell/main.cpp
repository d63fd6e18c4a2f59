// The native program, and the commands that only it has.
#include <csignal>
#include <regex>

#include "cli/command_line.hpp"
#include "native/console.hpp"
#include "native/inspect.hpp"
#include "native/replay.hpp"
#include "native/serve.hpp"
#include "native/worlds.hpp"

namespace tickwell::app {
namespace {

constexpr const char* database_help = "A PostgreSQL address, such as postgresql://USER@HOST/NAME";

CLI::Validator matching(const char* pattern, const char* wanted) {
    return {[=](const std::string& text) { return std::regex_match(text, std::regex{pattern}) ? "" : wanted; }, ""};
}

/// Returns --db.
CLI::Option* add_world_in_database(CLI::App& command, std::optional<std::string>& database, std::string& world) {
    // CLI11 takes an empty text for no value, and here it is one.
    CLI::Option* address = command
                               .add_option_function<std::string>(
                                   "--db", [&database](const std::string& url) { database = url; }, database_help)
                               ->type_name("URL");
    CLI::Option* name = command.add_option("--world", world, "The world's name in that database")->type_name("NAME");
    name->check(matching("[A-Za-z0-9_-]{1,40}", "a name has 1 to 40 letters, digits, `_` and `-`"))->needs(address);
    return address->needs(name);
}

void add_console(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "console", "Type commands at a world", console);
    command.add_option("SCENARIO", options.scenario, "A scenario to run first")->type_name("");
    add_world_options(command, options);
    command.footer("Example:\n  tickwell console --pack MyMod");
}

void add_inspect(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "inspect", "Show what a save file or a world's checkpoint holds", inspect);
    CLI::Option* file =
        command.add_option("FILE", options.file, "A file that `save` or `serve --save` wrote")->type_name("");
    add_world_in_database(command, options.database, options.world)->excludes(file);
    command.add_option("--checkpoint", options.checkpoint, "An older checkpoint's number")
        ->type_name("N")
        ->transform(decimal());
    command.add_flag("--json", options.json, "Write it as JSON");
}

void add_worlds(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "worlds", "List the worlds of a network", worlds);
    command.add_option("--db", options.database, database_help)->type_name("URL")->required();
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
    command.add_option("--save", options.save, "Restore from this file and save to it; with --db, only import it")
        ->type_name("FILE");
    CLI::Option* database = add_world_in_database(command, options.database, options.world);
    command.add_option("--advertise", options.advertise, "Where players' browsers reach this node")
        ->type_name("URL")
        ->check(matching(R"(https?://[^\s#]{1,200})", "it is an address that starts with http:// or https://"))
        ->needs(database);
    command.add_option("--save-every", options.save_seconds, "The time between checkpoints")
        ->type_name("SECONDS")
        ->capture_default_str()
        ->check(CLI::Range(0.1, 86400.0));
    command.add_option("--checkpoint", options.checkpoint, "Restore an older checkpoint")
        ->type_name("N")
        ->transform(decimal());
    command.parse_complete_callback([&command = command] {
        for (const char* name : {"--save-every", "--checkpoint"})
            if (command.count(name) > 0 && command.count("--save") + command.count("--db") == 0)
                throw CLI::RequiresError{name, "--save or --db"};
    });
    command.add_option("--record", options.record, "Record the world to this new file, for `tickwell replay`")
        ->type_name("FILE")
        ->excludes(database);
    command.add_option("--sight", options.sight, "How many entities a client sees")
        ->type_name("N")
        ->transform(decimal())
        ->capture_default_str()
        ->check(CLI::Range(1, 1000));
    command.add_flag("--watch", options.watch, "Reload the packs whenever a file is saved");
    command.footer(
        "Examples:\n  tickwell serve farm.tick --save farm.save --watch\n"
        "  tickwell serve hub.tick --db postgresql://localhost/game --world hub");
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
    for (const auto add : {add_console, add_serve, add_worlds, add_inspect, add_replay}) add(app, call);
}

}  // namespace tickwell::app

int main(int argc, char** argv) {
    // A file that grows past a limit is then an error of its write, which leaves the old one and says why.
    std::signal(SIGXFSZ, SIG_IGN);
    return tickwell::app::run_program({argv + 1, argv + argc});
}
