#include "npc/groups.hpp"

#include <fmt/format.h>

#include "npc/pattern.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

struct WrittenGroup {
    std::vector<const Json*> included_groups, excluded_groups, included_roles, excluded_roles;
};

WrittenGroup read_group(Fields& fields) {
    return {fields.texts({"IncludeGroups", "Groups whose roles it starts with."}),
            fields.texts({"ExcludeGroups", "Groups whose roles are then taken out."}),
            fields.texts({"IncludeRoles", "Roles that are then added: ids, patterns with * and ?, $player or $self."}),
            fields.texts({"ExcludeRoles", "Roles that are taken out last."})};
}

/// Works each group out once, after the groups that it names.
class GroupResolver {
public:
    GroupResolver(Loader& loader, std::vector<WrittenGroup> written, std::vector<GroupDef>& groups)
        : loader_(loader), written_(std::move(written)), groups_(groups), is_done_(groups.size()) {}

    /// False, with an error for the file that is being read, if the group leads into a cycle.
    bool resolve(AssetIndex index, const Span& named_at) {
        if (is_done_[index]) return true;
        if (!enter(index, named_at)) return false;
        const WrittenGroup& written = written_[index];
        GroupDef group;
        const bool is_sound =
            take_groups(written.included_groups, true, group) && take_groups(written.excluded_groups, false, group);
        path_.pop_back();
        if (!is_sound) return false;

        for (const Json* role : written.included_roles) take_roles(*role, true, group);
        for (const Json* role : written.excluded_roles) take_roles(*role, false, group);
        groups_[index] = std::move(group);
        is_done_[index] = true;
        return true;
    }

private:
    bool enter(AssetIndex index, const Span& named_at) {
        if (const auto start = std::ranges::find(path_, index); start != path_.end()) {
            std::string cycle;
            for (auto step = start; step != path_.end(); ++step) cycle += id(*step) + " -> ";
            loader_.error(named_at, "cycle", "groups form a cycle: " + cycle + id(index));
            return false;
        }
        if (path_.size() == limits::parent_chain) {
            loader_.error(named_at, "limit", fmt::format("groups may nest at most {} deep", limits::parent_chain));
            return false;
        }
        path_.push_back(index);
        return true;
    }

    bool take_groups(const std::vector<const Json*>& names, bool includes, GroupDef& group) {
        for (const Json* name : names) {
            const auto part = loader_.refer(AssetKind::NpcGroup, name->text, name->span, "it counts as empty");
            if (!part || !loader_.shelf(AssetKind::NpcGroup).files[*part].root) {
                add_gap(group, {Assumption::Kind::Missing, part ? Assumption::Remedy::None : Assumption::Remedy::Base,
                                name->text, name->span, "NPC group", "it counts as empty"});
                continue;
            }
            if (!resolve(*part, name->span)) return false;
            groups_[*part].names.for_each([&](std::uint32_t member) { put(group, member, includes); });
            for (const AssumptionSite& gap : groups_[*part].gaps) add_gap(group, gap);
        }
        return true;
    }

    void take_roles(const Json& entry, bool includes, GroupDef& group) {
        // A pattern respects letter case, and a plain name does not.
        const bool is_pattern = entry.text.find_first_of("*?") != std::string_view::npos;
        const auto names = [&](std::string_view name) {
            return is_pattern ? matches_pattern(entry.text, name, Wildcards::StarAndMark) : same_id(entry.text, name);
        };
        if (names("$player")) put(group, GroupDef::player, includes);
        if (names("$self")) put(group, GroupDef::self, includes);

        const std::vector<AssetFile>& roles = loader_.shelf(AssetKind::Role).files;
        if (is_pattern) {
            for (AssetIndex role = 0; role < roles.size(); ++role)
                if (names(roles[role].id)) put(group, GroupDef::first_role + role, includes);
        } else if (!entry.text.starts_with('$')) {
            if (const auto role = loader_.refer(AssetKind::Role, entry))
                put(group, GroupDef::first_role + *role, includes);
        }
    }

    static void put(GroupDef& group, std::uint32_t member, bool includes) {
        if (includes)
            group.names.set(member);
        else
            group.names.reset(member);
    }

    static void add_gap(GroupDef& group, const AssumptionSite& gap) {
        if (std::ranges::count(group.gaps, gap.subject, &AssumptionSite::subject) == 0) group.gaps.push_back(gap);
    }

    [[nodiscard]] const std::string& id(AssetIndex index) const {
        return loader_.shelf(AssetKind::NpcGroup).files[index].id;
    }

    Loader& loader_;
    std::vector<WrittenGroup> written_;
    std::vector<GroupDef>& groups_;
    std::vector<bool> is_done_;
    std::vector<AssetIndex> path_;
};

}  // namespace

std::optional<Attitude> AttitudeGroupDef::towards(Member member) const {
    // For its own kind a role looks up `$self` alone.
    const auto has_member = [&](const GroupDef* group) {
        return member.is_kin ? group->names.test(GroupDef::self) : group->contains(member);
    };
    for (std::size_t attitude = groups.size(); attitude-- > 0;)
        if (std::ranges::any_of(groups.at(attitude).known, has_member)) return static_cast<Attitude>(attitude);
    return std::nullopt;
}

GroupList read_group_list(Fields& owner, const Key& key, std::string_view effect) {
    Loader& loader = owner.loader();
    GroupList list;
    for (const Json* name : owner.texts(key)) {
        const auto index = loader.refer(AssetKind::NpcGroup, name->text, name->span, effect);
        if (index && loader.data().usable(AssetKind::NpcGroup, *index)) {
            const GroupDef* group = list.known.emplace_back(&loader.catalogue<GroupCatalogue>().groups[*index]);
            for (const AssumptionSite& gap : group->gaps) loader.assume(gap);
            continue;
        }
        if (index)
            loader.assume(
                {Assumption::Kind::Missing, Assumption::Remedy::None, name->text, name->span, "NPC group", effect});
        list.has_unknown |= !name->text.empty();
    }
    return list;
}

void describe_group(Fields& fields) { read_group(fields); }

void read_attitude_group(Fields& fields, AttitudeGroupDef& attitudes) {
    fields.object({"Groups", "The NPC groups that get each attitude."}, Keys::Open, [&](Fields& by_attitude) {
        for (std::size_t attitude = 0; attitude < attitude_names.size(); ++attitude)
            attitudes.groups.at(attitude) =
                read_group_list(by_attitude, {attitude_names.at(attitude), "NPC groups."}, "it counts as empty");
    });
}

void load_groups(Loader& loader) {
    auto& catalogue = loader.catalogue<GroupCatalogue>();
    catalogue.groups.resize(loader.shelf(AssetKind::NpcGroup).files.size());
    catalogue.attitudes.resize(loader.shelf(AssetKind::AttitudeGroup).files.size());

    std::vector<WrittenGroup> written(catalogue.groups.size());
    loader.read_each_again(AssetKind::NpcGroup,
                           [&](AssetIndex index, Fields& fields) { written[index] = read_group(fields); });
    GroupResolver resolver{loader, std::move(written), catalogue.groups};
    loader.for_each_file(AssetKind::NpcGroup,
                         [&](AssetIndex index, const Json& root) { resolver.resolve(index, root.span); });

    loader.leniently([&] {
        loader.read_each(AssetKind::AttitudeGroup, Keys::Open, [&](AssetIndex index, Fields& fields) {
            read_attitude_group(fields, catalogue.attitudes[index]);
        });
    });
}

}  // namespace tickwell::detail
