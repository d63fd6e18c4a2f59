// What an editor asks while somebody types.
#include <set>
#include <tickwell/check.hpp>
#include <tickwell/explain.hpp>

#include "commands/command.hpp"
#include "commands/completion.hpp"
#include "desk/asking.hpp"
#include "findings/listing.hpp"

namespace tickwell::workbench {
namespace {

CheckSettings settings_of(const Asking& asking) {
    return {.game = asking.request.text("game"), .bases = asking.versions.checked_base()};
}

/// The mod's own ids that `fits`, and then all those of its bases.
void write_choices(JsonWriter& json, std::string_view key, const Assets& assets, AssetKind kind,
                   const std::function<bool(const std::string&)>& fits) {
    std::vector<std::string> own = assets.ids(kind, false), others = assets.ids(kind);
    const std::set<std::string> all_own{own.begin(), own.end()};
    std::erase_if(others, [&](const std::string& id) { return all_own.contains(id); });
    const auto misfits = std::ranges::stable_partition(own, fits);
    json.member(key, [&] {
        json.list("own", std::ranges::subrange{own.begin(), misfits.begin()})
            .list("unlikely", misfits)
            .list("base", others);
    });
}

}  // namespace

void ask_check(const Asking& asking) {
    const CheckReport report = or_refuse(check_report({asking.versions.own(Version::Edited)}, settings_of(asking)));
    asking.json.list("findings", report.findings)
        .member("games", games_text(report))
        .member("unchecked", unchecked_text(report));
}

void ask_fixes(const Asking& asking) {
    const auto files = or_refuse(fix_packs({asking.versions.own(Version::Edited)}, settings_of(asking)));
    asking.json.objects("files", files, [&](const FixedFile& file) {
        asking.json.verbatim("file", file.file).verbatim("after", file.after).member("count", file.fixes.size());
    });
}

void ask_schemas(const Asking& asking) {
    asking.json.objects("schemas", all_schemas(), [&](const Schema& schema) {
        asking.json.member("folder", schema.folder).verbatim("json", schema.json);
    });
}

void ask_choices(const Asking& asking) {
    const Assets assets = asking.versions.assets(Version::Edited);
    World world{assets};
    const auto is_weapon = [&](const std::string& id) {
        const ItemExplanation item = explain_item(assets, id).value();
        const auto deals_damage = [](const RootOutline& root) { return !root.blows.empty(); };
        return std::ranges::any_of(item.buttons, deals_damage) || std::ranges::any_of(item.vars, deals_damage);
    };
    const auto can_spawn = [&](const std::string& id) { return world.spawn_npc(id).has_value(); };
    write_choices(asking.json, "items", assets, AssetKind::Item, is_weapon);
    write_choices(asking.json, "roles", assets, AssetKind::Role, can_spawn);
    write_choices(asking.json, "stats", assets, AssetKind::Stat, [](const std::string& /*id*/) { return true; });
    asking.json.list("buttons", button_words());
}

// Only the earlier lines that name entities are run, since the rest could take any time.
void ask_completions(const Asking& asking) {
    NoFiles host;
    Session session{host, {.assets = asking.versions.assets(Version::Edited)}};
    session.world();
    for (const std::string& line : asking.request.texts("earlier")) try {
            const Words command = split_words({"", 1, line});
            if (!command.empty() && command[0].is("spawn")) session.execute(command);
        } catch (const Refusal&) {
            // A line that is wrong names nobody. Running the scenario says what is wrong with it.
            continue;
        }
    asking.json.list("words", completions(session, asking.request.text("line"), asking.request.text("start")));
}

}  // namespace tickwell::workbench
