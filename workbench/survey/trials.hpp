#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <tickwell/explain.hpp>
#include <tickwell/world.hpp>

#include "survey/survey.hpp"

// The parts of a survey. Each trial has a world of its own, so that what the world assumed is that trial's.

namespace tickwell::workbench {

inline WorldOptions trial_options() { return {.journal = true, .edition = 2, .rolls = Rolls::Middle, .traces = true}; }

/// A player who stands far off, and whom nothing kills at once.
Entity spawn_dummy(World& world);

/// One change to one stat, in words.
struct Change {
    std::string stat, text;
};
/// What the gear and effects that an entity has do to its stats' bounds and rules.
std::vector<Change> standing_changes(const World& world, Entity entity);
/// "Health max +20: 100 becomes 120; ...".
std::string changes_text(const std::vector<Change>& changes);

/// Follows an entity's effects to their end, and adds up their pulses.
class Aftermath {
public:
    Aftermath(World& world, std::vector<Entity> bearers) : world_(world), bearers_(std::move(bearers)) {}

    /// Call it after each tick that somebody else runs.
    void read_tick();
    /// Calls `after_tick` after each.
    void run_to_the_end(const std::function<void()>& after_tick = {});
    [[nodiscard]] std::vector<Change> pulses(Entity bearer) const;

private:
    struct Total {
        double amount = 0;
        std::uint64_t pulses = 0;
    };

    /// Empty once no finite effect is left.
    [[nodiscard]] std::optional<Duration> time_to_next_end() const;
    [[nodiscard]] bool has_effects() const;

    World& world_;
    std::vector<Entity> bearers_;
    std::map<std::pair<std::uint32_t, StatId>, Total> totals_;
    std::optional<Duration> last_pulse_;
    Duration shortest_gap_ = max_duration;
};

void try_stats(const Assets& assets, std::span<const std::string> ids, Survey& result);
void try_effect(const Assets& assets, const std::string& id, Survey& result);
void try_item(const Assets& assets, const std::string& id, Survey& result);
void try_role(const Assets& assets, const std::string& id, Survey& result);

/// One button, held that long.
Survey::Move try_button(const Assets& assets, const std::string& item, GearSlot hand, const RootOutline& root,
                        Duration hold);
/// The damage and effects in vars that no root could run. Its texts are empty if there are none.
Survey::Move move_of_vars(const std::string& owner, const std::string& name, const std::vector<RootOutline>& vars);

/// What one press did, and how long it was until the next.
struct Beat {
    /// By cause.
    std::map<std::string, double> damage{};
    std::map<StatId, double> cost{};
    Duration length{};

    friend bool operator==(const Beat&, const Beat&) = default;
};
/// Fills in the blows, damage, cost and period from the cycle that the beats settle into. If there is none, they are
/// means over all the beats.
void describe_rhythm(const Assets& assets, std::span<const Beat> beats, Survey::Move& move);

}  // namespace tickwell::workbench
