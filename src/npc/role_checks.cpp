#include "npc/role_checks.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

void check_variant_keys(Fields& variant) {
    for (const char* key : {"MaxHealth", "Appearance", "StartState", "DefaultSubState", "Invulnerable", "Instructions",
                            "InteractionInstruction", "StateTransitions", "SpawnLockTime"})
        if (const Json* member = variant.json().find(key))
            variant.loader().warn(
                member->key_span(), "misplaced-key",
                fmt::format("{} does nothing here: a Variant changes its role only through `Modify`", quote(key)));
}

void check_state_names(RoleReader& reader) {
    const RoleDef& role = reader.role;
    std::vector<bool> set(role.mains.size()), tested(role.mains.size());
    for (const auto& use : reader.state_uses) (use.sets ? set : tested)[use.main] = true;
    const SlipIndex slips{role.mains.all()};
    for (const auto& [main, sets, name] : reader.state_uses) {
        if (set[main] && tested[main]) continue;
        const std::string nearest = slips.find(role.mains[main], true);
        const auto other = role.mains.find(nearest);
        // Of a name that is only set and one that is only tested, either may be wrong: one finding is enough.
        if (other && (sets ? tested[*other] : set[*other] && tested[*other]))
            reader.loader.warn(name->span, "unknown-state",
                               fmt::format("{} the state {}{}", sets ? "no sensor tests" : "no action sets",
                                           quote(role.mains[main]), did_you_mean(nearest)));
    }
}

void check_tested_names(Loader& loader) {
    const NameUses& uses = loader.scratch<NameUses>();
    const Names& labels = loader.catalogue<RoleCatalogue>().labels;
    std::vector<std::string> set_names;
    set_names.reserve(uses.set.size());
    for (const Label label : uses.set) set_names.push_back(labels[label]);
    const SlipIndex slips{set_names};
    for (const auto& [label, where] : uses.tested)
        if (const std::string nearest = uses.set.contains(label) ? "" : slips.find(labels[label]); !nearest.empty())
            loader.warn(where, "unknown-name",
                        fmt::format("no action sets {}{}", quote(labels[label]), did_you_mean(nearest)));
}

void check_role_action(Loader& loader, const Json& id, const Json* state) {
    const auto index = loader.shelf(AssetKind::Role).ids.find(id.text);
    if (!index || !loader.data().usable(AssetKind::Role, *index)) return;
    const RoleDef& role = loader.catalogue<RoleCatalogue>().roles[*index];
    if (!role.spawnable)
        return loader.warn(id.span, "abstract-role", find_role(loader.data(), id.text).error().message);
    if (state && !state->text.empty() && role.missing_template.empty() && !role.lacks_components &&
        !role.find_state(state->text))
        loader.warn(state->span, "unknown-state", role.no_such_state(state->text));
}

}  // namespace tickwell::detail
