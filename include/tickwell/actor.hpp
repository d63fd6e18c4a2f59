// What an entity is doing, where it is, and whether it lives: the facts that conditions read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/store.hpp>
#include <tuple>

namespace tickwell {

enum class Flag : std::uint8_t { Sprinting, Gliding, Charging, Guarding, Suffocating, Invulnerable };
/// What a Condition step tests. Each is off until Actor::set_stand_in turns it on.
inline constexpr std::array<std::string_view, 5> movement_stand_ins{"Jumping", "Swimming", "Crouching", "Running",
                                                                    "Flying"};

enum class GameMode : std::uint8_t { Adventure, Creative };

struct Position {
    double x = 0, y = 0, z = 0;

    friend bool operator==(Position, Position) = default;
};

/// An event: Health reached its min. The entity stays in the world until it is despawned or respawned.
struct Died {
    Entity entity;
    /// The handle is dead if the entity has since changed its role or left. This still names it.
    Uuid uuid{};
    /// Whose blow or effect it was. Empty if it was nobody's, or if Health ran out in another way.
    std::optional<Uuid> killer_uuid{};
    /// Exact, and so at or before the `now` of the tick.
    Duration moment{};

    /// `auto [entity] = died;` binds the handle alone.
    template <std::size_t>
    [[nodiscard]] Entity& get() {
        return entity;
    }
    template <std::size_t>
    [[nodiscard]] const Entity& get() const {
        return entity;
    }
};

/// A view of one entity. Every call throws UsageError if the handle is dead.
class Actor {
public:
    Actor(Store& store, Entity entity);

    [[nodiscard]] bool alive() const;
    [[nodiscard]] bool is_player() const;
    /// By its flag, its role or an active effect.
    [[nodiscard]] bool invulnerable() const;

    /// Takes `amount` (0 or more, rounded half up) from Health, and starts the delays of NoDamageTaken and
    /// OutOfCombat. Returns false, having done nothing, if the entity is dead or protected by invulnerability.
    bool damage(float amount, std::optional<Entity> attacker = {});
    /// Makes the entity alive, removes its effects, recalculates, and resets every stat. It works on the living too.
    void respawn();
    /// Brings the dead back with that much Health, and leaves their other stats as they are. Returns false, having done
    /// nothing, for the living. Throws UsageError unless that is above Health's min.
    bool revive(float health = 1);

    [[nodiscard]] bool flag(Flag flag) const;
    void set_flag(Flag flag, bool on);
    /// A stand-in answers for a type of condition, sensor or filter that nobody registered. A name such as
    /// `HasSkill[Skill=Mining]` answers only where that field has that value, and wins over the type's own. If several
    /// of those apply, off wins. The `movement_stand_ins` are set here too.
    [[nodiscard]] bool stand_in(std::string_view name) const;
    void set_stand_in(std::string_view name, bool on);

    /// Empty for none, which is how an entity starts.
    [[nodiscard]] std::string environment() const;
    void set_environment(std::string_view id);
    [[nodiscard]] GameMode game_mode() const;
    /// Throws UsageError for an NPC.
    void set_game_mode(GameMode mode);
    [[nodiscard]] Position position() const;
    void set_position(Position position);

private:
    friend class World;
    Actor(detail::ModuleCell* module, Entity entity) : module_(module), entity_(entity) {}

    detail::ModuleCell* module_;
    Entity entity_;
};

}  // namespace tickwell

template <>
struct std::tuple_size<tickwell::Died> : std::integral_constant<std::size_t, 1> {};
template <>
struct std::tuple_element<0, tickwell::Died> : std::type_identity<tickwell::Entity> {};
