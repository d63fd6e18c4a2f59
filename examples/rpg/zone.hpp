// A world with this game's own rules in it.
#pragma once

#include <algorithm>
#include <string>

#include "content.hpp"

namespace rpg {

struct Name {
    std::string text;
};

/// The shield takes damage before Life does. The server and the predicting client both have this rule.
inline void add_shields(tickwell::World& world, tickwell::StatId shield) {
    world.add_damage_stage([shield](tickwell::PendingDamage& damage) {
        tickwell::Stats target{damage.store, damage.target};
        const float absorbed = std::min(damage.amount, target.get(shield));
        target.subtract(shield, absorbed);
        damage.amount -= absorbed;
    });
}

class Zone : public tickwell::World {
public:
    /// Zones that exchange entities need different seeds.
    Zone(const Content& content, std::uint64_t seed)
        : World(content.assets, {.tick_rate = 10, .seed = seed, .edition = 2}) {
        add_shields(*this, content.shield);
        add_component_codec<Name>("name", {.encode = [](const Name& name) { return name.text; },
                                           .decode = [](std::string_view text) { return Name{std::string{text}}; }});
    }

    tickwell::Entity spawn(std::string name) {
        const auto entity = spawn_player();
        put(entity, Name{std::move(name)});
        return entity;
    }

    [[nodiscard]] std::string name_of(std::optional<tickwell::Uuid> uuid) const {
        const auto entity = uuid ? find(*uuid) : std::nullopt;
        return entity ? get<Name>(*entity).text : "somebody far away";
    }
};

}  // namespace rpg
