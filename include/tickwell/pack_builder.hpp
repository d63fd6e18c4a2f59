// A pack that is written in C++. docs/reference/own-game.md shows it at work.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tickwell/assets.hpp>
#include <tickwell/combat.hpp>
#include <tickwell/effects.hpp>
#include <tickwell/stats.hpp>
#include <vector>

namespace tickwell {

/// So much of the stat, or of the cause of damage, with that id.
struct NamedAmount {
    std::string id{};
    float amount = 0;
};

/// Moves a stat's max, or an attribute's value. Factors on a max are summed, so that two of 0.5 make 1, unless
/// WorldOptions::stacking is Product.
struct StatBonus {
    std::string stat{};
    float amount = 0;
    Calculation calculation = Calculation::Additive;
};

struct StatSpec {
    struct Regeneration {
        float amount = 0;
        Duration every = std::chrono::seconds{1};
        /// The share of the range at which a gain stops.
        float up_to = 1;
        /// It waits for this long after its entity was hurt.
        Duration after_damage{};
    };

    /// Modifiers move its value, and give it back.
    bool attribute = false;
    /// It starts full, or if it is an attribute at its min, unless this says otherwise.
    std::optional<float> initial{};
    float min = 0, max = 0;
    /// What each point of an attribute adds to its max, or to its value if it is an attribute too.
    std::vector<NamedAmount> derived{};
    /// None of these runs on the dead.
    std::vector<Regeneration> regeneration{};
    /// Other players' clients get it.
    bool shared = false;
};

struct EffectSpec {
    /// What applying it again does to the time left. In a file the default is Ignore.
    enum class Overlap : std::uint8_t { Ignore, Extend, Overwrite };

    /// Without one it lasts until it is removed, unless one pulse is all that it does. It then ends with that.
    std::optional<Duration> duration{};
    Overlap overlap = Overlap::Overwrite;
    int max_stacks = 1;
    bool per_source = false;
    std::vector<StatBonus> bonuses{};
    /// The time between pulses. With 0 there is one, in the first tick.
    Duration every{};
    /// What a pulse deals, by cause, and what it adds, by stat. Damage is rounded to a whole number each time.
    std::vector<NamedAmount> damage{}, changes{};
    std::vector<std::string> kinds{}, immune_to{};
    bool invulnerable = false, shared = false;
};

/// A root interaction of edition 2. If its user cannot pay, it fails and starts no cooldown.
struct AbilitySpec {
    std::vector<NamedAmount> costs{};
    Duration cooldown{};
    /// The time from paying until the rest happens.
    Duration cast_time{};
    /// Added to the user's stats.
    std::vector<NamedAmount> gains{};
    std::vector<std::string> effects_on_user{};
    /// For each of its targets. The user is passed over if it is among them.
    std::vector<NamedAmount> damage{};
    std::vector<std::string> effects_on_targets{};
};

struct ItemSpec {
    GearSlot slot = GearSlot::Weapon;
    std::vector<StatBonus> bonuses{};
    /// The ability that each button starts while it is held.
    std::map<Button, std::string> buttons{};
};

/// Writes the files that a pack would have, so what it makes is loaded and checked as any pack is: look at
/// Assets::diagnostics. Each call throws UsageError for an id that is empty, starts with a dot, has a slash or is taken
/// in any letter case; for a number that is not finite or a time below 0; and for buttons on armour.
class PackBuilder {
public:
    /// `name` stands for the pack in messages.
    explicit PackBuilder(std::string name) : name_(std::move(name)) {}

    PackBuilder& stat(std::string_view id, const StatSpec& spec);
    PackBuilder& effect(std::string_view id, const EffectSpec& spec);
    PackBuilder& ability(std::string_view id, const AbilitySpec& spec);
    PackBuilder& item(std::string_view id, const ItemSpec& spec);
    /// A cause of damage.
    PackBuilder& cause(std::string_view id);
    /// Any asset, for all that the structs cannot say.
    PackBuilder& json(AssetKind kind, std::string_view id, std::string text);

    [[nodiscard]] Pack pack() const;

private:
    std::string name_;
    std::map<std::string, std::string> files_;
    std::set<std::string> folded_files_;
};

}  // namespace tickwell
