#pragma once

#include <algorithm>
#include <cmath>
#include <tickwell/actor.hpp>
#include <vector>

#include "ecs/entity_table.hpp"

namespace tickwell::detail {

inline double squared_distance(Position a, Position b) {
    const double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + y * y + z * z;
}

inline bool within(double squared, double range) { return range >= 0 && squared <= range * range; }

struct RoleDef;

/// Entities sorted by the column of the world that they stand in, and oldest first within it.
///
/// A herd that is spawned together stands on one spot, and a search from each of its members would look at all the
/// others. So each entry knows where the run of its role and the run of its spot end, and a search can jump there.
class Grid {
public:
    /// Where a search goes on.
    enum class Next : std::uint8_t { Entity, Role, Spot, Nowhere };

    void clear() { entries_.clear(); }
    void add(Identity who, Position position, const RoleDef* role = nullptr) {
        entries_.push_back({key(cell(position.x), cell(position.z)), who, position, role});
    }
    void sort() {
        std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair{entry.key, entry.who.serial}; });
        for (std::size_t index = entries_.size(); index-- > 1;) {
            const Entry& later = entries_[index];
            Entry& earlier = entries_[index - 1];
            if (earlier.role == later.role) earlier.same_role += later.same_role;
            if (earlier.position == later.position) earlier.same_spot += later.same_spot;
        }
    }

    /// Calls `visit(Identity, squared distance)` for each entity in range, but for those that it says to jump over.
    template <class Visit>
    void search(Position centre, double range, Visit&& visit) const {
        const std::uint64_t last_x = cell(centre.x + range), first_z = cell(centre.z - range),
                            last_z = cell(centre.z + range);
        auto entry = entries_.begin();
        const auto skip_to = [&](std::uint64_t x) {
            entry = std::ranges::lower_bound(entry, entries_.end(), key(x, first_z), {}, &Entry::key);
        };
        skip_to(cell(centre.x - range));
        while (entry != entries_.end() && entry->key >> 32U <= last_x) {
            const std::uint64_t x = entry->key >> 32U, z = entry->key & 0xFFFF'FFFFU;
            if (z < first_z || z > last_z) {
                skip_to(z < first_z ? x : x + 1);
                continue;
            }
            const double squared = squared_distance(centre, entry->position);
            switch (within(squared, range) ? visit(entry->who, squared) : Next::Spot) {
                case Next::Entity: ++entry; break;
                case Next::Role: entry += entry->same_role; break;
                case Next::Spot: entry += entry->same_spot; break;
                case Next::Nowhere: return;
            }
        }
    }

private:
    struct Entry {
        std::uint64_t key;
        Identity who;
        Position position;
        const RoleDef* role;
        /// How many in a row, from this one on.
        std::uint32_t same_role = 1, same_spot = 1;
    };

    static std::uint64_t cell(double coordinate) {
        constexpr double size = 16, half = 1U << 30U;
        return static_cast<std::uint64_t>(std::clamp(std::floor(coordinate / size), -half, half) + half);
    }
    static std::uint64_t key(std::uint64_t x, std::uint64_t z) { return x << 32U | z; }

    std::vector<Entry> entries_;
};

}  // namespace tickwell::detail
