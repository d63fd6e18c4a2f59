// Signing in: from a client's secret to its entity, which in a network of worlds may be far away.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <tickwell/entity.hpp>
#include <variant>
#include <vector>

namespace tickwell::app {

/// 128 random bits, in hexadecimal.
std::string make_secret();
/// Whether `make_secret` could have given it.
bool is_well_formed_secret(std::string_view secret);
/// In a time that does not depend on where they differ.
bool same_secret(std::string_view a, std::string_view b);

struct Knock {
    std::string secret;
    /// What a new player gets, if nobody has `secret`.
    std::string new_secret;
    /// There is always room for the admin.
    bool is_admin = false;
};

namespace verdict {
struct Admitted {
    std::string name, secret;
    Entity entity;
    bool is_new = false, displaced_another = false;
};
/// Ask again in the next tick. The reason is empty while it is only a matter of moments.
struct Waiting {
    std::string reason{};
};
struct Elsewhere {
    std::string world, address;
};
struct NoRoom {};
}  // namespace verdict

using Verdict = std::variant<verdict::Admitted, verdict::Waiting, verdict::Elsewhere, verdict::NoRoom>;

class Doorkeeper {
public:
    virtual ~Doorkeeper() = default;

    /// The result is called, between ticks, until it says something other than Waiting. It never blocks.
    virtual std::function<Verdict()> knock(const Knock& knock) = 0;
    /// The names of clients' players, connected or not.
    virtual std::set<std::string> player_names() = 0;
    /// A new player has left, soon and without having asked for anything.
    virtual void passed_by(const std::string& /*name*/) {}

    /// Whether this entity is on its way to another world.
    virtual bool is_leaving(Uuid /*uuid*/) { return false; }
    /// Empty for a world that is in no network.
    [[nodiscard]] virtual std::string own_world() const { return {}; }
    [[nodiscard]] virtual std::vector<std::string> other_worlds() const { return {}; }
};

}  // namespace tickwell::app
