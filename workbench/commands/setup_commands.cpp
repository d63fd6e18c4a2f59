#include <algorithm>
#include <limits>

#include "base/paths.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

Action pack_command(Session& session, Arguments& arguments) {
    const bool is_base = arguments.flag("--base");
    const Word word = arguments.next("PATH");
    std::string path = word.text;
    std::ranges::replace(path, '\\', '/');
    const std::filesystem::path location =
        path == "." && !session.setup.folder.empty() ? session.setup.folder : session.setup.folder / path_of(path);
    const std::optional<Pack> pack = path.empty() ? std::nullopt : session.host.find_pack(location);
    if (!pack)
        word.refuse("no-pack", "there is no folder or archive " + backquoted(path_text(location)) +
                                   (arguments.empty() ? "" : "; put a path with spaces in double quotes"));
    return [&session, pack, is_base] { session.setup.packs.emplace_back(*pack).base = is_base; };
}

Action standalone_command(Session& session, Arguments& arguments) {
    const std::optional<Word> life = arguments.option("--life");
    return [&session, life] { session.setup.loading = {.built_in = false, .life = life ? life->text : ""}; };
}

Action rate_command(Session& session, Arguments& arguments) {
    return [&session, rate = count_in(arguments.next("N"), 1, 2048)] {
        session.setup.options.tick_rate = static_cast<int>(rate);
    };
}

Action config_command(Session& session, Arguments& arguments) {
    return [&session, id = arguments.next("ID")] { session.setup.config = id; };
}

Action seed_command(Session& session, Arguments& arguments) {
    const std::uint64_t seed = count_in(arguments.next("N"), 0, std::numeric_limits<std::uint64_t>::max());
    return [&session, seed] { session.setup.options.seed = seed; };
}

Action stacking_command(Session& session, Arguments& arguments) {
    const auto stacking = static_cast<Stacking>(arguments.choice("stacking", {"sum", "product"}));
    return [&session, stacking] { session.setup.options.stacking = stacking; };
}

Action edition_command(Session& session, Arguments& arguments) {
    const Word word = arguments.next("N");
    return [&session, word, edition = static_cast<int>(count_in(word, 1, 2))] {
        Session::Setup& setup = session.setup;
        if (setup.edition_is_given && setup.options.edition != edition)
            session.warn(
                word, "usage",
                fmt::format("this line wins over edition {}, which was asked for before it", setup.options.edition));
        setup.options.edition = edition;
        setup.edition_is_given = true;
    };
}

Action rolls_command(Session& session, Arguments& arguments) {
    const auto rolls = static_cast<Rolls>(arguments.choice("kind of rolls", {"random", "middle"}));
    return [&session, rolls] {
        session.setup.options.rolls = rolls;
        session.setup.imply_edition_2();
    };
}

}  // namespace

Commands setup_commands() {
    constexpr auto setup = Command::Kind::Setup;
    return {
        {"pack PATH [--base]", "loads a folder, .zip or .jar", pack_command, setup},
        {"standalone [--life STAT]", "leaves the built-in pack out, for a game of your own", standalone_command, setup},
        {"edition 1|2", "picks the rules: 2 has buttons, cooldowns and resistances", edition_command, setup},
        {"rolls random|middle", "says whether damage is rolled", rolls_command, setup},
        {"rate N", "sets the ticks a second", rate_command, setup},
        {"config ID", "picks the gameplay config", config_command, setup},
        {"seed N", "seeds all randomness", seed_command, setup},
        {"stacking sum|product", "says how multipliers combine", stacking_command, setup},
    };
}

}  // namespace tickwell::workbench
