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

/// Entities sorted by the column of the world that they stand in, and oldest first within it.
class Grid {
public:
    void clear() { entries_.clear(); }
    void add(Identity who, Position position) {
        entries_.push_back({key(cell(position.x), cell(position.z)), who, position});
    }
    void sort() {
        std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair{entry.key, entry.who.serial}; });
    }

    /// Calls `visit(Identity, squared distance)` for each entity in range, until it returns false.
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
            if (const double squared = squared_distance(centre, entry->position);
                within(squared, range) && !visit(entry->who, squared))
                return;
            ++entry;
        }
    }

private:
    struct Entry {
        std::uint64_t key;
        Identity who;
        Position position;
    };

    static std::uint64_t cell(double coordinate) {
        constexpr double size = 16, half = 1U << 30U;
        return static_cast<std::uint64_t>(std::clamp(std::floor(coordinate / size), -half, half) + half);
    }
    static std::uint64_t key(std::uint64_t x, std::uint64_t z) { return x << 32U | z; }

    std::vector<Entry> entries_;
};

}  // namespace tickwell::detail
