// Stat values, modifiers, and the events that report them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/assets.hpp>
#include <tickwell/store.hpp>
#include <vector>

namespace tickwell {

/// Who could have foreseen a change, and so receives it as an operation and not as its result.
enum class Predictable : std::uint8_t { None, Self, All };

enum class Bound : std::uint8_t { Min, Max };
enum class Calculation : std::uint8_t { Additive, Multiplicative };

/// Moves a bound: (base + the additive amounts) x (the sum of the multiplicative amounts). Two x1.5 give x3, as in
/// the game, unless the world's stacking is Product.
///
/// On an attribute it moves the value instead: (base + the additive amounts) x each factor. One on Min is ignored
/// there, with a Warning.
struct Modifier {
    float amount = 0;
    Calculation calculation = Calculation::Additive;
    Bound target = Bound::Max;
    /// If not empty, the Registry's modifier of this name is applied after the static ones, and given `arguments`.
    std::string custom{};
    std::vector<float> arguments{};

    friend bool operator==(const Modifier&, const Modifier&) = default;
};

struct KeyedModifier {
    std::string key;
    Modifier modifier;

    friend bool operator==(const KeyedModifier&, const KeyedModifier&) = default;
};

/// An event: some write changed this value during the tick or just before it. There is one per entity and stat, also
/// when the value changed back. A change of bounds alone is not reported.
struct StatChanged {
    Entity entity;
    StatId stat;
    float value;
};

/// An event: a stat with MinValueEffects or MaxValueEffects reached that bound. Its interactions run in the next tick.
struct StatTriggered {
    Entity entity;
    StatId stat;
    Bound bound;
    std::string_view sound;
    Node particles;
};

enum class Operation : std::uint8_t { PutModifier, RemoveModifier, Add, Set, Minimize, Maximize, Reset };

/// An event, while the world keeps a journal: one operation on a stat, in the order in which they happened. An
/// operation that changed nothing is left out unless it is predictable.
struct JournalEntry {
    Entity entity;
    StatId stat;
    Operation operation;
    Predictable predictable;
    /// For Add (subtracting adds the negative) and Set (which regeneration does).
    float operand;
    /// The stat after the operation.
    float value, min, max;
    /// For PutModifier and RemoveModifier.
    std::shared_ptr<const KeyedModifier> modifier;
};

/// A view of one entity's stats. Every call checks the handle, the stat and its numbers, and throws UsageError for a
/// dead handle, an unknown stat, NaN or infinity. Like all views, it must not outlive its world.
class Stats {
public:
    Stats(Store& store, Entity entity);

    [[nodiscard]] float get(StatId stat) const;
    /// What writes and rules change: an attribute before its modifiers, and any other stat's value.
    [[nodiscard]] float base(StatId stat) const;
    [[nodiscard]] float min(StatId stat) const;
    [[nodiscard]] float max(StatId stat) const;
    /// From 0 at min to 1 at max; 0 if they are equal.
    [[nodiscard]] float percent(StatId stat) const;

    /// Writes clamp to the bounds and return the new value. They ignore invulnerability and death: see Actor::damage.
    float set(StatId stat, float value, Predictable predictable = Predictable::None);
    float add(StatId stat, float amount, Predictable predictable = Predictable::None);
    float subtract(StatId stat, float amount, Predictable predictable = Predictable::None);
    float minimize(StatId stat, Predictable predictable = Predictable::None);
    float maximize(StatId stat, Predictable predictable = Predictable::None);
    /// To the initial value or to max, as the stat's ResetType says.
    float reset(StatId stat, Predictable predictable = Predictable::None);

    /// Adds or replaces the modifier under `key`. The value is clamped to the new bounds, never scaled or refilled.
    void put_modifier(StatId stat, std::string_view key, const Modifier& modifier,
                      Predictable predictable = Predictable::None);
    /// Returns whether there was one.
    bool remove_modifier(StatId stat, std::string_view key, Predictable predictable = Predictable::None);
    [[nodiscard]] std::optional<Modifier> modifier(StatId stat, std::string_view key) const;
    /// In byte order of their keys, which is the order in which they apply.
    [[nodiscard]] std::vector<KeyedModifier> modifiers(StatId stat) const;

private:
    friend class World;
    Stats(detail::ModuleCell* module, Entity entity) : module_(module), entity_(entity) {}

    detail::ModuleCell* module_;
    Entity entity_;
};

}  // namespace tickwell
