#include <fmt/format.h>

#include "npc/read_combat.hpp"
#include "npc/role_checks.hpp"

namespace tickwell::detail {
namespace {

using Acted = std::optional<ActionDef::Form>;

struct ActionTypes : NodeTypes<ActionDef::Form> {};

std::vector<ActionDef> read_action_nodes(RoleReader& reader, Fields& owner, const Key& key, bool many);

Acted read_role_action(RoleReader& reader, Fields& fields) {
    const Json* id = fields.value(required("Role", "the role to change to"), Json::Type::Text);
    const Json* state = fields.value({"State", "The state to enter in the new role."}, Json::Type::Text);
    const bool change_appearance = fields.boolean({"ChangeAppearance", "True by default."}, true);
    KeepHealth keep_health = KeepHealth::No;
    fields.own_keys([&] {
        const Key key{"KeepHealth", "Keeps Health, or its share of the range, instead of refilling it."};
        keep_health = static_cast<KeepHealth>(fields.choice(key, -1, {"value", "share"}) + 1);
    });
    if (!id) return std::nullopt;
    reader.role_uses.emplace_back(id, state);
    return act::ChangeRole{id->text,
                           reader.loader.refer(AssetKind::Role, id->text, id->span, "this change is refused"),
                           change_appearance,
                           keep_health,
                           state ? state->text : "",
                           reader.add_cells(ClearedBy::RoleChange)};
}

Acted read_state_action(RoleReader& reader, Fields& fields, bool imported) {
    const Json* name =
        fields.value(required("State", imported ? "one of this component's _ImportStates" : "Main, Main.Sub or .Sub"),
                     Json::Type::Text);
    const bool clear =
        fields.boolean({"ClearState", "Clears Once marks and blocking positions. True by default."}, true);
    const Json* state = name && imported ? reader.scope().exported_state(name->text) : name;
    if (name && !state)
        reader.loader.error(
            name->span, "missing-reference",
            fmt::format("{} is not among the _ImportStates that the referring file gives _ExportStates for",
                        quote(name->text)));
    return state ? Acted{act::SetState{reader.state(*state, true), clear}} : std::nullopt;
}

Acted read_timeout(RoleReader& reader, Fields& fields) {
    return act::Timeout{reader.range(fields, {"Delay", "In seconds. [1, 1] by default."}, {{1}, {1}}),
                        fields.boolean({"DelayAfter", "Runs the action first, and then waits."}),
                        read_action_nodes(reader, fields, {"Action", "What runs when the delay is over."}, false),
                        reader.add_cells(ClearedBy::StateChange)};
}

Acted read_sequence(RoleReader& reader, Fields& fields) {
    const bool blocking = fields.boolean({"Blocking", "At most one action a tick."}),
               atomic = fields.boolean({"Atomic", "All of them, or none."});
    act::List list = read_actions(reader, fields, required("Actions", "the actions to run"), blocking, atomic);
    return list.actions.empty() ? Acted{} : std::move(list);
}

Acted read_pick(RoleReader& reader, Fields& fields) {
    act::Pick pick{{}, {}, reader.add_cells(ClearedBy::StateChange)};
    fields.objects(required("Actions", "the actions to pick one of"), Keys::Open, [&](Fields& choice) {
        const Number weight = reader.number(choice, {"Weight", "1 by default."}, 1);
        for (ActionDef& action :
             read_action_nodes(reader, choice, required("Action", "what runs if it is picked"), false)) {
            pick.actions.push_back(std::move(action));
            pick.weights.push_back(weight);
        }
    });
    return pick.actions.empty() ? Acted{} : std::move(pick);
}

Label read_name(RoleReader& reader, Fields& fields) {
    const Label name = reader.label(fields, required("Name", "the flag, alarm or timer"));
    reader.loader.scratch<NameUses>().set.insert(name);
    return name;
}

Acted read_timer_start(RoleReader& reader, Fields& fields) {
    const Range seconds = reader.range(fields, required("StartValueRange", "seconds at the first start"), {});
    return act::StartTimer{
        reader.role.timers.emplace_back(read_name(reader, fields)), seconds,
        reader.range(fields, {"RestartValueRange", "Seconds at later ones. The same by default."}, seconds),
        reader.number(fields, {"Rate", "1 by default."}, 1), fields.boolean({"Repeating", "It restarts at 0."})};
}

Acted read_timer_change(RoleReader& reader, Fields& fields) {
    return act::ModifyTimer{read_name(reader, fields), reader.optional_number(fields, {"SetValue", "Seconds."}),
                            reader.optional_number(fields, {"AddValue", "Seconds."}),
                            reader.optional_number(fields, {"Rate", "Its new rate."})};
}

Acted read_set_stat(RoleReader& reader, Fields& fields) {
    return act::SetStat{reader.stat(fields, required("Stat", "the stat to write"), "this does nothing"),
                        reader.number(fields, required("Value", "the number to write"), 0),
                        fields.boolean({"Add", "Adds it instead."})};
}

Acted read_entity_effect(RoleReader& reader, Fields& fields) {
    const Json* id = fields.value(required("EntityEffect", "the effect to apply"), Json::Type::Text);
    const bool on_target =
        fields.boolean({"UseTarget", "To the sensor's entity, and not the NPC. True by default."}, true);
    reader.role.needs_nearest |= on_target;
    return act::ApplyEffect{
        id ? reader.loader.refer(AssetKind::Effect, id->text, id->span, "nothing is applied") : std::nullopt,
        on_target};
}

Acted read_beacon_action(RoleReader& reader, Fields& fields) {
    act::Beacon beacon{
        reader.label(fields, required("Message", "the message's name")),
        reader.number(fields, {"Range", "64 by default."}, 64),
        reader.number(fields, {"ExpirationTime", "Seconds. 1 by default; below 0 it lasts until it is consumed."}, 1),
        reader.label(fields, {"SendTargetSlot", "The message is about this slot's entity, and not the sender."})};
    read_beacon_audience(reader, fields, beacon);
    return beacon;
}

Acted read_reset(RoleReader& /*reader*/, Fields& fields) {
    act::Reset reset;
    for (const Json* name : fields.texts({"Instructions", "Their Names. All by default."}))
        reset.names.push_back(name->text);
    return reset;
}

act::Host reported_action(RoleReader& reader, Fields& fields, const Json& type) {
    constexpr std::array only_show{
        "PlaySound", "PlayAnimation", "SpawnParticles", "DisplayName", "ModelAttachment", "SetInteractable", "Log"};
    if (std::ranges::count(only_show, type.text) == 0)
        reader.loader.assume(
            {Assumption::Kind::Host, Assumption::Remedy::None, type.text, type.span, "action", "it changed nothing"});
    return {{}, type.text, &reader.scope().resolve_all(fields.json())};
}

const ActionTypes& action_types(Loader& loader) {
    auto& types = loader.scratch<ActionTypes>();
    if (!types.empty()) return types;
    using R = RoleReader&;
    using Control = act::ControlTimer::Kind;
    const auto control = [](Control kind) {
        return [kind](R reader, Fields& fields) { return act::ControlTimer{read_name(reader, fields), kind}; };
    };
    const auto targeting = [](bool release) {
        return [release](R reader, Fields& fields) {
            return act::SetTarget{reader.label(fields, {"TargetSlot", "LockedTarget by default."}, locked_target),
                                  release};
        };
    };
    types.insert({
        {"Role", read_role_action},
        {"State", [](R reader, Fields& fields) { return read_state_action(reader, fields, false); }},
        {"ParentState", [](R reader, Fields& fields) { return read_state_action(reader, fields, true); }},
        {"Timeout", read_timeout},
        {"Sequence", read_sequence},
        {"Random", read_pick},
        {"SetFlag",
         [](R reader, Fields& fields) {
             return act::SetFlag{read_name(reader, fields), reader.truth(fields, {"SetTo", "True by default."}, true)};
         }},
        {"SetAlarm",
         [](R reader, Fields& fields) {
             return act::SetAlarm{
                 read_name(reader, fields),
                 reader.span_range(fields, required("DurationRange", "two ISO 8601 durations of game time"))};
         }},
        {"TimerStart", read_timer_start},
        {"TimerRestart", control(Control::Restart)},
        {"TimerPause", control(Control::Pause)},
        {"TimerContinue", control(Control::Continue)},
        {"TimerStop", control(Control::Stop)},
        {"TimerModify", read_timer_change},
        {"SetStat", read_set_stat},
        {"ApplyEntityEffect", read_entity_effect},
        {"Beacon", read_beacon_action},
        {"LockOnInteractionTarget", targeting(false)},
        {"ReleaseTarget", targeting(true)},
        {"ResetInstructions", read_reset},
        {"ToggleStateEvaluator",
         [](R, Fields& fields) { return act::ToggleEvaluator{fields.boolean({"Enabled", "True by default."}, true)}; }},
        {"Appearance",
         [](R reader, Fields& fields) {
             return act::Appearance{reader.appearance(fields, required("Appearance", "the model"))};
         }},
        {"Despawn", [](R, Fields&) { return act::Despawn{}; }},
        {"Die", [](R, Fields&) { return act::Die{}; }},
        {"Nothing", [](R, Fields&) { return act::Nothing{}; }},
    });
    add_combat_actions(types);
    for (const auto& [name, factory] : loader.registry().actions)
        types[name] = [&factory = factory](R reader, Fields& fields) {
            reader.role.uses_values = reader.role.needs_nearest = true;
            return act::Host{
                fields.describing() ? Action{} : fields.build(factory, reader.scope().resolve_all(fields.json())),
                {},
                nullptr};
        };
    return types;
}

std::vector<ActionDef> read_action_nodes(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    std::vector<ActionDef> actions;
    const auto read = [&](Fields& fields) {
        const Cell once = reader.once(fields);
        const auto for_host = [&](const Json& type) { return reported_action(reader, fields, type); };
        Acted form;
        const Assumed assumed =
            reader.loader.assuming([&] { form = read_typed(reader, fields, action_types(reader.loader), for_host); });
        if (form) actions.push_back({once, assumed, std::move(*form), &fields.json()});
    };
    const auto missing = [&](const Json& id, Assumed assumed) {
        actions.push_back({no_index, assumed, act::MissingFile{id.text}, &id});
    };
    reader.nodes(owner, key, {"Action", read, missing}, many);
    // A component may put a whole list where one action stands.
    if (!many && actions.size() > 1) return {ActionDef{.form = act::List{actions}, .source = actions[0].source}};
    return actions;
}

}  // namespace

act::List read_actions(RoleReader& reader, Fields& owner, const Key& key, bool blocking, bool atomic) {
    return {read_action_nodes(reader, owner, key, true), atomic,
            blocking ? reader.add_cells(ClearedBy::StateChange) : no_index};
}

}  // namespace tickwell::detail
