// What a pack does, found by trying each of its assets on a fresh player or NPC.
#pragma once

#include <functional>
#include <optional>
#include <tickwell/assets.hpp>
#include <tickwell/assumptions.hpp>

#include "report/series.hpp"

namespace tickwell::workbench {

struct Survey {
    /// What a row rests on. It is whole if there is nothing.
    using Gaps = std::vector<Assumption>;

    struct Trial {
        /// "fill" or "drain".
        std::string goal;
        bool after_damage;
        /// Empty if it never gets there.
        std::optional<double> seconds{};
        /// It was still on its way when the trial was given up.
        bool timed_out = false;
        Series curve{};
    };
    struct Stat {
        StatType type;
        /// A stat with no range of its own is tried with this much added to its max.
        float raised_by = 0;
        std::vector<Trial> trials{};
        bool is_attribute = false;
    };
    /// One thing that an item or effect does to one stat.
    struct Influence {
        std::string kind, id, when, stat, change;
        Gaps gaps{};
    };
    /// What a button of an item does, or an attack of a role.
    struct Move {
        std::string owner, name;
        /// In words: each press of its cycle, what a use costs, and what else a use does.
        std::string blows{}, cost{}, does{};
        /// Means over its cycle. They are empty if they are unknown.
        std::optional<double> damage{}, period{};
        Gaps gaps{};
    };
    struct Armor {
        std::string id, slot, stats, resistances, enhancements;
        Gaps gaps{};
    };
    /// An item or effect that showed nothing, but that could not be tried in full.
    struct Untried {
        std::string id;
        Gaps gaps;
    };
    struct RoleChange {
        std::string from, to;
        /// All that must hold. With none, it changes as soon as it may.
        std::vector<std::string> conditions;
        Location where;
    };
    struct Role {
        std::string id, missing_template;
        float health;
        /// The template is among them.
        std::vector<std::string> missing_files;
    };

    std::vector<Stat> stats{};
    std::vector<Influence> influences{};
    std::vector<Move> weapons{}, uses{}, attacks{};
    std::vector<Armor> armor{};
    std::vector<Untried> untried{};
    /// Items and effects that were tried in full, and showed nothing.
    std::vector<std::string> inert{};
    std::vector<Role> roles{};
    std::vector<RoleChange> role_changes{};
    /// Why each asset that has no row was left out.
    std::vector<Diagnostic> broken{};
    /// Role files that no NPC can have, and that are tried only as a part of those that use them.
    std::vector<std::string> templates{};
};

/// In edition 2. It leaves out the assets of the built-in pack and of bases. `progress` is told how many have been
/// tried.
Survey survey(const Assets& assets, const std::function<void(std::size_t done, std::size_t total)>& progress = {});

/// "12.5 s", "never".
std::string outcome_text(const Survey::Trial& trial);

}  // namespace tickwell::workbench
