// How the arguments of recorded calls are written and read. As for a save, one function serves both.
#pragma once

#include <tickwell/actor.hpp>
#include <tickwell/combat.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/save.hpp>

#include "save/archive.hpp"

namespace tickwell::detail {

/// What holds an argument of this type.
template <class Parameter>
using Held =
    std::conditional_t<std::is_same_v<Parameter, std::string_view>, std::string, std::remove_cvref_t<Parameter>>;

template <class Io>
class Arguments {
public:
    explicit Arguments(Io& io) : io_(io) {}

    void operator()(auto&... values) { (carry(values), ...); }

private:
    template <class T>
    void carry(T& value) {
        if constexpr (std::is_enum_v<T>) {
            auto number = static_cast<std::underlying_type_t<T>>(value);
            io_(number);
            value = static_cast<T>(number);
        } else {
            io_(value);
        }
    }
    /// A call may answer one that is not finite with an error, and a replay must make that call too.
    void carry(double& number) {
        auto bits = std::bit_cast<std::uint64_t>(number);
        io_(bits);
        number = std::bit_cast<double>(bits);
    }
    /// Some calls take one that is longer than a save may have.
    void carry(Duration& time) {
        std::int64_t flicks = time.count();
        io_(flicks);
        time = Duration{flicks};
    }
    void carry(std::optional<Duration>& time) {
        bool is_given = time.has_value();
        io_(is_given);
        if (is_given) carry(time ? *time : time.emplace());
    }

    // The calls use these as indices.
    void carry(Predictable& value) { io_(UpTo{value, Predictable::All}); }
    void carry(GearSlot& value) { io_(UpTo{value, GearSlot::Utility}); }

    void carry(Modifier& value) {
        io_(value.amount, UpTo{value.calculation, Calculation::Multiplicative}, UpTo{value.target, Bound::Max},
            value.custom, value.arguments);
    }
    void carry(Position& value) { io_(value.x, value.y, value.z); }
    void carry(EquipOptions& value) { io_(value.broken, value.plain); }
    void carry(ApplyOptions& value) { (*this)(value.source, value.scale, value.duration); }
    void carry(PressOptions& value) { (*this)(value.targets, value.hold, value.bearing, value.refuse_if_failed); }
    void carry(Shot& value) { io_(value.projectile, value.vars, value.broken); }
    void carry(RoleChangeOptions& value) {
        io_(value.change_appearance, value.state, UpTo{value.keep_health, KeepHealth::Share});
    }
    void carry(Instant& value) { io_(value.seconds, value.nanoseconds); }
    void carry(TimeSettings& value) { io_(value.day_seconds, value.night_seconds, value.moon_phases); }
    void carry(Stimulus& value) { (*this)(value.kind, value.type, value.position, value.cause); }

    Io& io_;
};

}  // namespace tickwell::detail
