// Roles, compiled. Every NPC of a role shares one of these, and keeps what is its own in numbered cells.
#pragma once

#include <set>
#include <tickwell/registry.hpp>
#include <variant>

#include "effects/definitions.hpp"
#include "interactions/program.hpp"
#include "npc/expression.hpp"
#include "npc/game_span.hpp"
#include "npc/groups.hpp"
#include "pack/asset_data.hpp"
#include "stats/stand_ins.hpp"

namespace tickwell::detail {

/// The index of a name of a flag, alarm, timer, target, message or appearance. It is the same for all roles.
using Label = std::uint32_t;
using Cell = std::uint32_t;
inline constexpr std::uint32_t no_index = ~std::uint32_t{0};
inline constexpr Label locked_target = 0;

/// A number, or a truth value, that may differ from one NPC to the next.
struct Number {
    double constant = 0;
    /// Owned by the role.
    const Expression* random = nullptr;
    /// Which item, if that gives a list.
    std::uint32_t item = no_index;

    /// By reference, so that a constant does not read the seed: most turns leave its line of memory alone.
    [[nodiscard]] double value(const std::uint64_t& seed) const { return random ? draw(seed) : constant; }
    [[nodiscard, gnu::noinline]] double draw(std::uint64_t seed) const {
        const Computed drawn = random->evaluate(seed);
        return item == no_index ? drawn.number : drawn.items[item].number;
    }
};

struct Range {
    Number lowest{}, highest{};
};

struct SpanRange {
    GameSpan lowest{}, highest{};
};

/// Indices into a role's names. Without `main` it means the present one, and without `sub` any.
struct State {
    std::uint32_t main = no_index, sub = no_index;

    friend auto operator<=>(State, State) = default;
};

enum class TimerState : std::uint8_t { Stopped, Running, Paused, Any };

class Sense;

/// A sensor, or a filter, which is a sensor that is asked about another entity.
struct SensorDef {
    Cell once = no_index;
    Assumed assumed{};
    /// Without one it never matches.
    std::shared_ptr<const Sense> sense{};
    /// Set for a State sensor without `Once`. Most of a tree's sensors are these, so they are answered without a call.
    std::optional<State> state{};
    const Json* source = nullptr;
};
using Sensors = std::vector<SensorDef>;

struct ActionDef;

namespace act {
struct Nothing {};
struct List {
    std::vector<ActionDef> actions;
    bool atomic = false;
    /// Of a blocking list.
    Cell position = no_index;
};
struct ChangeRole {
    std::string_view id;
    std::optional<AssetIndex> role;
    bool change_appearance;
    KeepHealth keep_health;
    std::string_view state;
    Cell warned;
};
struct SetState {
    State state;
    bool clear;
};
/// `inner` has one action or none.
struct Timeout {
    Range seconds;
    bool delay_after;
    std::vector<ActionDef> inner;
    Cell deadline;
};
struct Pick {
    std::vector<ActionDef> actions;
    std::vector<Number> weights;
    Cell chosen;
};
struct SetFlag {
    Label name;
    Number truth;
};
struct SetAlarm {
    Label name;
    SpanRange range;
};
struct StartTimer {
    Label name;
    Range seconds, restart_seconds;
    Number rate;
    bool repeating;
};
struct ControlTimer {
    enum class Kind : std::uint8_t { Restart, Pause, Continue, Stop };
    Label name;
    Kind kind;
};
struct ModifyTimer {
    Label name;
    std::optional<Number> set, add, rate;
};
struct SetStat {
    std::optional<StatId> stat;
    Number value;
    bool add;
};
struct ApplyEffect {
    std::optional<EffectIndex> effect;
    bool on_target;
};
struct Beacon {
    Label message;
    Number range, seconds;
    Label target;
    /// Whom it reaches in edition 2. Everyone, if there is no such list or a group in it is missing.
    std::optional<GroupList> audience{};
};
struct SetTarget {
    Label target;
    bool release;
};
/// All instructions, without names.
struct Reset {
    std::vector<std::string_view> names;
};
struct ToggleEvaluator {
    bool on;
};
struct Appearance {
    Label name;
};
struct Despawn {};
struct Die {};
struct MissingFile {
    std::string_view id;
};
/// Without a function, it is an event.
struct Host {
    Action run;
    std::string_view type;
    const Json* fields;
};
/// These three are events in edition 1. An index is into the role's attacks or spawns.
struct Attack {
    Host event;
    std::uint32_t index;
};
struct Spawn {
    Host event;
    std::uint32_t index;
};
struct OverrideAttitude {
    Host event;
    Attitude attitude{};
    Number seconds{};
};
}  // namespace act

struct ActionDef {
    using Form = std::variant<act::Nothing, act::List, act::ChangeRole, act::SetState, act::Timeout, act::Pick,
                              act::SetFlag, act::SetAlarm, act::StartTimer, act::ControlTimer, act::ModifyTimer,
                              act::SetStat, act::ApplyEffect, act::Beacon, act::SetTarget, act::Reset,
                              act::ToggleEvaluator, act::Appearance, act::Despawn, act::Die, act::MissingFile,
                              act::Host, act::Attack, act::Spawn, act::OverrideAttitude>;

    Cell once = no_index;
    Assumed assumed{};
    Form form{};
    const Json* source = nullptr;
};

struct Instruction {
    bool continues = false, tree_mode = false, inverts_result = false;
    /// Of a Random node, two cells: its pick, and when that ends.
    Cell pick = no_index;
    std::vector<Instruction> children{};
    act::List actions{};
    std::optional<SensorDef> sensor{};
    Number weight{1};
    std::optional<Range> pick_seconds{};
    /// For a reference to a component that no pack has. It never matches.
    std::string_view missing_file{};
    const Json* source = nullptr;
};

struct Transition {
    /// Pairs of lists of main states. An empty list is any.
    std::vector<std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>>> routes{};
    act::List actions{};
    /// Its cells go from here to the list's position. Starting it clears them, and the state change does not.
    Cell first_cell = 0;
};

struct AttackDef {
    /// Null for the held item's root for `button`.
    const Step* root = nullptr;
    Button button{};
    const VarSet* vars = nullptr;
    Range pause_seconds{};
    Number hold_seconds{};
    /// What is assumed if it needs the held item's root, and there is none.
    Assumed unarmed{};
    const Json* source = nullptr;
};

struct SpawnDef {
    std::optional<AssetIndex> role{};
    Range count{}, delay_seconds{};
    /// Empty for the role's StartState.
    std::string state{};
    const Json* source = nullptr;
};

/// By GearSlot: the id of an item, or nothing.
using Outfit = std::array<std::string_view, gear_slot_names.size()>;

/// What only edition 2 reads of a role.
struct RoleCombat {
    Outfit outfit{};
    const VarSet* vars = nullptr;
    std::vector<AttackDef> attacks{};
    std::vector<SpawnDef> spawns{};

    const AttitudeGroupDef* attitudes = nullptr;
    /// It names an attitude group that no pack has.
    bool lacks_attitudes = false;
    Attitude to_players = Attitude::Hostile, to_npcs = Attitude::Neutral;
    Assumed when_asked_its_attitude{}, when_hit_by_npc{}, when_hit_by_player{};
};

/// What sets a cell back to 0. Each level includes those before it.
enum class ClearedBy : std::uint8_t { RoleChange, Reset, StateChange };

struct RoleDef {
    struct NamedCells {
        std::string_view name;
        Cell first, end;
    };
    struct Evaluator {
        StateEvaluator choose;
        Duration interval;
    };

    /// `Main` or `Main.Sub`. Empty for a state that the role does not name.
    [[nodiscard]] std::optional<State> find_state(std::string_view name) const;
    [[nodiscard]] std::string state_name(State state) const { return mains[state.main] + "." + subs[state.sub]; }
    [[nodiscard]] std::string no_such_state(std::string_view name) const;

    std::vector<Instruction> instructions{}, interaction{};
    std::vector<Transition> transitions{};

    std::string id{};
    /// False for a template, a component, and a role with an error.
    bool spawnable = false;
    std::string_view missing_template{};
    bool lacks_components = false;
    std::vector<std::string> missing_files{};

    std::optional<Number> max_health{};
    Number invulnerable{}, spawn_lock_seconds{1.5};
    Label appearance = 0;
    /// The default substate is the first of `subs`.
    Names mains{}, subs{};
    std::set<State> states{};
    State start{0, 0};

    std::vector<ClearedBy> cells{};
    std::vector<NamedCells> named_cells{};

    /// What decides which role-scoped components it needs.
    std::vector<Label> timers{}, beacons{}, stimuli{};
    std::optional<Evaluator> evaluator{};
    std::optional<Number> repulsion{};
    bool uses_values = false;
    /// Whether an action uses the entity that a sensor found, so that it matters which.
    bool needs_nearest = false;
    /// The same, for the actions of edition 2.
    bool aims = false;
    RoleCombat combat{};
    /// Past the catalogue's roles for one that is gone.
    AssetIndex index = no_index - GroupDef::first_role;

    std::vector<Expression::Pointer> expressions{};
    /// Of every file that it was built from. While it stays the same, so does the meaning of the cells.
    std::uint64_t fingerprint = 0;
    const Json *source = nullptr, *fields = nullptr;
    /// Whenever an NPC gets this role.
    Assumed assumed{};
};

struct RoleCatalogue {
    std::vector<RoleDef> roles;
    Names labels;
    /// Appearances are told apart by letter case too, since they are shown as written.
    std::vector<std::string> appearances{""};
    /// The widest Range of any BlockChange or EntityEvent sensor.
    double stimulus_range = 0;
};

/// Stimuli of the two kinds may have the same type.
inline std::string stimulus_label(Stimulus::Kind kind, std::string_view type) {
    return (kind == Stimulus::Kind::Block ? "block " : "entity ") + std::string{type};
}

/// The role, if NPCs can have it.
Result<const RoleDef*> find_role(const AssetData& data, std::string_view id);

}  // namespace tickwell::detail
