#pragma once

#include <tickwell/clock.hpp>
#include <tickwell/options.hpp>
#include <vector>

#include "pack/fields.hpp"

namespace tickwell::detail {

struct GameplayConfig {
    TimeSettings time{.day_seconds = 1728, .night_seconds = 1728};
    Duration out_of_combat_delay = std::chrono::seconds{5};
    float broken_armor_factor = 0, broken_weapon_penalty = 0;
    std::string_view stamina_broken_effect = "Stamina_Broken";
};

struct ConfigCatalogue {
    std::vector<GameplayConfig> configs;
};

GameplayConfig read_config(Fields& fields);
void load_configs(Loader& loader);

/// The resource that a world's modules are built from.
struct Setup {
    /// Fails if the assets lack the options' config.
    static Result<Setup> make(const Assets& assets, const WorldOptions& options);

    [[nodiscard]] const AssetData& data() const { return AssetData::of(assets); }

    /// Whether the rules of docs/reference/combat.md hold.
    [[nodiscard]] bool has_combat() const { return options.edition >= 2; }

    Assets assets;
    WorldOptions options;
    GameplayConfig config;
    /// Whether this is a client's world of one.
    bool predicts = false;
};

}  // namespace tickwell::detail
