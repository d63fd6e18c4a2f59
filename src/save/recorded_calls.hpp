// The calls that a recording holds.
//
// Each call that changes a world starts with `if (is_recorded(...)) return recorded<&View::call>(...)`. That notes it,
// and makes it again with the log switched off. A replay reads the arguments by the same member's signature, so the two
// cannot disagree.
#pragma once

#include "ecs/store_core.hpp"
#include "save/call_arguments.hpp"

namespace tickwell::detail {

template <auto... Members>
struct CallList {};

/// Members that share their name with another.
namespace overload {
inline constexpr Result<> (Gear::*equip)(GearSlot, std::string_view, EquipOptions) = &Gear::equip;
inline constexpr Result<> (Effects::*apply_by_id)(std::string_view, const ApplyOptions&) = &Effects::apply;
inline constexpr Result<> (Effects::*apply)(EffectId, const ApplyOptions&) = &Effects::apply;
inline constexpr Result<> (Effects::*remove)(EffectId) = &Effects::remove;
inline constexpr Result<ChainOutcome> (Effects::*start)(RootId, std::optional<Entity>) = &Effects::start;
}  // namespace overload

/// A call's place here is its code in a recording, so add new ones at the end. One that only hands on to another of
/// these is not listed.
using ViewCalls =
    CallList<&Stats::set, &Stats::add, &Stats::minimize, &Stats::maximize, &Stats::reset, &Stats::put_modifier,
             &Stats::remove_modifier, &Actor::damage, &Actor::respawn, &Actor::revive, &Actor::set_flag,
             &Actor::set_stand_in, &Actor::set_environment, &Actor::set_game_mode, &Actor::set_position,
             overload::equip, &Gear::unequip, &Gear::queue_clear, &Gear::request_recalculation, &Gear::recalculate,
             overload::apply_by_id, overload::apply, overload::remove, &Effects::dispel, &Effects::use, overload::start,
             &Combat::press, &Combat::release, &Combat::cancel_chains, &Combat::attack, &Combat::stop_attacking,
             &Combat::damage, &Combat::land, &Npc::request_role, &Npc::set_state, &Npc::set_target, &Npc::interact,
             &Npc::attack, &Npc::wake, &Clock::set_dilation, &Clock::set_time, &Clock::set_paused,
             &Clock::set_settings>;

template <auto Member, auto... Members>
consteval CallCode code_in(CallList<Members...> /*list*/, CallCode first) {
    constexpr std::array is_it{std::is_same_v<CallList<Member>, CallList<Members>>...};
    static_assert(std::ranges::count(is_it, true) == 1, "add this call to its list");
    return static_cast<CallCode>(static_cast<int>(first) + (std::ranges::find(is_it, true) - is_it.begin()));
}

/// `subject` is the view's entity. A clock and a world have none.
template <class Value, class Target, class... Parameters>
Value record_call(CallLog& log, CallCode code, Entity subject, Target& target, Value (Target::*member)(Parameters...),
                  std::type_identity_t<Parameters>... values) {
    ByteWriter bytes;
    Saving out{bytes, {}, false};
    std::tuple<Entity, Held<Parameters>...> held{subject, values...};
    std::apply(Arguments{out}, held);
    if constexpr (std::is_void_v<Value>) {
        log.record(code, bytes.view(), [&] { (target.*member)(values...); });
    } else {
        std::optional<Value> result;
        log.record(code, bytes.view(), [&] { result.emplace((target.*member)(values...)); });
        return std::move(result).value();
    }
}

[[gnu::always_inline]] inline bool is_recorded(const ModuleCell* cell) { return cell->core->call_log != nullptr; }

/// Out of line, and with a view of its own, so that a world which does not record pays only for `is_recorded`.
template <auto Member, class View, class... Values>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a reference would keep the caller's numbers out of registers
[[gnu::noinline, gnu::cold]] auto recorded(const ModuleCell* cell, View view, Entity subject, Values... values) {
    constexpr CallCode code = code_in<Member>(ViewCalls{}, CallCode::FirstOfViews);
    return record_call(*cell->core->call_log, code, subject, view, Member, values...);
}

}  // namespace tickwell::detail
