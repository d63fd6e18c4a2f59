// Gear, effects and interactions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/assets.hpp>
#include <tickwell/store.hpp>
#include <vector>

namespace tickwell {

enum class GearSlot : std::uint8_t { Head, Chest, Hands, Legs, Weapon, Utility };

/// In GearSlot's order. Those before Weapon are for armour.
inline constexpr std::array<std::string_view, 6> gear_slot_names{"Head", "Chest", "Hands", "Legs", "Weapon", "Utility"};

struct EquipOptions {
    /// Broken armour gives only the config's share of its modifiers.
    bool broken = false;
    /// Allows an item that no pack has, in the weapon or utility slot. It is only held.
    bool plain = false;
};

/// A view of one entity's gear, and of the recalculation that turns its gear and effects into modifiers. That runs in
/// the next tick after a change, or when `recalculate` is called. Every call throws UsageError if the handle is dead.
class Gear {
public:
    Gear(Store& store, Entity entity);

    /// Fails, changing nothing, for an unknown item or one that does not go in that slot.
    Result<> equip(GearSlot slot, std::string_view item, EquipOptions options = {});
    Result<> equip(GearSlot slot, ItemId item, EquipOptions options = {});
    void unequip(GearSlot slot);
    /// Empty for an empty slot.
    [[nodiscard]] std::string item(GearSlot slot) const;

    /// Has the next recalculation start by setting this stat to its min.
    void queue_clear(StatId stat);
    /// Asks for a recalculation in the next tick.
    void request_recalculation();
    void recalculate();

private:
    detail::ModuleCell* module_;
    Entity entity_;
};

struct ActiveEffect {
    std::string id;
    /// Empty while the effect is infinite.
    std::optional<Duration> time_left;
};

struct ApplyOptions {
    /// Its pulses' damage is this entity's, also once that is gone.
    std::optional<Entity> source{};
    /// A factor on its pulses' amounts and its additive modifiers, 0 or more.
    float scale = 1;
    /// In place of the effect's Duration, even if it is Infinite.
    std::optional<Duration> duration{};
};

/// All about an active effect. One that is `PerSource` has an instance for each source.
struct EffectInstance {
    EffectId effect{};
    std::string id{};
    std::uint32_t stacks = 1;
    float scale = 1;
    std::optional<Uuid> source_uuid{};
    /// Empty while it is infinite.
    std::optional<Duration> time_left{};
};

/// An event about one instance.
struct EffectChanged {
    enum class Kind : std::uint8_t {
        Applied,
        Stacked,
        /// It was applied again, and had all the stacks that it can have.
        Renewed,
        Expired,
        /// By a call, a step, a dispel, its ApplyConditions or its bearer's death.
        Removed,
    };

    Kind kind{};
    Entity bearer{};
    Uuid bearer_uuid{};
    EffectId effect{};
    /// Valid for as long as the event is.
    std::string_view id{};
    std::optional<Uuid> source_uuid{};
    std::uint32_t stacks = 1;
};

/// An event: a chain reached an interaction that is the host's to perform.
struct InteractionReached {
    Entity user, target;
    /// Empty if no pack has the interaction.
    std::string_view type;
    /// Empty if it was written inline.
    std::string_view id;
    Node fields;
};

/// What has become of a chain by the time that the call which started it returns. Its forks do not count.
struct ChainOutcome {
    enum class State : std::uint8_t {
        /// It waits, or it was started from inside another and has yet to run.
        Running,
        Succeeded,
        /// Its last step failed, or it was cut short.
        Failed,
    };

    State state = State::Running;
    /// The first step that failed, and why. The chain may have gone on, by that step's `Failed`.
    std::optional<Diagnostic> failure{};
    /// Whether any step has done more than test something.
    bool has_acted = false;
};

/// A view of one entity's effects, and its way to run interactions. Every call throws UsageError if a handle is dead.
class Effects {
public:
    Effects(Store& store, Entity entity);

    /// Fails for an unknown effect. It fails with the code `refused` if the entity is dead or immune, if the
    /// ApplyConditions do not hold, or if the effect was removed and lingers, and its OverlapBehavior lets it end.
    Result<> apply(std::string_view effect, const ApplyOptions& options = {});
    Result<> apply(EffectId effect, const ApplyOptions& options = {});
    /// Does to each of its instances what the effect's RemovalBehavior says. Fails for an unknown effect.
    Result<> remove(std::string_view effect);
    Result<> remove(EffectId effect);
    /// Ends every effect of that kind at once, and returns how many instances those were. Fails if no effect of the
    /// packs has that kind.
    Result<std::size_t> dispel(std::string_view kind);

    [[nodiscard]] bool has(std::string_view effect) const;
    [[nodiscard]] bool has(EffectId effect) const;
    /// Of all its instances together. 0 if it is not active.
    [[nodiscard]] std::uint32_t stacks(EffectId effect) const;
    /// Both have an entry for each instance, in order of application.
    [[nodiscard]] std::vector<ActiveEffect> active() const;
    [[nodiscard]] std::vector<EffectInstance> instances() const;

    /// Starts a chain with this entity as its user, dead or alive, and tells how it has gone so far. A cost that cannot
    /// be paid is no failure of the call: see ChainOutcome::state. The call fails for an unknown root, with
    /// `cooling-down`, and with `needs-edition-2` for an ability of a game's own in edition 1.
    Result<ChainOutcome> start(RootId root, std::optional<Entity> target = {});
    Result<ChainOutcome> start(std::string_view root, std::optional<Entity> target = {});
    /// The same, without the outcome.
    Result<> use(std::string_view interaction, std::optional<Entity> target = {});

private:
    detail::ModuleCell* module_;
    Entity entity_;
};

}  // namespace tickwell
