#include "ecs/entity_table.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"

namespace tickwell {

std::string to_string(Uuid uuid) {
    return fmt::format("{:08x}-{:04x}-{:04x}-{:04x}-{:012x}", uuid.high >> 32U, uuid.high >> 16U & 0xFFFFU,
                       uuid.high & 0xFFFFU, uuid.low >> 48U, uuid.low & 0xFFFF'FFFF'FFFFU);
}

namespace detail {

void EntityTable::throw_dead(Entity entity) {
    throw UsageError(fmt::format("the handle {}v{} is dead: its entity was despawned or unloaded, or changed its role",
                                 entity.index, entity.generation));
}

// A version 4 UUID whose last 32 bits hide the slot, so that finding it takes no table.
Uuid EntityTable::minted_uuid(Identity who) const {
    const std::uint64_t high = (random_word(seed_, who.serial) & ~std::uint64_t{0xF000}) | 0x4000U;
    const std::uint64_t filler = random_word(~seed_, who.serial) >> 34U << 32U;
    return {high, std::uint64_t{1} << 63U | filler | (static_cast<std::uint32_t>(scramble(high)) ^ who.slot)};
}

std::optional<Uuid> EntityTable::given_uuid(Slot slot) const {
    if (given_uuids_.empty()) return std::nullopt;
    const auto given = given_uuids_.find(slot);
    return given == given_uuids_.end() ? std::nullopt : std::optional{given->second};
}

Uuid EntityTable::uuid(Slot slot) const { return given_uuid(slot).value_or(minted_uuid(identity(slot))); }

bool EntityTable::restore_slot(std::uint32_t generation, std::uint64_t serial, std::optional<Uuid> uuid) {
    const Slot slot = slot_count_++;
    const bool live = generation % 2 == 1;
    generations_.at(slot) = generation;
    serials_.at(slot) = serial;
    live_.cover(words());
    live_.assign(slot, live);
    live_count_ += live ? 1 : 0;
    if (uuid) given_uuids_.emplace(slot, *uuid);
    if (serial == 0) return !live && !uuid;
    return generation <= last_generation && (!uuid || given_slots_.emplace(*uuid, slot).second);
}

bool EntityTable::finish_restoring(std::uint64_t last_serial, std::vector<Slot> free_slots) {
    last_serial_ = last_serial;
    free_ = std::move(free_slots);
    Bitset seen;
    for (const Slot slot : free_) {
        if (slot >= slot_count_ || serials_.get(slot) != 0 || !can_unload(slot) || seen.test(slot)) return false;
        seen.set(slot);
    }
    return true;
}

void EntityTable::reseed(std::uint64_t seed) {
    for (Slot slot = 0; slot < slot_count_; ++slot) {
        if (serials_.get(slot) == 0) continue;
        given_slots_.emplace(uuid(slot), slot);
        given_uuids_.emplace(slot, uuid(slot));
    }
    seed_ = seed;
}

std::optional<Slot> EntityTable::find(Uuid wanted) const {
    if (!aliases_.empty() && aliases_.contains(wanted)) return aliases_.at(wanted);
    if (const auto given = given_slots_.find(wanted); given != given_slots_.end()) return given->second;
    const auto slot = static_cast<Slot>(wanted.low ^ scramble(wanted.high));
    return serials_.get(slot) != 0 && uuid(slot) == wanted ? std::optional{slot} : std::nullopt;
}

Slot EntityTable::allocate(std::optional<Uuid> uuid) {
    if (uuid && find(*uuid)) throw UsageError(fmt::format("the UUID {} is in use", to_string(*uuid)));
    if (is_full()) throw UsageError(fmt::format("a world holds at most {} entities", max_entities));
    if (free_.empty()) {
        generations_.at(slot_count_) = 0;
        free_.push_back(slot_count_++);
        live_.cover(words());
    }
    const Slot slot = free_.back();
    free_.pop_back();
    ++last_serial_;
    if (uuid) {
        given_uuids_.emplace(slot, *uuid);
        given_slots_.emplace(*uuid, slot);
    } else {
        // An entity from a world with the same seed may have brought the UUID that is next here.
        while (!given_slots_.empty() && given_slots_.contains(minted_uuid({slot, last_serial_}))) ++last_serial_;
    }
    serials_.at(slot) = last_serial_;
    return slot;
}

void EntityTable::activate(Slot slot) {
    ++generations_.at(slot);
    live_.set(slot);
    ++live_count_;
    ++revision_;
}

void EntityTable::deactivate(Slot slot) {
    ++generations_.at(slot);
    live_.reset(slot);
    --live_count_;
    ++revision_;
}

void EntityTable::free(Slot slot) {
    serials_.reset(slot);
    if (const auto given = given_uuids_.extract(slot)) given_slots_.erase(given.mapped());
    if (generations_.get(slot) < last_generation) free_.push_back(slot);
}

}  // namespace detail
}  // namespace tickwell
