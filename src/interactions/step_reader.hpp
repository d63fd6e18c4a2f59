#pragma once

#include <map>

#include "interactions/places.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

class StepReader;

/// The table that a field takes its ids from.
enum class Takes : std::uint8_t { Interaction, Root };

/// One step while its type reads it.
struct StepFields {
    /// These are null, or left out, where there is no value.
    const Step* link(const Key& key, Takes takes) { return link(fields, key, takes); }
    const Step* link(Fields& owner, const Key& key, Takes takes);
    std::vector<const Step*> links(const Key& key, Takes takes);

    /// Notes that a field is not followed, if it is there and could make a difference.
    void pass_over(Fields& owner, std::string_view key, std::string_view consequence) const;
    void pass_over(std::string_view key, std::string_view consequence) const { pass_over(fields, key, consequence); }

    Fields& fields;
    Loader& loader;
    StepReader& reader;
    Step& step;
};

struct StepType {
    enum class Shape : std::uint8_t {
        /// It waits its RunTime, and has `Next` and `Failed`.
        Waits,
        /// It has them, but does not wait.
        Instant,
        /// `Next` and `Failed` mean what the type says, if anything.
        Own,
        /// It runs its parts, and ignores `Next`.
        List,
    };
    using Read = std::function<std::unique_ptr<Behaviour>(StepFields&)>;

    Shape shape;
    Read read;
};

using StepTypes = std::map<std::string, StepType, std::less<>>;

/// What the readers of the two editions share.
struct StepMemory {
    explicit StepMemory(const Library& library) : places(library) {}

    Places places;
    /// A var's name is matched exactly.
    std::map<std::string_view, VarId> var_ids;
    /// The effects that are written inline, and how many each file's id has named.
    std::map<const Json*, EffectIndex> inline_effects;
    IdMap<std::size_t> inline_effect_counts;
    /// By place, so that a host's factory runs once though two editions read the object.
    std::map<std::pair<const Source*, std::uint32_t>, Interaction> host_interactions;
    /// By the file's root, or by the object if it is inline.
    std::map<const Json*, const ProjectileDef*> projectiles;
    struct UnreadProjectile {
        AssetKind kind;
        const Json* object;
        ProjectileDef* projectile;
    };
    std::deque<UnreadProjectile> unread_projectiles;
    /// What has to wait until all stats are read, since only then is it known which are broken.
    std::vector<std::function<void(const StatCatalogue&)>> after_stats;
    std::vector<std::unique_ptr<const Behaviour>> left_out;

    VarId var_id(std::string_view name) {
        return var_ids.try_emplace(name, static_cast<VarId>(var_ids.size())).first->second;
    }
};

/// Turns files and inline objects into the steps of one edition's Program.
class StepReader {
public:
    /// `types` are those that it performs. `later` is the reader of edition 2, and null for that one itself.
    StepReader(Loader& loader, StepMemory& shared, Program& program, StepTypes types, const StepReader* later);

    /// The step that an id or an inline object stands for. Null if it is neither.
    const Step* link(const Json& value, Takes takes, bool prefers_root = false);
    const Step* link(Fields& owner, const Key& key, Takes takes);
    void read_files();
    /// `{name: root}`. Null if there is no such object.
    const VarSet* read_vars(Fields& owner, const Key& key);
    const VarSet& add_vars(const Json& object);

    /// The schema of a field that takes a link.
    Shape link_shape(Fields& fields);
    void read_step(Fields& fields, Step& step, Takes takes);
    [[nodiscard]] bool is_timed() const { return later_ == nullptr; }

    StepMemory& memory;

private:
    const Step& refer(const Json& id, Takes takes, bool prefers_root);
    const Step* read_inline(const Json& object, Takes takes);
    void read_file(AssetKind kind, AssetIndex index);
    /// Null for a type that is the host's to perform.
    const StepType* find_type(Fields& fields, Step& step, Takes takes);
    void read_successors(StepFields& reading, const StepType* type);
    void read_timing(StepFields& reading, const StepType* type);
    void note_unperformed(Fields& fields, Step& step);
    /// Gives a step that is read, or is not to be, its key and its timer.
    void finish(Step& step);

    Loader& loader_;
    InteractionCatalogue& catalogue_;
    Program& program_;
    StepTypes types_;
    const StepReader* later_;
    /// An object with a Parent can come to contain itself, and heirs share what they inherit.
    std::map<const Json*, const Step*> inline_steps_;
    std::map<const Json*, const VarSet*> var_sets_;
    const AssetFile* inline_file_ = nullptr;
    std::size_t depth_ = 0;
};

}  // namespace tickwell::detail
