#include "commands/cast.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "commands/arguments.hpp"

namespace tickwell::workbench {

std::optional<Uuid> Cast::find(std::string_view name) const {
    if (const auto single = groups.find(name);
        single != groups.end() && !single->second.numbered && !single->second.members.empty())
        return single->second.members[0];
    for (std::size_t cut = name.find_last_not_of("0123456789") + 1; cut < name.size(); ++cut) {
        const auto group = groups.find(name.substr(0, cut));
        const auto number = parse_number<std::size_t>(name.substr(cut));
        if (group != groups.end() && group->second.numbered && number && name[cut] != '0' &&
            *number <= group->second.members.size())
            return group->second.members[*number - 1];
    }
    return std::nullopt;
}

bool Cast::is_in_use(const World& world, std::string_view name) const {
    const auto exists = [&](Uuid uuid) { return world.find(uuid).has_value(); };
    const auto group = groups.find(name);
    const auto holder = find(name);
    return (holder && exists(*holder)) || (group != groups.end() && std::ranges::any_of(group->second.members, exists));
}

Cast::Group& Cast::reserve(const World& world, const Word& name, std::optional<std::size_t> count) {
    if (name.text.empty() || name.text.find('.') != std::string::npos || name.is("time") || name.is("world"))
        name.refuse("bad-value", "a name cannot be empty, have a dot in it, or be `time` or `world`");
    const auto require_free = [&](const std::string& wanted) {
        if (is_in_use(world, wanted))
            name.refuse("name-in-use", fmt::format("the name {} is in use", backquoted(wanted)));
    };
    require_free(name.text);
    if (count && may_clash(name.text))
        for (std::size_t number = 1; number <= *count; ++number) require_free(name.text + std::to_string(number));
    if (count && may_clash(name.text))
        for (std::size_t number = 1; number <= *count; ++number) forget(name.text + std::to_string(number));
    forget(name.text);
    return groups[name.text] = {count.has_value()};
}

// `pig1` could be a name of its own, a member of `pig`, or have a member `pig11` in common with it.
bool Cast::may_clash(const std::string& group) const {
    const auto longer = groups.upper_bound(group);
    if (longer != groups.end() && longer->first.starts_with(group)) return true;
    for (std::size_t cut = group.find_last_not_of("0123456789") + 1; cut < group.size(); ++cut)
        if (groups.contains(group.substr(0, cut))) return true;
    return false;
}

void Cast::forget(const std::string& name) {
    const auto group = groups.extract(name);
    if (!group) return;
    for (const Uuid member : group.mapped().members) {
        deaths.erase(member);
        destinations.erase(member);
        for (auto tally = tallies.lower_bound({member, ""}); tally != tallies.end() && tally->first.first == member;)
            tally = tallies.erase(tally);
    }
}

Uuid Cast::uuid(const Word& name) const {
    if (const auto found = find(name.text)) return *found;
    if (const auto group = groups.find(name.text); group != groups.end() && !group->second.members.empty())
        name.refuse("usage", fmt::format("{} is a group, and only one entity fits here", backquoted(name.text)),
                    name.text + "1");
    std::vector<std::string> names;
    for_each(3, [&](const std::string& known, Uuid /*uuid*/) { names.push_back(known); });
    name.refuse_unknown("entity called", names);
}

Entity Cast::one(const World& world, const Word& name) const {
    if (const auto entity = world.find(uuid(name))) return *entity;
    if (const auto left = destinations.find(uuid(name)); left != destinations.end())
        name.refuse("travelled", fmt::format("{} has travelled to {}", backquoted(name.text), left->second));
    name.refuse("despawned", fmt::format("{} was despawned", backquoted(name.text)));
}

std::vector<Entity> Cast::all(const World& world, const Word& name) const {
    const auto group = groups.find(name.text);
    if (group == groups.end() || !group->second.numbered) return {one(world, name)};
    std::vector<Entity> left;
    for (const Uuid member : group->second.members)
        if (const auto entity = world.find(member)) left.push_back(*entity);
    return left;
}

void Cast::for_each(std::size_t most, const std::function<void(const std::string&, Uuid)>& visit) const {
    for (const auto& [name, group] : groups)
        for (std::size_t index = 0; index < std::min(most, group.members.size()); ++index)
            visit(group.name_of(name, index), group.members[index]);
}

std::map<Uuid, std::string> Cast::names_of(const std::set<Uuid>& wanted) const {
    std::map<Uuid, std::string> names;
    for (const auto& [name, group] : groups)
        for (std::size_t index = 0; index < group.members.size(); ++index)
            if (wanted.contains(group.members[index])) names[group.members[index]] = group.name_of(name, index);
    return names;
}

void Cast::name_newcomers(std::span<const NpcSpawned> births) {
    if (births.empty()) return;
    std::set<Uuid> parents;
    for (const NpcSpawned& birth : births) parents.insert(birth.parent_uuid);

    const std::map<Uuid, std::string> names = names_of(parents);
    for (const NpcSpawned& birth : births) {
        const auto parent = names.find(birth.parent_uuid);
        if (parent == names.end()) continue;
        // Names would grow with each generation. Past this length a newcomer joins its parent's brothers.
        constexpr std::size_t longest_name = 100;
        const std::string& name = parent->second;
        const std::size_t last_slash = name.rfind('/');
        const bool is_too_long = name.size() > longest_name && last_slash != std::string::npos;
        Group& brood = groups[is_too_long ? name.substr(0, last_slash + 1) : name + "/"];
        brood.numbered = true;
        brood.members.push_back(birth.uuid);
    }
}

Bytes Cast::encode() const {
    std::ostringstream out;
    for (const auto& [name, group] : groups) {
        out << "group " << std::quoted(name) << ' ' << group.numbered << ' ' << group.members.size();
        for (const Uuid member : group.members) out << ' ' << member.high << ' ' << member.low;
        out << '\n';
    }
    for (const auto& [key, times] : tallies)
        out << "tally " << std::quoted(key.second) << ' ' << key.first.high << ' ' << key.first.low << ' ' << times
            << '\n';
    for (const auto& [who, death] : deaths) {
        const Uuid killer = death.killer.value_or(Uuid{});
        out << "death \"\" " << who.high << ' ' << who.low << ' ' << death.moment.count() << ' '
            << death.killer.has_value() << ' ' << killer.high << ' ' << killer.low << '\n';
    }
    for (const auto& [who, world] : destinations)
        out << "left " << std::quoted(world) << ' ' << who.high << ' ' << who.low << '\n';
    return out.str();
}

std::optional<Cast> Cast::decode(std::string_view bytes) {
    Cast cast;
    std::istringstream in{std::string{bytes}};
    for (std::string kind, name; in >> kind >> std::quoted(name);) {
        Uuid uuid;
        if (kind == "tally" && in >> uuid.high >> uuid.low) {
            in >> cast.tallies[{uuid, name}];
        } else if (kind == "left" && in >> uuid.high >> uuid.low) {
            cast.destinations[uuid] = name;
        } else if (kind == "death" && in >> uuid.high >> uuid.low) {
            Duration::rep moment = 0;
            bool has_killer = false;
            Uuid killer;
            in >> moment >> has_killer >> killer.high >> killer.low;
            cast.deaths[uuid] = {Duration{moment}, has_killer ? std::optional{killer} : std::nullopt};
        } else if (std::size_t size = 0; kind == "group" && in >> cast.groups[name].numbered >> size) {
            for (auto& members = cast.groups[name].members; size > 0 && in >> uuid.high >> uuid.low; --size)
                members.push_back(uuid);
        } else {
            return std::nullopt;
        }
        if (!in) return std::nullopt;
    }
    return cast;
}

void Cast::count(Uuid who, const std::string& what, std::uint64_t times) {
    std::uint64_t& total = tallies[{who, what}];
    total += std::min(times, std::numeric_limits<std::uint64_t>::max() - total);
}

std::uint64_t Cast::tally(Uuid who, const std::string& what) const {
    const auto found = tallies.find({who, what});
    return found == tallies.end() ? 0 : found->second;
}

}  // namespace tickwell::workbench
