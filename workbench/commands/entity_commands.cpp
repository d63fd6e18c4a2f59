#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

Action spawn_command(Session& session, Arguments& arguments) {
    const std::optional<Word> count_word = arguments.option("--count");
    const auto count = count_word ? std::optional<std::size_t>{count_in(*count_word, 1, max_entities)} : std::nullopt;
    const Word name = arguments.next("NAME");
    const std::optional<Word> role = arguments.empty() ? std::nullopt : std::optional{arguments.next("ROLE")};
    if (const auto id = session.world().assets().find(AssetKind::Role, name.text); !role && id && *id == name.text)
        session.warn(name, "usage",
                     fmt::format("this spawns a player of that name; for the NPC, write `spawn NAME {}`", name.text));
    return [=, &session] {
        World& world = session.world();
        if (count.value_or(1) > max_entities - world.size())
            name.refuse("limit", fmt::format("a world holds at most {} entities", max_entities));
        if (constexpr std::size_t crowd = 1000; count >= crowd) session.renew_last_good();
        Cast::Group& group = session.cast().reserve(world, name, count);
        while (group.members.size() < count.value_or(1))
            group.members.push_back(world.uuid(role ? role->take(world.spawn_npc(role->text)) : world.spawn_player()));
    };
}

Action despawn_command(Session& session, Arguments& arguments) {
    return for_all(session, arguments.next("WHO"), [](World& world, Entity entity) { world.despawn(entity); });
}

Action respawn_command(Session& session, Arguments& arguments) {
    return for_all(session, arguments.next("WHO"), [](World& world, Entity entity) { world.actor(entity).respawn(); });
}

Action revive_command(Session& session, Arguments& arguments) {
    const std::optional<Word> health_word = arguments.option("--health");
    const float health = health_word ? number_in<float>(*health_word) : 1;
    return for_all(
        session, arguments.next("WHO"), [=, &session, command = arguments.command()](World& world, Entity entity) {
            if (!world.actor(entity).revive(health))
                session.tell(&Listener::declined, command, Diagnostic{Severity::Note, "refused", "it is alive"});
        });
}

/// A cause that no pack has is allowed, since armour may name it. But it is more often a slip.
void check_cause(Session& session, const Words& command, const Word& cause) {
    session.require_edition_2(*std::ranges::find_if(command, [](const Word& word) { return word.is("--cause"); }));
    if (const auto known = session.world().assets().find(AssetKind::DamageCause, cause.text); !known)
        session.warn(cause, "unknown-name", known.error().message);
}

Action damage_command(Session& session, Arguments& arguments) {
    const std::optional<Word> attacker = arguments.option("--by"), cause = arguments.option("--cause");
    if (cause) check_cause(session, arguments.command(), *cause);
    const Word who = arguments.next("WHO"), amount_word = arguments.next("AMOUNT");
    const auto amount = number_in<float>(amount_word);
    if (amount < 0) amount_word.refuse("bad-value", "damage is 0 or more; heal with `stat add`");
    return for_all(session, who, [=, &session](World& world, Entity entity) {
        const auto source = attacker ? std::optional{session.cast().one(world, *attacker)} : std::nullopt;
        if (cause)
            world.combat(entity).damage(amount, cause->text, source);
        else
            world.actor(entity).damage(amount, source);
    });
}

/// What Actor::set_stand_in can usefully be given. The narrowed ones are many, so they count only for a word with `[`.
std::vector<std::string> stand_in_names(const Assets& assets, const Word& word) {
    if (word.text.find('[') != std::string::npos && !assets.narrowed_stand_ins().empty())
        return {assets.narrowed_stand_ins().begin(), assets.narrowed_stand_ins().end()};
    std::vector<std::string> names{assets.stand_ins().begin(), assets.stand_ins().end()};
    std::ranges::transform(movement_stand_ins, std::back_inserter(names), lower_case);
    return names;
}

Action flag_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO"), name = arguments.next("FLAG");
    const bool on = arguments.choice("setting", {"off", "on"}) == 1;
    const auto is_named = [&](const std::string& known) { return name.is(known); };
    std::vector<std::string> stand_ins = stand_in_names(session.world().assets(), name);
    // A role's unknown sensor may be called what a flag is, and then it is both.
    const auto flag = static_cast<std::size_t>(std::ranges::find_if(flag_names(), is_named) - flag_names().begin());
    const bool is_flag = flag < flag_names().size(), is_stand_in = std::ranges::any_of(stand_ins, is_named);
    if (!is_flag && !is_stand_in) {
        stand_ins.insert(stand_ins.begin(), flag_names().begin(), flag_names().end());
        name.refuse_unknown("flag", stand_ins);
    }
    return for_all(session, who, [=](World& world, Entity entity) {
        if (is_flag) world.actor(entity).set_flag(static_cast<Flag>(flag), on);
        if (is_stand_in) world.actor(entity).set_stand_in(name.text, on);
    });
}

Action environment_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO");
    return for_all(session, who, [id = arguments.next("ID").text](World& world, Entity entity) {
        world.actor(entity).set_environment(id);
    });
}

Action mode_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO");
    const auto mode = static_cast<GameMode>(arguments.choice("mode", {"adventure", "creative"}));
    return for_all(session, who, [mode](World& world, Entity entity) { world.actor(entity).set_game_mode(mode); });
}

Action move_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO");
    const Position to{number_in<double>(arguments.next("X")), number_in<double>(arguments.next("Y")),
                      number_in<double>(arguments.next("Z"))};
    return for_all(session, who, [to](World& world, Entity entity) { world.actor(entity).set_position(to); });
}

}  // namespace

Commands entity_commands() {
    return {
        {"spawn NAME [ROLE] [--count N]", "adds a player, or an NPC", spawn_command},
        {"despawn WHO", "removes an entity", despawn_command},
        {"respawn WHO", "revives it and resets its stats", respawn_command},
        {"revive WHO [--health N]", "brings the dead back, and leaves their other stats", revive_command},
        {"damage WHO AMOUNT [--by WHO] [--cause CAUSE]", "hurts it, and starts the combat delays", damage_command},
        {"flag WHO FLAG on|off", "sets sprinting, gliding and the like, or a stand-in", flag_command},
        {"environment WHO ID", "puts it in an environment", environment_command},
        {"mode WHO adventure|creative", "sets a player's game mode", mode_command},
        {"move WHO X Y Z", "sets its position", move_command},
    };
}

}  // namespace tickwell::workbench
