#include <limits>

#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// A refusal about a file also says which line asked for it.
template <class Work>
void on_file(const Word& file, const Work& work) try {
    work();
} catch (const Refusal& refusal) {
    file.refuse(refusal.diagnostic.code, file.text + ": " + refusal.diagnostic.message);
}

Action save_command(Session& session, Arguments& arguments) {
    return [&session, file = arguments.next("FILE")] {
        on_file(file, [&] {
            if (!session.host.save(file.text, session.world().snapshot()))
                session.warn(file, "skipped",
                             "this line is skipped, since the server keeps its own world in that file");
        });
    };
}

Action load_command(Session& session, Arguments& arguments) {
    const std::optional<Word> number_word = arguments.option("--checkpoint");
    std::optional<std::int64_t> number;
    if (number_word) number = count_in(*number_word, 1, std::numeric_limits<std::int64_t>::max());
    return [&session, number, file = arguments.next("FILE")] {
        // A scenario's `every` gets here, since it was read before the world was served.
        if (session.remote && session.send_away)
            file.refuse("usage",
                        "a world of a network cannot `load`, which would lose some travellers and double others");
        on_file(file, [&] { session.load(file.text, number); });
    };
}

Action reload_command(Session& session, Arguments& /*arguments*/) {
    return [&session] { session.reload(session.setup.load()); };
}

}  // namespace

Commands save_commands() {
    return {
        {"save FILE", "adds a checkpoint to a save file", save_command, Command::Kind::File},
        {"load FILE [--checkpoint N]", "restores the world, and its names", load_command, Command::Kind::File},
        {"reload", "reads the packs again, and keeps the world", reload_command},
    };
}

}  // namespace tickwell::workbench
