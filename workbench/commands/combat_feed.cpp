#include "commands/combat_feed.hpp"

namespace tickwell::workbench {

void CombatFeed::attach(World& world) {
    world.on_remove([this, &world](Entity entity, RemoveReason /*reason*/) {
        if (world.edition() > 1) departed_.emplace(entity, world.uuid(entity));
    });
}

std::optional<Uuid> CombatFeed::uuid_of(const World& world, std::optional<Entity> entity) const {
    if (!entity) return std::nullopt;
    if (world.contains(*entity)) return world.uuid(*entity);
    const auto found = departed_.find(*entity);
    return found == departed_.end() ? std::nullopt : std::optional{found->second};
}

void CombatFeed::count(World& world, const Fight& fight) const {
    Cast& cast = world.resource<Cast>();
    for (const Pressed& press : fight.presses)
        if (const auto who = uuid_of(world, press.entity)) cast.count(*who, presses_tally);

    for (const Hit& hit : fight.hits) {
        const auto who = hit.origin == DamageOrigin::Call ? std::nullopt : hit.source_uuid;
        if (!who) continue;
        if (hit.first && hit.origin != DamageOrigin::Effect) cast.count(*who, hits_tally);
        constexpr float most_that_fits = 1e19F;
        cast.count(*who, dealt_tally, static_cast<std::uint64_t>(std::min(hit.amount, most_that_fits)));
    }

    for (const Died& death : fight.deaths) cast.deaths[death.uuid] = {death.moment, death.killer_uuid};
}

Fight CombatFeed::after_command(World& world) {
    if (world.edition() == 1) return {};
    const Fight fight{presses_.take(world.upcoming_events<Pressed>()), hits_.take(world.upcoming_events<Hit>()),
                      deaths_.take(world.upcoming_events<Died>())};
    count(world, fight);
    return fight;
}

Fight CombatFeed::after_tick(World& world) {
    if (world.edition() == 1) return {};
    const Fight fight{presses_.take(world.events<Pressed>()), hits_.take(world.events<Hit>()),
                      deaths_.take(world.events<Died>())};
    presses_.taken = hits_.taken = deaths_.taken = 0;
    count(world, fight);
    world.resource<Cast>().name_newcomers(world.events<NpcSpawned>());
    if (!departed_.empty()) departed_.clear();
    return fight;
}

void CombatFeed::after_replacement(const World& world) {
    presses_.fit(world);
    hits_.fit(world);
    deaths_.fit(world);
    departed_.clear();
}

}  // namespace tickwell::workbench
