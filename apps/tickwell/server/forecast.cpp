#include "server/forecast.hpp"

#include <algorithm>
#include <tickwell/explain.hpp>

#include "base/json_writer.hpp"

namespace tickwell::app {

World& Forecaster::rehearsal() {
    if (rehearsal_ && epoch_ == session_.epoch()) return *rehearsal_;
    const Assets assets = session_.world().assets();
    const WorldOptions& served = session_.setup.options;
    WorldOptions options{.stacking = served.stacking, .edition = 2, .rolls = Rolls::Middle};
    if (assets.find(AssetKind::Config, served.config)) options.config = served.config;
    rehearsal_ = std::make_unique<World>(assets, options);
    epoch_ = session_.epoch();
    return *rehearsal_;
}

void Forecaster::try_press(const Bytes& saved_player, Forecast& forecast) {
    World& world = rehearsal();
    const Entity copy = world.restore_entity(saved_player, UuidPolicy::Fresh).value().entity;
    const Stats stats = world.stats(copy);
    const Assets assets = world.assets();
    for (const StatId stat : assets.stats()) forecast.changes.emplace_back(stat, -stats.get(stat));
    const std::vector<ActiveEffect> earlier = world.effects(copy).active();

    // The page holds a button for as long as its user does, so only what comes before the release is certain.
    const auto pressed = world.combat(copy).press(forecast.button, {.hold = until_released, .refuse_if_failed = true});
    if (!pressed) forecast.refusal = pressed.error();

    for (auto& [stat, change] : forecast.changes) change += stats.get(stat);
    std::erase_if(forecast.changes, [](const auto& entry) { return entry.second == 0; });
    for (const ActiveEffect& effect : world.effects(copy).active())
        if (std::ranges::find(earlier, effect.id, &ActiveEffect::id) == earlier.end())
            forecast.effects.push_back(effect);
    const Duration now = world.clock().now();
    if (pressed) forecast.cooldown = world.combat(copy).ready_at(forecast.button).value_or(now) - now;
    world.despawn(copy);
}

std::string Forecaster::buttons_of(Entity player) {
    const World& world = session_.world();
    std::vector<Forecast> forecasts;
    for (std::size_t index = 0; index < button_names.size(); ++index) {
        const auto button = static_cast<Button>(index);
        PressExplanation why = explain_press(world, player, button);
        if (!why.item.empty()) forecasts.push_back({button, std::move(why.item), std::move(why.root)});
    }
    if (!forecasts.empty()) {
        const Bytes saved_player = world.save_entity(player);
        rehearsal().clock().set_time(world.clock().time()).value();
        for (Forecast& forecast : forecasts) try_press(saved_player, forecast);
        // This drops the events that the presses have left.
        rehearsal().tick();
    }

    return json_object([&](JsonWriter& json) {
        json.member("type", "buttons").objects("buttons", forecasts, [&](const Forecast& forecast) {
            const auto index = static_cast<std::size_t>(forecast.button);
            json.member("button", index).member("name", button_names.at(index));
            json.member("item", forecast.item).member("root", forecast.root);
            json.member("refusal", forecast.refusal ? forecast.refusal->code : "");
            json.member("cooldown", to_seconds(forecast.cooldown));
            json.objects("changes", forecast.changes, [&](const auto& entry) {
                json.member("stat", world.assets().stat(entry.first).id).member("amount", entry.second);
            });
            json.objects("effects", forecast.effects, [&](const ActiveEffect& effect) {
                json.member("id", effect.id).member("infinite", !effect.time_left);
                json.member("left", to_seconds(effect.time_left.value_or(Duration{})));
            });
        });
    });
}

}  // namespace tickwell::app
