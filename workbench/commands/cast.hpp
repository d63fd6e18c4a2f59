#pragma once

#include <map>
#include <optional>
#include <set>
#include <tickwell/world.hpp>

#include "commands/script.hpp"

namespace tickwell::workbench {

/// The names that a scenario gave, and what it has counted for their entities. They follow UUIDs, not handles.
class Cast {
public:
    struct Group {
        /// Whether its members are NAME1 to NAMEn, and not just NAME.
        bool numbered = false;
        std::vector<Uuid> members{};

        /// `name` is the group's own.
        [[nodiscard]] std::string name_of(const std::string& name, std::size_t index) const {
            return numbered ? name + std::to_string(index + 1) : name;
        }
    };

    struct Death {
        Duration moment{};
        std::optional<Uuid> killer{};
    };

    /// Makes the name an empty group. Refused while it, or a name that it would give, is a living entity's.
    Group& reserve(const World& world, const Word& name, std::optional<std::size_t> count);

    /// Whether an entity that is here has this name, or is in the group of this name.
    [[nodiscard]] bool is_in_use(const World& world, std::string_view name) const;

    /// Drops a name or a group's, and with it the tallies that nothing could ask for any more.
    void forget(const std::string& name);
    [[nodiscard]] std::optional<Uuid> find(std::string_view name) const;
    /// Refused for an unknown name or a group's.
    [[nodiscard]] Uuid uuid(const Word& name) const;
    /// Also refused if it was despawned, or has travelled.
    [[nodiscard]] Entity one(const World& world, const Word& name) const;
    /// One entity, or all that are left of a group.
    [[nodiscard]] std::vector<Entity> all(const World& world, const Word& name) const;

    /// Calls `visit(name, uuid)` for the first `most` of each group, in order of name.
    void for_each(std::size_t most, const std::function<void(const std::string&, Uuid)>& visit) const;

    /// The names of those among `wanted` that have one. It looks at every name, so ask for many at once.
    [[nodiscard]] std::map<Uuid, std::string> names_of(const std::set<Uuid>& wanted) const;
    /// Those that `cow` spawns are `cow/1`, `cow/2` and so on, in the group `cow/`.
    void name_newcomers(std::span<const NpcSpawned> births);

    /// Tallies such as "Mana.min". They outlast their entity, for as long as it has its name.
    void count(Uuid who, const std::string& what, std::uint64_t times = 1);
    [[nodiscard]] std::uint64_t tally(Uuid who, const std::string& what) const;

    /// It is a resource of its world, and saved with it.
    static constexpr const char* saved_name = "tickwell.names";
    [[nodiscard]] Bytes encode() const;
    static std::optional<Cast> decode(std::string_view bytes);

    std::map<std::string, Group, std::less<>> groups;
    std::map<std::pair<Uuid, std::string>, std::uint64_t> tallies;
    /// The last of each entity, in edition 2.
    std::map<Uuid, Death> deaths;
    /// The worlds to which those have travelled who still have a name here.
    std::map<Uuid, std::string> destinations;

private:
    [[nodiscard]] bool may_clash(const std::string& group) const;
};

}  // namespace tickwell::workbench
