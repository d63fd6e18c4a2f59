// Stats, rules and conditions as their files define them.
#pragma once

#include <optional>
#include <tickwell/actor.hpp>
#include <tickwell/assets.hpp>
#include <tickwell/registry.hpp>
#include <vector>

#include "core/text.hpp"
#include "pack/assumed.hpp"

namespace tickwell::detail {

constexpr std::size_t index_of(StatId stat) { return static_cast<std::size_t>(stat); }

/// One yes-or-no fact about an entity. The first are those of Flag, in its order; named ones follow these.
enum class Mark : std::uint32_t {  // NOLINT(performance-enum-size): named marks follow
    Sprinting,
    Gliding,
    Charging,
    Guarding,
    Suffocating,
    InvulnerableByFlag,
    InvulnerableByRole,
    InvulnerableByEffect,
    Invulnerable,
    Dead,
    Player,
    Creative,
    FirstNamed,
};

/// What a named mark says. It is the first letter of the mark's name.
enum class MarkKind : char {
    StandIn = 's',
    Answered = 'a',
    Environment = 'e',
    Effect = 'f',
    Holding = 'h',
    Wearing = 'w'
};

class MarkNames {
public:
    Mark intern(MarkKind kind, std::string_view id) { return to_mark(names_.intern(name(kind, id))); }
    [[nodiscard]] std::optional<Mark> find(MarkKind kind, std::string_view id) const {
        const auto index = names_.find(name(kind, id));
        return index ? std::optional{to_mark(*index)} : std::nullopt;
    }
    /// Calls `visit(Mark, std::string_view id)`.
    template <class Visit>
    void for_each(MarkKind kind, Visit&& visit) const {
        for (std::uint32_t index = 0; index < names_.size(); ++index)
            if (names_[index][0] == static_cast<char>(kind))
                visit(to_mark(index), std::string_view{names_[index]}.substr(1));
    }
    [[nodiscard]] std::size_t mark_count() const { return static_cast<std::size_t>(to_mark(names_.size())); }

private:
    static std::string name(MarkKind kind, std::string_view id) { return static_cast<char>(kind) + std::string{id}; }
    static Mark to_mark(std::uint32_t index) { return Mark{static_cast<std::uint32_t>(Mark::FirstNamed) + index}; }

    Names names_;
};

/// A moment that conditions count from.
enum class Stamp : std::uint8_t { Damage, Combat, ChargeEnd };
inline constexpr std::size_t stamp_count = 3;

/// What is assumed when a condition is asked about an entity that has none of the marks in `answers`.
struct Doubt {
    Assumed assumed;
    std::vector<Mark> answers{};
    /// For a stand-in: the flag that would answer it.
    std::string flag{};
};

/// A condition, reduced to the few forms that the engine evaluates.
struct Test {
    enum class Kind : std::uint8_t {
        /// Every one of `parts` holds.
        All,
        /// One of `parts` holds.
        Any,
        Marked,
        /// `lowest` <= the stat's value <= `highest`.
        InRange,
        /// Less than `delay` (or the config's, without one) has passed since the stamp.
        Recent,
        Host,
    };

    Kind kind = Kind::All;
    bool inverse = false;
    std::vector<Test> parts{};
    Mark mark{};
    StatId stat{};
    float lowest = 0, highest = 0;
    Stamp stamp{};
    std::optional<Duration> delay{};
    Condition host{};
    /// The condition in its file. Null for a part that no file spells out.
    const Json* source = nullptr;
    /// Those of its parts too.
    std::vector<Doubt> doubts{};
};

struct RateModifier {
    Test conditions;
    float factor = 0;
};

struct Rule {
    Duration interval{};
    float amount = 0;
    bool percentage = false, clamp_at_zero = false;
    Test conditions{};
    std::vector<RateModifier> rates{};
    /// The share of the range at which a gain stops, if that is short of max.
    std::optional<float> up_to{};
    const Json* source = nullptr;

    [[nodiscard]] bool gains() const { return amount > 0; }
};

/// An interaction's index in the catalogue of the module that runs chains.
using ChainId = std::uint32_t;

struct Trigger {
    bool at_zero = false;
    std::string_view sound{};
    const Json* particles = nullptr;
    std::optional<ChainId> chain{};
};

/// An entry of `Derived`: `amount` for each point of an attribute.
struct Derivation {
    StatId attribute;
    float amount;
    const Json* source;
};

struct StatDef : StatType {
    /// False for a gap: a stat whose file is broken, or that a world had before its packs changed.
    bool defined = false;
    std::vector<Rule> rules{};
    std::optional<Trigger> on_min{}, on_max{};
    bool is_attribute = false, is_life = false, is_built_in = false;
    /// In place of an InitialValue, since what is derived decides where full is.
    bool starts_full = false;
    std::vector<Derivation> derived{};
    /// The stats that are derived from this one. Each has a higher `depth` than it has.
    std::vector<StatId> dependents{};
    std::uint32_t depth = 0;
    /// Of a new entity, with what is derived.
    float usual_value = 0, usual_min = 0, usual_max = 0;
    Assumed assumed{};
    const Json* source = nullptr;

    [[nodiscard]] const std::optional<Trigger>& trigger(Bound bound) const {
        return bound == Bound::Min ? on_min : on_max;
    }
};

/// Rules that apply while an entity has a mark, as armour's do. They follow the stat's own, lower ranks first.
struct RuleSet {
    std::string id;
    int rank = 0;
    Mark mark{};
    std::vector<std::pair<StatId, std::vector<Rule>>> rules{};
};

struct StatCatalogue {
    [[nodiscard]] bool defined(StatId stat) const {
        return index_of(stat) < stats.size() && stats[index_of(stat)].defined;
    }
    [[nodiscard]] const StatDef& operator[](StatId stat) const { return stats[index_of(stat)]; }

    std::vector<StatDef> stats;
    /// The ids of `stats`, gaps too.
    Names ids;
    std::vector<StatId> defined_stats;
    bool has_attributes = false;
    /// The stats that rules know by what they mean. A game of its own may lack any of them.
    std::optional<StatId> life, stamina, stamina_regen_delay;
    std::vector<RuleSet> rule_sets;
    /// The named marks that some condition reads.
    MarkNames marks;
};

}  // namespace tickwell::detail
