#pragma once

#include <random>

#include "cluster/courier.hpp"
#include "cluster/residents.hpp"
#include "server/checkpoints.hpp"
#include "server/doorkeeper.hpp"
#include "server/transport.hpp"

namespace tickwell::app {

/// Signing in to a world of a network. A player's row says where it is. If that is here, the client waits until the
/// entity is here too, since a new player comes as any traveller does.
class Gate final : public Doorkeeper {
public:
    Gate(Session& session, Residents& residents, Courier& courier, Checkpoints& checkpoints, std::string world,
         std::uint64_t seed)
        : session_(session),
          residents_(residents),
          courier_(courier),
          checkpoints_(checkpoints),
          world_(std::move(world)),
          uuids_(seed) {}

    std::function<Verdict()> knock(const Knock& knock) override;
    std::set<std::string> player_names() override;
    bool is_leaving(Uuid uuid) override { return residents_.unloaded().contains(uuid); }
    [[nodiscard]] std::string own_world() const override { return world_; }
    [[nodiscard]] std::vector<std::string> other_worlds() const override { return other_worlds_; }

    void set_served_worlds(std::vector<std::string> names);

private:
    struct Search {
        Knock knock;
        Uuid new_uuid;
        std::future<Courier::Whereabouts> awaited{};
        std::optional<Courier::Whereabouts> found{};
        SteadyTime next_inquiry{};
        bool is_new = false;
    };

    Verdict go_on(Search& search);
    bool has_room();
    void inquire(Search& search);
    Verdict judge_own_row(const Search& search, const Traveller& row);

    Session& session_;
    Residents& residents_;
    Courier& courier_;
    Checkpoints& checkpoints_;
    std::string world_;
    std::vector<std::string> other_worlds_;
    /// A new player has its row before it has its entity.
    std::mt19937_64 uuids_;
    std::size_t players_ = 0;
    SteadyTime next_count_;
};

}  // namespace tickwell::app
