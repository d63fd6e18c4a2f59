// The packs of the benchmark, as run-time data.
#pragma once

#include <cstdint>
#include <vector>

#include "../workloads.hpp"

namespace baseline {

using u32 = std::uint32_t;
using u64 = std::uint64_t;
using Flicks = std::int64_t;

constexpr Flicks kSecond = bench::second, kNever = INT64_MIN / 2;

enum StatId : std::uint8_t {
    Health,
    Oxygen,
    Stamina,
    Mana,
    SignatureEnergy,
    Ammo,
    StaminaRegenDelay,
    SignatureCharges,
    MagicCharges,
    Immunity,
    GlidingActive,
    DeployablePreview,
    Focus,
    kStats
};
enum Flag : u32 {  // NOLINT(performance-enum-size): the width of Actor::flags
    Dead = 1,
    Sprinting = 2,
    Gliding = 4,
    Suffocating = 8,
    Guarding = 16,
    Charging = 32,
    Creative = 64,
    Invulnerable = 128,
    Desert = 256,
    StaminaBroken = 512,
    StaminaBrokenImmune = 1024,
    Armored = 2048,
    Blessed = 4096
};
enum class Test : std::uint8_t { Flag, NoDamageTaken, OutOfCombat, StatGte, StatLte };

struct ConditionDef {
    Test test;
    bool inverse = false;
    u32 subject = 0;
    float amount = 0;
    Flicks delay = 0;
};
using ConditionDefs = std::vector<ConditionDef>;
struct RateDef {
    ConditionDefs conditions;
    float amount;
};
struct RuleDef {
    float amount;
    Flicks interval;
    ConditionDefs conditions = {};
    bool percentage = false, clampAtZero = false;
    std::vector<RateDef> rates = {};
};
// An interaction. The two effects in play carry no modifiers, so each is one flag.
struct Step {
    enum : std::uint8_t { ApplyEffect, ClearEffect, SetStat } type;
    u32 subject;
    u32 unless = 0;
    float amount = 0;
};
struct TriggerDef {
    bool atZero = false;
    std::vector<Step> chain = {};
};
struct StatDef {
    float initial, min, max;
    bool resetToMax = false;
    std::vector<RuleDef> rules = {};
    TriggerDef onMin = {}, onMax = {};
    bool ignoreInvulnerability = false;
    // `max` has this much in it for each initial point of that attribute.
    u32 derivedFrom = 0;
    float derivedAmount = 0;
};
using Pack = std::vector<StatDef>;

inline Pack makePack(const bench::Workload& workload) {
    auto ms = [](Flicks n) { return n * (kSecond / 1000); };
    auto is = [](Flag f) { return ConditionDef{Test::Flag, false, f}; };
    auto isNot = [](Flag f) { return ConditionDef{Test::Flag, true, f}; };
    auto since = [](Test t, Flicks delay) { return ConditionDef{t, false, 0, 0, delay}; };
    auto rested = [&](bool belowZero) {
        return ConditionDefs{{Test::StatGte, false, StaminaRegenDelay},
                             isNot(Guarding),
                             isNot(Sprinting),
                             isNot(Gliding),
                             {Test::StatGte, belowZero, Stamina}};
    };
    const ConditionDef alive = isNot(Dead);
    const RuleDef creative{1, ms(500), {alive, is(Creative)}, true};
    Pack p(workload.stats, StatDef{0, 0, 0});
    p[Health] = {100,
                 0,
                 100,
                 true,
                 {{0.05F, ms(500), {alive, since(Test::NoDamageTaken, ms(3000))}, true},
                  {-2, ms(1000), {alive, {Test::StatLte, false, Oxygen}}}}};
    p[Oxygen] = {100,
                 0,
                 100,
                 false,
                 {{25, ms(500), {alive, isNot(Suffocating)}}, creative, {-3, ms(500), {alive, is(Suffocating)}}}};
    p[Stamina] = {10,
                  -4,
                  10,
                  false,
                  {{0.3F, ms(100), rested(false)},
                   creative,
                   {0.3F, ms(100), rested(true)},
                   {-0.1F, ms(100), {is(Sprinting)}, false, true},
                   {-0.1F, ms(100), {is(Gliding)}, false, true}}};
    p[Stamina].onMin = {
        true, {{Step::ApplyEffect, StaminaBroken, StaminaBrokenImmune}, {Step::SetStat, StaminaRegenDelay, 0, -0.5F}}};
    p[Stamina].onMax = {false, {{Step::ClearEffect, StaminaBroken}}};
    p[Mana] = {
        100, 0, 100, true, {{0.02F, ms(200), {alive, since(Test::NoDamageTaken, ms(2000)), isNot(Charging)}, true}}};
    p[StaminaRegenDelay] = {0, -60, 0, false, {{0.1F, ms(100), {isNot(Gliding)}}}};
    p[SignatureCharges] = {0, 0, 100};
    p[MagicCharges] = {0, 0, 0, false, {{1, ms(2000)}}};
    p[Immunity] = {0, 0, 100, false, {{-0.1F, ms(100)}}};
    p[GlidingActive] = {
        0, 0, 1, false, {{1, ms(100), {is(Gliding)}, false, true}, {-1, ms(100), {isNot(Gliding)}, false, true}}};
    p[GlidingActive].onMin = {false, {{Step::SetStat, StaminaRegenDelay, 0, -2}}};
    p[GlidingActive].ignoreInvulnerability = true;
    p[DeployablePreview] = {0, 0, 1};
    p[Focus] = {100,
                0,
                100,
                false,
                {{5, ms(1000), {since(Test::OutOfCombat, ms(3000))}, false, false, {{{is(Desert)}, 0.5F}}}}};
    if (workload.rpg) {
        p[bench::speed] = {8, 0, 99};
        p[bench::strength] = p[bench::vitality] = {5, 0, 99};
        p[Health].derivedFrom = bench::vitality;
        p[Health].derivedAmount = 10;
        p[Mana].derivedFrom = bench::strength;
        p[Mana].derivedAmount = 5;
    }
    if (workload.gear) p[Health].rules.push_back({1, ms(500), {is(Armored)}});
    if (workload.host_condition) p[Focus].rules[0].conditions.push_back(is(Blessed));
    return p;
}

}  // namespace baseline
