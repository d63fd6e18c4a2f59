// Which entities each client is shown.
#pragma once

#include <tickwell/network.hpp>

#include "commands/cast.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

using NamedEntity = std::pair<std::string, Uuid>;

/// Shares out what there is to see among the clients that do not choose. A client sees itself, then the first players
/// to arrive, who get a quarter of its sight or all that the scenario's entities leave, and then a stretch of those
/// entities. Each client's stretch starts further on, so that a crowd is spread over its viewers.
class Scene {
public:
    /// `players` are those who are connected, in order of arrival. `player_names` has the others' too.
    Scene(const World& world, const std::set<std::string>& player_names, std::vector<NamedEntity> players,
          std::size_t sight);

    /// `arrival` is how many clients came before this one.
    [[nodiscard]] std::vector<NamedEntity> seen_by(const NamedEntity& player, std::size_t arrival) const;

private:
    const World& world_;
    std::vector<NamedEntity> players_;
    std::size_t sight_;
    /// Each group of the scenario's, after how many entities of the others.
    std::map<std::size_t, std::pair<const std::string*, const Cast::Group*>> groups_;
    std::size_t crowd_size_ = 0;
};

/// Hides what is in `before` alone and shows `after`. Returns the JSON message that names what the viewer now sees.
std::string change_sight(World& world, ViewerId viewer, const std::vector<NamedEntity>& before,
                         const std::vector<NamedEntity>& after);

}  // namespace tickwell::app
