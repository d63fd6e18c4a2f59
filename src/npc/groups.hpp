#pragma once

#include "core/bits.hpp"
#include "pack/fields.hpp"

// NPC groups, which are sets of roles, and the attitudes that a role takes to them.

namespace tickwell::detail {

/// An entity, as far as groups tell entities apart.
struct Member {
    /// Empty for a player.
    std::optional<AssetIndex> role;
    /// It has the role of the NPC that asks.
    bool is_kin;
};

struct GroupDef {
    /// `$player` and `$self` are names like any other, and stand before the roles.
    static constexpr std::uint32_t player = 0, self = 1, first_role = 2;

    [[nodiscard]] bool contains(Member member) const {
        if (!member.role) return names.test(player);
        return names.test(first_role + *member.role) || (member.is_kin && names.test(self));
    }

    Bitset names{};
    /// The groups that it is made from and that no pack has.
    std::vector<AssumptionSite> gaps{};
};

/// The groups that one field names.
struct GroupList {
    [[nodiscard]] bool contains(Member member) const {
        return std::ranges::any_of(known, [&](const GroupDef* group) { return group->contains(member); });
    }

    std::vector<const GroupDef*> known{};
    /// It also names one that no pack has.
    bool has_unknown = false;
};

enum class Attitude : std::uint8_t { Ignore, Hostile, Neutral, Friendly, Revered };
inline constexpr std::array<std::string_view, 5> attitude_names{"Ignore", "Hostile", "Neutral", "Friendly", "Revered"};

struct AttitudeGroupDef {
    /// Empty if none of its groups has that entity.
    [[nodiscard]] std::optional<Attitude> towards(Member member) const;

    /// By Attitude.
    std::array<GroupList, attitude_names.size()> groups{};
};

struct GroupCatalogue {
    /// By AssetIndex.
    std::vector<GroupDef> groups;
    std::vector<AttitudeGroupDef> attitudes;
};

/// Before the roles, which point into them.
void load_groups(Loader& loader);

/// Assumes each group that is missing, and those that the others lack. `effect` is what Tickwell does then.
GroupList read_group_list(Fields& owner, const Key& key, std::string_view effect);

void describe_group(Fields& fields);
void read_attitude_group(Fields& fields, AttitudeGroupDef& attitudes);

}  // namespace tickwell::detail
