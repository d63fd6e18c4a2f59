// Interactions as their files define them: steps, and what leads from one to another.
#pragma once

#include <deque>
#include <memory>
#include <tickwell/combat.hpp>
#include <tickwell/explain.hpp>
#include <unordered_map>

#include "damage/definitions.hpp"
#include "effects/definitions.hpp"

namespace tickwell::detail {

struct Step;
class StepRun;
struct Outline;

/// Names a place in the packs, or an id, in a way that lasts through saves and edits elsewhere. 0 is none.
using PlaceKey = std::uint64_t;

/// What a step has its chain do next.
struct Move {
    enum class Kind : std::uint8_t {
        /// The step is over, and `to` follows it. With no `to`, the enclosing list goes on.
        Branch,
        /// The same, where `to` is a part of the step, as the last member of a list is.
        Enter,
        /// `to` runs, and then the step is resumed.
        Call,
        /// The step is resumed at `until`.
        Wait,
        /// The step is resumed when something wakes it.
        Sleep,
    };

    static Move branch(const Step* to, std::string_view via) { return {Kind::Branch, false, to, via}; }
    static Move failing(const Step* to) { return {Kind::Branch, true, to, "Failed"}; }
    static Move enter(const Step* to, std::string_view via = {}) { return {Kind::Enter, false, to, via}; }
    static Move call(const Step& to) { return {Kind::Call, false, &to}; }
    static Move wait(Duration until) { return {.kind = Kind::Wait, .until = until}; }
    static Move sleep() { return {Kind::Sleep}; }

    Kind kind;
    bool failed = false;
    const Step* to = nullptr;
    /// The field that led there, for traces.
    std::string_view via{};
    Duration until{};
};

/// What one type of step does, with the fields of one step. It keeps nothing between calls: all that a step remembers
/// while it waits is its position, a number that is saved with the chain.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    virtual Move start(StepRun& run) const = 0;
    /// By default it goes to `Next`.
    virtual Move resume(StepRun& run) const;

    /// Whether it changes nothing, and only says where to go.
    [[nodiscard]] virtual bool only_decides() const { return false; }
    /// Why it has just failed, for a person. Empty if there is no more to say than that it has.
    [[nodiscard]] virtual std::string explain_failure(const StepRun& /*run*/) const { return {}; }
    /// What it blocks with while it is held.
    [[nodiscard]] virtual const GuardDef* guard() const { return nullptr; }
    /// The root that starts when that guard blocks.
    [[nodiscard]] virtual const Step* on_block() const { return nullptr; }
    /// Adds what it may do. By default that is whatever its fields lead to.
    virtual void outline(const Step& step, Outline& outline) const;
};

struct TimerName {
    PlaceKey key = 0;
    /// Empty for the timer of a root that has no id.
    std::string_view text{};
};

struct CooldownDef {
    std::optional<TimerName> timer{};
    Duration length{};
    /// Entry k is how long a charge takes to return while k are held.
    std::vector<Duration> charges{};
    std::optional<bool> interrupts_recharge{};
    /// A start spends the timer if there is one, but does not make it.
    bool skips_reset = false;
    const Json* source = nullptr;
};

struct Step {
    std::unique_ptr<const Behaviour> behaviour{};
    /// How long it waits once it has succeeded. 0 for the types that do not wait.
    Duration wait{};
    const Step *next = nullptr, *failed = nullptr;
    Assumed assumed{};
    bool on_target = false, cancel_on_item_change = true;
    /// No pack has the id. It is reported to the host, and succeeds.
    bool missing = false;
    /// Its type is not Tickwell's to perform.
    bool reported = false;

    std::string_view id{}, type{};
    const Json* source = nullptr;
    /// How a save refers to it.
    PlaceKey key = 0;
    /// Every step that its fields lead to.
    std::vector<const Step*> links{};

    /// These count when it is the root that starts a chain.
    TimerName timer{};
    std::optional<CooldownDef> cooldown{};

    [[nodiscard]] Span span() const { return source ? source->span : Span{}; }
};

using VarId = std::uint32_t;

/// An item's or a role's InteractionVars.
struct VarSet {
    struct Var {
        VarId id;
        std::string_view name;
        const Step* root;
    };

    [[nodiscard]] const Step* find(VarId id) const {
        const auto found = std::ranges::lower_bound(vars, id, {}, &Var::id);
        return found != vars.end() && found->id == id ? found->root : nullptr;
    }

    PlaceKey key = 0;
    /// In order of id.
    std::vector<Var> vars{};
};

/// A projectile, which has damage, or a projectile config, which has roots.
struct ProjectileDef {
    PlaceKey key = 0;
    std::optional<float> damage{};
    const Step *on_hit = nullptr, *on_miss = nullptr;
    /// If there is one, the host flies it.
    Launcher launcher{};
    Assumed assumed{};
};

/// What an item does besides moving stats.
struct ItemUse {
    /// By Button.
    std::array<const Step*, button_names.size()> roots{};
    const VarSet* vars = nullptr;
    /// Its InteractionModifiers for `Dodge`, in file order.
    std::vector<StatModifier> dodge{};
};

/// Every step, as one edition reads it.
struct Program {
    [[nodiscard]] std::size_t position(AssetKind kind, AssetIndex index) const {
        return kind == AssetKind::RootInteraction ? index : root_count + index;
    }
    [[nodiscard]] const Step& file(AssetKind kind, AssetIndex index) const { return steps[position(kind, index)]; }

    /// Roots, then the other files, then those written inline or only named. A deque, since reading one adds others.
    std::deque<Step> steps;
    std::size_t root_count = 0;
    /// By ChainId.
    std::vector<const Step*> triggers;
};

/// Things that a save refers to by key.
template <class T>
class ByKey {
public:
    /// Returns the key that it got: a place that is read twice, as a role's may be, needs two.
    PlaceKey add(PlaceKey wanted, const T& thing) {
        PlaceKey key = wanted;
        for (std::uint64_t& twins = twins_[wanted]; key == 0 || !things_.try_emplace(key, &thing).second;)
            key = random_word(wanted, twins++);
        return key;
    }
    [[nodiscard]] const T* find(PlaceKey key) const {
        const auto found = things_.find(key);
        return found == things_.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<PlaceKey, const T*> things_;
    std::unordered_map<PlaceKey, std::uint64_t> twins_;
};

struct InteractionCatalogue {
    /// The editions differ in which types and fields they know, so each has its own reading of the files.
    Program instant, timed;

    /// The rest is edition 2's. By the item's AssetIndex.
    std::vector<ItemUse> items;
    std::deque<VarSet> var_sets;
    std::deque<ProjectileDef> projectiles;
    std::unordered_map<PlaceKey, std::string_view> timer_names;
    ByKey<Step> steps_by_key;
    ByKey<VarSet> vars_by_key;
    ByKey<ProjectileDef> projectiles_by_key;
};

/// A walk over all that a root may lead to.
struct Outline {
    const AssetData& data;
    const DamageCatalogue& damage;
    const VarSet* vars;
    RootOutline& found;
    std::vector<const Step*> pending{};
};

}  // namespace tickwell::detail
