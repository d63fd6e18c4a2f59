// What both layouts share.
#pragma once

#include <algorithm>
#include <entt/entity/registry.hpp>
#include <map>
#include <string>

#include "pack.hpp"

namespace baseline {

enum class Entity : u64 {};  // EnTT's default handle stops at about a million entities
using Registry = entt::basic_registry<Entity>;

struct Poison {
    Flicks clock = 0;
};
struct Toxin {
    Flicks left = 0, clock = 0;
    u32 stacks = 0;
    Entity source{};
};
struct Frost {
    Flicks left = 0;
};

struct Actor {
    u32 flags = 0, changed = 0;
    Flicks lastDamage = kNever, lastCombat = kNever;
};
struct Value {
    float value, min, max;
};
struct Modifier {
    bool onMax, multiplicative;
    float amount;
};
using Modifiers = std::map<std::string, Modifier, std::less<>>;

inline Value initialValue(const StatDef& d) { return {std::clamp(d.initial, d.min, d.max), d.min, d.max}; }
inline bool paused(float amount, const Value& v) { return amount > 0 ? v.value >= v.max : v.value <= v.min; }
inline float pulseOf(const RuleDef& r, const Value& v) { return r.percentage ? r.amount * (v.max - v.min) : r.amount; }
inline float addPulse(const RuleDef& r, const Value& v, float p, float pulse) {
    return r.clampAtZero && pulse < 0 && v.min < 0 ? std::max(p + pulse, std::min(p, 0.0F)) : p + pulse;
}

}  // namespace baseline
