// Entities that leave one world as bytes, and come into another.
#include <fmt/format.h>

#include <tickwell/world.hpp>

#include "core/text.hpp"
#include "world/recording_format.hpp"
#include "world/snapshot.hpp"

namespace tickwell {
namespace {

using detail::CheckedSave;
using detail::Slot;

Result<CheckedSave> check_travellers(detail::StoreCore& core, std::string_view bytes, UuidPolicy policy) {
    core.require_between_ticks("restore an entity");
    Result<CheckedSave> save = check_save_with_codecs(core, bytes);
    if (!save) return save;
    if (save->container.whole_world)
        return detail::failure("not-a-save", "this is a world's save, and not one entity's");
    if (core.entities.room() < save->slots.size())
        throw UsageError(fmt::format("a world holds at most {} entities", max_entities));
    for (const Slot row : save->slots)
        if (const Uuid uuid = save->entities.uuid(row); policy == UuidPolicy::Keep && core.entities.find(uuid))
            return detail::failure("uuid-in-use",
                                   fmt::format("this world has an entity with the UUID {}", to_string(uuid)));
    return save;
}

/// With `as_party`, their saved UUIDs find them until the hooks have run.
RestoredParty admit_travellers(detail::StoreCore& core, const CheckedSave& save, UuidPolicy policy, bool as_party) {
    const bool keeps_uuids = policy == UuidPolicy::Keep;
    std::vector<Slot> by_row, by_member;
    for (const Slot row : save.slots)
        by_row.push_back(core.entities.allocate(keeps_uuids ? std::optional{save.entities.uuid(row)} : std::nullopt));
    for (const std::uint32_t row : save.members) by_member.push_back(by_row[row]);
    if (!keeps_uuids && as_party)
        for (const Slot row : save.slots) core.entities.add_alias(save.entities.uuid(row), by_row[row]);

    using enum detail::Restoring::Purpose;
    std::vector<Diagnostic> warnings = restore_save(core, save, by_row, keeps_uuids ? Restore : Clone);
    return {core.add_restored(by_member), std::move(warnings)};
}

}  // namespace

Bytes World::save_entity(Entity entity) const { return save_party({&entity, 1}); }

Bytes World::save_entity(const Holder& holder) const {
    detail::StoreCore& core = detail::StoreCore::of(*this);
    return write_members(core, std::array{core.slot_of(holder)});
}

Bytes World::save_party(std::span<const Entity> entities) const {
    detail::StoreCore& core = detail::StoreCore::of(*this);
    std::vector<Slot> slots;
    for (const Entity entity : entities) slots.push_back(core.entities.slot_of(entity));
    return write_members(core, slots);
}

Result<RestoredEntity> World::restore_entity(std::string_view bytes, UuidPolicy policy) {
    if (is_recorded(stats_)) return detail::recorded<&World::restore_entity>(*this, bytes, policy);
    detail::StoreCore& core = detail::StoreCore::of(*this);
    const Result<CheckedSave> save = check_travellers(core, bytes, policy);
    if (!save) return tl::unexpected{save.error()};
    if (save->members.size() > 1)
        return detail::failure("not-a-save", "this is a party's save: give it to restore_party");
    RestoredParty alone = admit_travellers(core, *save, policy, /*as_party=*/false);
    return RestoredEntity{alone.entities[0], std::move(alone.warnings)};
}

Result<RestoredParty> World::restore_party(std::string_view bytes, UuidPolicy policy) {
    if (is_recorded(stats_)) return detail::recorded<&World::restore_party>(*this, bytes, policy);
    detail::StoreCore& core = detail::StoreCore::of(*this);
    const Result<CheckedSave> save = check_travellers(core, bytes, policy);
    if (!save) return tl::unexpected{save.error()};
    return admit_travellers(core, *save, policy, /*as_party=*/true);
}

}  // namespace tickwell
