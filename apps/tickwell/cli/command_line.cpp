#include "cli/command_line.hpp"

#include "cli/check.hpp"
#include "cli/diff.hpp"
#include "cli/duel.hpp"
#include "cli/pack_report.hpp"
#include "cli/run.hpp"
#include "cli/scaffold.hpp"
#include "commands/command.hpp"

namespace tickwell::app {
namespace {

/// CLI11 reads an argument in square brackets as a list, and cannot be told not to. So one that ends in a bracket gets
/// a NUL after it, which no argument has of its own, and every option takes that off again.
void parse_as_written(CLI::App& app, std::span<char*> arguments) {
    for (CLI::App* command : app.get_subcommands({}))
        for (CLI::Option* option : command->get_options())
            option->transform([](const std::string& text) { return text.substr(0, text.find('\0')); });
    std::vector<std::string> last_first{arguments.rbegin(), arguments.rend()};
    for (std::string& argument : last_first)
        if (argument.ends_with(']')) argument += '\0';
    app.parse(last_first);
}

void add_threads(CLI::App& command, PackOptions& options) {
    command
        .add_option("--threads", options.threads, "Threads for a large world or many runs; results do not depend on it")
        ->type_name("N")
        ->transform(decimal())
        ->check(CLI::Range(1, 1024));
}

/// `others` are the options that only a single run has.
void add_study_options(CLI::App& command, Study::Plan& plan, std::initializer_list<const char*> others) {
    const std::array added{
        command.add_option("--runs", plan.runs, "Run with this many seeds, on all cores, and sum the answers up")
            ->type_name("N")
            ->transform(decimal())
            ->check(CLI::Range(std::uint64_t{1}, Study::most_runs)),
        command.add_option("--first-seed", plan.first_seed, "The first of those seeds")
            ->type_name("S")
            ->transform(decimal())
            ->check(CLI::NonNegativeNumber.description("")),
        command.add_option("--vary", plan.sweeps, "Sweep a number of an asset, as in Focus/Max=50,100 or =1..5:0.5")
            ->type_name("ID/POINTER=VALUES")
            ->allow_extra_args(false)};
    for (CLI::Option* option : added)
        for (const char* other : others) option->excludes(other);
}

void add_run(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "run", "Run scenarios, and show what their stats did", run);
    command.add_option("FILE", options.scenarios, "Scenario files")->required()->type_name("");
    add_world_options(command, options);
    command.add_flag("--quiet", options.quiet, "Write only what `print` prints");
    command.add_flag("--json", options.json, "Write the results as JSON");
    command.add_flag("--watch", options.watch, "Run again whenever a file is saved");
    command.add_flag("--strict", options.strict, "Fail if the results rest on anything that was assumed");
    command.add_flag("--profile", options.profile, "Show the time spent in each system");
    command.add_option("--report", options.report, "Write charts, as one HTML file")->type_name("FILE");
    command.add_option("--vs", options.versus, "Compare with another version of the pack")->type_name("PACK");
    command.add_option("--csv", options.csv, "Write the stats over time, or a row for each run, as CSV")
        ->type_name("FILE");
    command.add_option("--junit", options.junit, "Write the expectations as JUnit XML")->type_name("FILE");
    add_study_options(command, options.plan, {"--watch", "--profile", "--vs", "--junit"});
    std::string footer =
        "Examples:\n"
        "  tickwell run mana.tick --pack MyMod\n"
        "  tickwell run mana.tick --report mana.html --vs MyMod-1.2.zip\n"
        "  tickwell run fight.tick --runs 1000 --vary Troll/MaxHealth=100..300:50\n"
        "  tickwell run tests/*.tick --base Assets.zip --quiet\n\n"
        "A scenario has one command a line:\n";
    for (const Command& each : all_commands()) footer += "  " + std::string{each.usage} + "\n";
    command.footer(footer);
}

void add_check(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "check", "Find what the game would refuse or ignore", check);
    command.add_option("PACK", options.packs, "Folders, .zip or .jar files, in order of loading")
        ->required()
        ->type_name("");
    add_bases(command, options);
    command.add_flag("--json", options.json, "Write the findings as JSON");
    command.add_flag("--strict", options.strict, "Fail on warnings too");
    command.add_option("--allow", options.allowed, "Leave out the findings with this code")
        ->type_name("CODE")
        ->allow_extra_args(false);
    CLI::Option* watch = command.add_flag("--watch", options.watch, "Check again whenever a file is saved");
    command.add_option("--game", options.game, "The game's version, such as 0.5; by default the manifest's")
        ->type_name("VERSION");
    command.add_option("--names", options.names, "A file from `tickwell names`, in the place of a base")
        ->type_name("FILE")
        ->allow_extra_args(false);
    CLI::Option* standalone =
        command.add_flag("--standalone", options.standalone, "The packs are a game of your own, with no built-in pack")
            ->excludes("--game")
            ->excludes("--names");
    command.add_option("--life", options.life, "The stat that means life in that game")
        ->type_name("STAT")
        ->needs(standalone);
    command.add_option("--sarif", options.sarif, "Also write the findings as SARIF")->type_name("FILE");
    CLI::Option* baseline =
        command
            .add_option("--baseline", options.baseline,
                        "Leave out the findings in this file; if there is none, write today's to it")
            ->type_name("FILE");
    command.add_flag("--update-baseline", options.update_baseline, "Write today's findings to it in any case")
        ->needs(baseline);
    CLI::Option* fix = command.add_flag("--fix", options.fix, "Apply the fixes that are certain")
                           ->excludes(watch)
                           ->excludes(standalone);
    command.add_flag("--dry-run", options.dry_run, "Only say what --fix would change")->needs(fix);
    command.footer(
        "Examples:\n  tickwell check MyMod --watch\n  tickwell check MyMod --base Assets.zip --strict --allow "
        "stand-in");
}

void add_names(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "names", "List a base's ids and files, for `check --names`", write_names);
    command.add_option("PACK", options.pack, "A folder, .zip or .jar file")->required()->type_name("");
    command.add_option("-o,--output", options.output, "The file to write")->required()->type_name("FILE");
    command.footer("Example:\n  tickwell names Assets.zip -o game.names");
}

void add_report(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "report", "Show what a pack's stats, items, effects and roles do", report);
    command.add_option("PACK", options.packs, "Folders, .zip or .jar files, in order of loading")
        ->required()
        ->type_name("");
    add_bases(command, options);
    command.add_option("-o,--report", options.output, "The HTML file to write")
        ->type_name("FILE")
        ->capture_default_str();
    command.footer("Example:\n  tickwell report MyMod -o mymod.html");
}

void add_duel(CLI::App& app, Call& call) {
    const auto [command, options] = add_command(app, call, "duel", "Show what a weapon takes to kill a foe", duel);
    DuelTerms& terms = options.terms;
    command.add_option("PACK", options.packs, "Folders, .zip or .jar files, in order of loading")
        ->required()
        ->type_name("");
    command.add_option("--weapon", terms.weapon, "What the hero holds")->required()->type_name("ITEM");
    command.add_option("--against", terms.against, "The foe's role, or `player`")->required()->type_name("ROLE");
    command.add_option("--armor", terms.armor, "What the hero wears")->type_name("ITEM")->delimiter(',');
    command.add_option("--their-armor", terms.their_armor, "What the foe wears")->type_name("ITEM")->delimiter(',');
    command.add_option("--with", terms.button, "primary, secondary, ability1 to ability3, or use")
        ->type_name("BUTTON")
        ->capture_default_str();
    command.add_option("--hold", terms.hold, "How long each press is held, such as 1.5s")->type_name("DURATION");
    command.add_option("--within", terms.within, "When to give up")->type_name("DURATION")->capture_default_str();
    command.add_option("--seed", terms.seed, "Roll the damage; otherwise it is the middle of its range")
        ->type_name("N")
        ->transform(decimal());
    add_bases(command, options);
    CLI::Option* json = command.add_flag("--json", options.json, "Write the result as JSON");
    CLI::Option* report =
        command.add_option("--report", options.report, "Write charts, as one HTML file")->type_name("FILE");
    command.add_flag("--scenario", options.scenario, "Only print the scenario that does the same")
        ->excludes(json)
        ->excludes(report);
    add_study_options(command, options.plan, {"--scenario"});
    command.get_option("--first-seed")->excludes("--seed");
    command.add_option("--csv", options.csv, "With --runs or --vary, write a row for each run")->type_name("FILE");
    add_threads(command, options);
    command.footer(
        "Examples:\n  tickwell duel MyMod --weapon Frost_Blade --against Trork_Warrior --base Assets.zip\n"
        "  tickwell duel MyMod --weapon Frost_Blade --against player --their-armor Iron_Helm Iron_Chest");
}

void add_diff(CLI::App& app, Call& call) {
    const auto [command, options] =
        add_command(app, call, "diff", "Show what changed between two versions of a pack, and what that does", diff);
    command.add_option("OLD", options.older, "A folder, .zip or .jar file")->required()->type_name("");
    command.add_option("NEW", options.newer, "Likewise")->required()->type_name("");
    add_bases(command, options);
    command.add_flag("--json", options.json, "Write the changes as JSON");
    command.add_option("--report", options.report, "Write them as one HTML file")->type_name("FILE");
    command.footer("Example:\n  tickwell diff MyMod-1.2.zip MyMod --base Assets.zip");
}

void add_scaffolding(CLI::App& app, Call& call) {
    const auto [starter, pack] =
        add_command(app, call, "new", "Make a pack with a stat, a weapon, a role and a scenario", new_pack);
    starter.add_option("FOLDER", pack.folder, "A new or empty folder")->required()->type_name("");
    const auto [schemas, workspace] =
        add_command(app, call, "schema", "Write JSON Schemas, and show the editor setting for them", write_schemas);
    schemas.add_option("FOLDER", workspace.folder, "The folder that the editor opens; the present one by default")
        ->type_name("");
}

Status dispatch(std::span<char*> arguments, Streams& streams) {
    CLI::App app{"Tickwell checks, simulates and plots the stats, clock and NPC roles of asset packs.", "tickwell"};
    app.set_version_flag("--version", "tickwell " TICKWELL_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Examples:\n"
        "  tickwell new MyMod\n"
        "  tickwell check MyMod\n"
        "  tickwell run MyMod/courage.tick --report courage.html\n\n"
        "Exit status: 0 if all is well, 1 for a failed expectation or check, 2 for what cannot be used.");
    Call call;
    for (const auto add :
         {add_scaffolding, add_check, add_names, add_run, add_duel, add_report, add_diff, add_host_commands})
        add(app, call);
    try {
        parse_as_written(app, arguments);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return static_cast<Status>(app.exit(error));
        throw Refusal{"usage", std::string{error.what()} + "; see --help"};
    }
    if (call) return call(streams);
    streams.err.write(app.help());
    return Unusable;
}

}  // namespace

CLI::Validator decimal() {
    const auto drop_leading_zeros = [](std::string& text) {
        while (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') text.erase(0, 1);
        return std::string{};
    };
    return {drop_leading_zeros, ""};
}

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
    command.add_option("--edition", options.edition, "2 has buttons, cooldowns and resistances; 1 is the default")
        ->type_name("N")
        ->check(CLI::Range(1, 2));
    add_threads(command, options);
}

Status run_program(std::span<char*> arguments) {
    Streams streams{Terminal{stdout}, Terminal{stderr}};
    try {
        const Status status = dispatch(arguments, streams);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        std::fputs("error: cannot write to standard output\n", stderr);
    } catch (const Refusal& refusal) {
        streams.err.write(refusal.diagnostic);
    } catch (const std::bad_alloc&) {
        std::fputs("error: there is not enough memory for this [out-of-memory]\n", stderr);
    } catch (const std::exception& error) {
        streams.err.write_lines(std::string{"error: "} + error.what());
    }
    return Unusable;
}

}  // namespace tickwell::app
