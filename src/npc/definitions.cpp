#include "npc/definitions.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

std::optional<State> RoleDef::find_state(std::string_view name) const {
    const std::size_t dot = name.find('.');
    const auto main = mains.find(name.substr(0, dot));
    const auto sub = dot == std::string_view::npos ? 0 : subs.find(name.substr(dot + 1));
    if (!main || !sub || !states.contains({*main, 0})) return std::nullopt;
    return states.contains({*main, *sub}) || states.contains({no_index, *sub}) ? std::optional{State{*main, *sub}}
                                                                               : std::nullopt;
}

std::string RoleDef::no_such_state(std::string_view name) const {
    std::vector<std::string> names;
    for (const State state : states)
        if (state.main != no_index) names.push_back(state.sub == 0 ? mains[state.main] : state_name(state));
    return fmt::format("the role {} has no state {}{}", quote(id), quote(name),
                       did_you_mean(nearest_name(name, names)));
}

Result<const RoleDef*> find_role(const AssetData& data, std::string_view id) {
    const auto index = data.find(AssetKind::Role, id);
    if (!index) return tl::unexpected{index.error()};
    const RoleDef& role = data.catalogue<RoleCatalogue>().roles[*index];
    if (!role.spawnable)
        return failure("abstract-role",
                       fmt::format("{} is an Abstract role or a Component, which no NPC can have", quote(role.id)));
    return &role;
}

}  // namespace tickwell::detail
