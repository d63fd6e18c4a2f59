#pragma once

#include <optional>
#include <tickwell/entity.hpp>
#include <unordered_map>
#include <vector>

#include "core/bits.hpp"

namespace tickwell::detail {

/// Names an entity for as long as it exists, through unloading and role changes, which a handle does not.
struct Identity {
    Slot slot = 0;
    /// The entity's place in the order of spawning, from 1.
    std::uint64_t serial = 0;

    friend bool operator==(Identity, Identity) = default;
};

/// Slots, generations and UUIDs. A slot is free, live or unloaded; its generation is odd exactly while it is live.
class EntityTable {
public:
    explicit EntityTable(std::uint64_t seed) : seed_(seed) {}

    [[nodiscard]] bool contains(Entity entity) const {
        return generations_.get(entity.index) == entity.generation && entity.generation % 2 == 1;
    }
    /// Throws UsageError for a dead handle.
    [[nodiscard]] Slot slot_of(Entity entity) const {
        if (!contains(entity)) [[unlikely]]
            throw_dead(entity);
        return entity.index;
    }
    [[nodiscard]] Entity handle(Slot slot) const { return {slot, generations_.get(slot)}; }
    void fetch(Slot slot) const { generations_.fetch(slot); }
    void fetch_identity(Slot slot) const { serials_.fetch(slot); }
    /// Its handle, or for an unloaded entity the one that it will get.
    [[nodiscard]] Entity next_handle(Slot slot) const { return {slot, generations_.get(slot) | 1U}; }
    [[nodiscard]] Identity identity(Slot slot) const { return {slot, serials_.get(slot)}; }
    /// Live or unloaded.
    [[nodiscard]] bool exists(Identity who) const { return who.serial != 0 && serials_.get(who.slot) == who.serial; }
    [[nodiscard]] bool is_live(Identity who) const { return exists(who) && live_.test(who.slot); }

    [[nodiscard]] Uuid uuid(Slot slot) const;
    /// Among live and unloaded entities.
    [[nodiscard]] std::optional<Slot> find(Uuid wanted) const;

    /// While a party is restored with fresh UUIDs, its saved ones lead to the newcomers.
    void add_alias(Uuid saved, Slot slot) { aliases_.emplace(saved, slot); }
    void forget_aliases() { aliases_.clear(); }
    /// The UUIDs that the old seed has given are stored from now on.
    void reseed(std::uint64_t seed);

    /// Takes a slot, which starts as unloaded.
    Slot allocate(std::optional<Uuid> uuid);
    void activate(Slot slot);
    void deactivate(Slot slot);
    void free(Slot slot);
    /// False for a live slot that has used up its generations, and so could not come back.
    [[nodiscard]] bool can_unload(Slot slot) const { return generations_.get(slot) < last_generation; }

    [[nodiscard]] const Bitset& live() const { return live_; }
    [[nodiscard]] std::size_t live_count() const { return live_count_; }
    /// How many words of a Bitset cover every slot.
    [[nodiscard]] std::size_t words() const { return words_for(slot_count_); }
    [[nodiscard]] const std::uint32_t* generations() const { return generations_.data(); }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    /// Changes whenever an entity is added or removed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] Slot slot_count() const { return slot_count_; }
    [[nodiscard]] std::size_t room() const { return free_.size() + max_entities - slot_count_; }
    [[nodiscard]] bool is_full() const { return room() == 0; }
    [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }
    [[nodiscard]] const std::vector<Slot>& free_slots() const { return free_; }
    [[nodiscard]] std::optional<Uuid> given_uuid(Slot slot) const;
    /// These fill an empty table from a save, slot by slot. They return false for what no table could have held.
    bool restore_slot(std::uint32_t generation, std::uint64_t serial, std::optional<Uuid> uuid);
    bool finish_restoring(std::uint64_t last_serial, std::vector<Slot> free_slots);

private:
    static constexpr std::uint32_t last_generation = 0xFFFF'FFFD;
    [[noreturn]] static void throw_dead(Entity entity);
    [[nodiscard]] Uuid minted_uuid(Identity who) const;

    std::uint64_t seed_;
    std::uint64_t last_serial_ = 0, revision_ = 0;
    Slot slot_count_ = 0;
    std::size_t live_count_ = 0;
    Column<std::uint32_t> generations_;
    Column<std::uint64_t> serials_;
    Bitset live_;
    std::vector<Slot> free_;
    // Only UUIDs that came from outside are stored; see minted_uuid.
    std::unordered_map<Slot, Uuid> given_uuids_;
    std::unordered_map<Uuid, Slot> given_slots_, aliases_;
};

}  // namespace tickwell::detail
