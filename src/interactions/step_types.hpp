// The types of step. Each file adds its own to a table, as the host's are added.
#pragma once

#include "interactions/step_reader.hpp"
#include "interactions/step_run.hpp"

namespace tickwell::detail {

/// For both editions. The type of a root is "".
void add_list_steps(StepTypes& types);
void add_stat_steps(StepTypes& types);
void add_effect_steps(StepTypes& types);
void add_host_interactions(StepTypes& types, const Registry& registry);

/// For edition 2. Some replace those above.
void add_modified_stat_steps(StepTypes& types);
void add_flow_steps(StepTypes& types);
void add_choice_steps(StepTypes& types);
void add_held_steps(StepTypes& types);
void add_cooldown_steps(StepTypes& types);
void add_hit_steps(StepTypes& types);
void add_projectile_steps(StepTypes& types);
void add_host_steps(StepTypes& types, const Registry& registry);

/// For a Behaviour that reads its fields in its constructor.
template <class T>
std::unique_ptr<Behaviour> read_as(StepFields& reading) {
    return std::make_unique<T>(reading);
}

/// It goes to the host as an event, and succeeds.
std::unique_ptr<Behaviour> make_reported_step();
/// Runs each in turn, and then `Next`.
std::unique_ptr<Behaviour> make_list_step(std::vector<const Step*> members);

inline Duration read_run_time(Fields& fields) { return fields.seconds({"RunTime", "Seconds before it goes on."}); }
inline TimerName name_timer(std::string_view id) { return {key_of("timer", id), id}; }
/// A root's Cooldown, with that of its Settings laid over it.
std::optional<CooldownDef> read_root_cooldown(StepFields& reading);

/// Ends each Wielding of an entity in Failed.
void break_guards(Runner& runner, Slot slot);

/// Reads a projectile, or a projectile config.
void read_projectile(StepReader& reader, Fields& fields, AssetKind kind, ProjectileDef& projectile);
void load_projectiles(Loader& loader, StepReader& reader);

struct Impact {
    Slot shooter;
    /// Nobody for a miss.
    Identity target;
    float bearing;
};

/// For a projectile that the host has flown.
void land_projectile(Runner& runner, const ProjectileDef& projectile, const Impact& impact, const Chain::Tool& tool);

}  // namespace tickwell::detail
