#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

Action role_command(Session& session, Arguments& arguments) {
    const std::optional<Word> state = arguments.option("--state");
    RoleChangeOptions options{!arguments.flag("--keep-appearance"), state ? state->text : ""};
    if (const std::optional<Word> keep = arguments.option("--keep-health")) {
        if (!keep->is("value") && !keep->is("share"))
            keep->refuse_unknown("way to keep Health called", {"value", "share"});
        options.keep_health = keep->is("value") ? KeepHealth::Value : KeepHealth::Share;
    }
    const Word who = arguments.next("WHO");
    return for_all(session, who, [options, role = arguments.next("ROLE")](World& world, Entity entity) {
        role.take(world.npc(entity).request_role(role.text, options));
    });
}

Action interact_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("NPC");
    return for_all(session, who, [&session, player = arguments.next("PLAYER")](World& world, Entity entity) {
        world.npc(entity).interact(session.cast().one(world, player));
    });
}

Action state_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("NPC");
    return for_all(session, who, [state = arguments.next("STATE")](World& world, Entity entity) {
        state.take(world.npc(entity).set_state(state.text));
    });
}

Action target_command(Session& session, Arguments& arguments) {
    const std::optional<Word> slot = arguments.option("--slot");
    const Word who = arguments.next("NPC"), target = arguments.next("WHO");
    return for_all(session, who, [=, &session](World& world, Entity entity) {
        world.npc(entity).set_target(session.cast().one(world, target), slot ? slot->text : "LockedTarget");
    });
}

}  // namespace

Commands npc_commands() {
    return {
        {"role WHO ROLE [--state STATE] [--keep-appearance] [--keep-health value|share]", "asks for a role change",
         role_command},
        {"interact NPC PLAYER", "has a player use an NPC", interact_command},
        {"state NPC STATE", "sets an NPC's state", state_command},
        {"target NPC WHO [--slot SLOT]", "gives an NPC a target", target_command},
    };
}

}  // namespace tickwell::workbench
