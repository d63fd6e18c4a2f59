#include "server/sight.hpp"

#include <algorithm>
#include <set>

#include "base/json_writer.hpp"

namespace tickwell::app {

Scene::Scene(const World& world, const std::set<std::string>& player_names, std::vector<NamedEntity> players,
             std::size_t sight)
    : world_(world), players_(std::move(players)), sight_(sight) {
    for (const auto& [name, group] : world.resource<Cast>().groups) {
        if (player_names.contains(name)) continue;
        groups_[crowd_size_] = {&name, &group};
        crowd_size_ += group.members.size();
    }
}

std::vector<NamedEntity> Scene::seen_by(const NamedEntity& player, std::size_t arrival) const {
    std::vector<NamedEntity> seen{player};
    const std::size_t room_for_players = std::max(sight_ / 4 + 1, sight_ - std::min(sight_, crowd_size_));
    for (auto other = players_.begin(); other != players_.end() && seen.size() < room_for_players; ++other)
        if (other->second != player.second) seen.push_back(*other);

    const std::size_t room = std::min(sight_ - std::min(sight_, seen.size()), crowd_size_);
    const std::size_t first = arrival * sight_ % (crowd_size_ - room + 1);
    // Those that were despawned or have travelled keep their places, so the stretch goes on past some of them.
    constexpr std::size_t most_passed_over = 1000;
    const std::size_t most_looks = std::min(room + most_passed_over, crowd_size_);
    for (std::size_t looks = 0; looks < most_looks && seen.size() < sight_; ++looks) {
        const std::size_t number = (first + looks) % crowd_size_;
        const auto& [before, entry] = *std::prev(groups_.upper_bound(number));
        const auto [name, group] = entry;
        const Uuid member = group->members[number - before];
        if (world_.find(member)) seen.emplace_back(group->name_of(*name, number - before), member);
    }
    return seen;
}

std::string change_sight(World& world, ViewerId viewer, const std::vector<NamedEntity>& before,
                         const std::vector<NamedEntity>& after) {
    Tracker tracker{world};
    std::set<Uuid> kept;
    for (const auto& [name, uuid] : after) kept.insert(uuid);
    for (const auto& [name, uuid] : before)
        if (const auto entity = world.find(uuid); entity && !kept.contains(uuid)) tracker.hide(viewer, *entity);

    return json_object([&](JsonWriter& json) {
        json.member("type", "names").member("names", [&] {
            for (const auto& [name, uuid] : after)
                if (const auto entity = world.find(uuid))
                    json.member(std::to_string(static_cast<int>(tracker.show(viewer, *entity))), name);
        });
    });
}

}  // namespace tickwell::app
