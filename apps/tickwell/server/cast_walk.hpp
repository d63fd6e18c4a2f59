#pragma once

#include "commands/cast.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// Goes through every name of a world, a few in each tick, since a world may have millions. The names may change
/// between two steps.
class CastWalk {
public:
    /// How many names the server looks at in one tick, for one purpose.
    static constexpr std::size_t names_for_each_tick = 10'000;

    /// Calls `visit(uuid, name)` for up to `most` more, in order of name. `name()` spells it, which costs more than
    /// the rest. Returns whether that was the end, after which it starts again.
    template <class Visit>
    bool step(const Cast& cast, std::size_t most, const Visit& visit) {
        for (auto entry = cast.groups.lower_bound(group_); entry != cast.groups.end(); ++entry) {
            const Cast::Group& group = entry->second;
            if (entry->first != group_) member_ = 0;
            for (; member_ < group.members.size(); ++member_) {
                if (most-- == 0) {
                    group_ = entry->first;
                    return false;
                }
                visit(group.members[member_], [&] { return group.name_of(entry->first, member_); });
            }
        }
        *this = {};
        return true;
    }

private:
    std::string group_;
    std::size_t member_ = 0;
};

}  // namespace tickwell::app
