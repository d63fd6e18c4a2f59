#include "pack/gameplay_config.hpp"

#include <limits>

namespace tickwell::detail {

GameplayConfig read_config(Fields& fields) {
    GameplayConfig config;
    fields.object({"World", "The length of a day, and the moon."}, Keys::Open, [&](Fields& world) {
        constexpr int longest = std::numeric_limits<std::int32_t>::max();
        TimeSettings& time = config.time;
        time.day_seconds = world.integer({"DaytimeDurationSeconds", "Real seconds from sunrise to sunset."},
                                         time.day_seconds, 0, longest);
        time.night_seconds = world.integer({"NighttimeDurationSeconds", "Real seconds from sunset to sunrise."},
                                           time.night_seconds, 0, longest);
        time.moon_phases = world.integer({"TotalMoonPhases", "Days in the moon's cycle."}, time.moon_phases, 1, 127);
        if (time.day_seconds == 0 && time.night_seconds == 0)
            world.loader().error(world.at("NighttimeDurationSeconds"), "bad-value",
                                 "day and night cannot both last 0 seconds");
    });
    fields.object("Combat", Keys::Open, [&](Fields& combat) {
        config.out_of_combat_delay =
            combat.seconds({"OutOfCombatDelaySeconds", "The delay of an OutOfCombat condition that gives none."},
                           config.out_of_combat_delay);
        combat.loader().leniently([&] {
            config.stamina_broken_effect =
                combat.text({"StaminaBrokenEffectId", "The effect that breaks a guard."}, config.stamina_broken_effect);
        });
    });
    fields.object("ItemDurability", Keys::Open, [&](Fields& durability) {
        durability.object("BrokenPenalties", Keys::Open, [&](Fields& penalties) {
            config.broken_armor_factor = penalties.number({"Armor", "Broken armour's amounts are multiplied by this."});
            penalties.loader().leniently([&] {
                config.broken_weapon_penalty =
                    penalties.number({"Weapon",
                                      "The share of its Physical damage that a broken weapon loses, and of its "
                                      "resistance that broken armour does."});
            });
        });
    });
    return config;
}

void load_configs(Loader& loader) {
    auto& configs = loader.catalogue<ConfigCatalogue>().configs;
    configs.resize(loader.shelf(AssetKind::Config).files.size());
    loader.read_each(AssetKind::Config, Keys::Open,
                     [&](AssetIndex index, Fields& fields) { configs[index] = read_config(fields); });
}

Result<Setup> Setup::make(const Assets& assets, const WorldOptions& options) {
    const AssetData& data = AssetData::of(assets);
    const auto index = data.find(AssetKind::Config, options.config);
    // Without the built-in pack, nobody has to write a config.
    if (same_id(options.config, WorldOptions{}.config) &&
        !data.library->shelf(AssetKind::Config).ids.find(options.config))
        return Setup{assets, options, {}};
    if (!index) return tl::unexpected{index.error()};
    return Setup{assets, options, data.catalogue<ConfigCatalogue>().configs[*index]};
}

}  // namespace tickwell::detail
