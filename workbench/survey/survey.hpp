// What a pack does, found by trying each of its assets on a fresh player or NPC.
#pragma once

#include <optional>
#include <tickwell/assets.hpp>

#include "report/series.hpp"

namespace tickwell::workbench {

struct Survey {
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
    };
    /// One thing that an item or effect does to one stat.
    struct Influence {
        std::string kind, id, when, stat, change;
    };
    struct RoleChange {
        std::string from, to, when;
    };
    struct Role {
        std::string id, missing_template;
        float health;
    };

    std::vector<Stat> stats{};
    std::vector<Influence> influences{};
    std::vector<Role> roles{};
    std::vector<RoleChange> role_changes{};
};

/// Leaves out the assets of the built-in pack and of bases.
Survey survey(const Assets& assets);

/// "12.5 s", "never".
std::string outcome_text(const Survey::Trial& trial);

}  // namespace tickwell::workbench
