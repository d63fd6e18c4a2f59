// Projectiles, and the steps that launch them. With no geometry, one arrives as it is launched.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

void deal_projectile_damage(Runner& runner, const ProjectileDef& projectile, const Impact& impact) {
    if (!projectile.damage || !runner.core.entities.is_live(impact.target)) return;
    const Blow blow{impact.target.slot, impact.shooter, DamageOrigin::Projectile, impact.bearing};
    runner.pipeline.deal(CauseAmount{runner.damage_catalogue.projectile, *projectile.damage}, blow);
}

const Step* root_for(const ProjectileDef& projectile, const Impact& impact) {
    return impact.target.serial != 0 ? projectile.on_hit : projectile.on_miss;
}

struct Launch final : Behaviour {
    explicit Launch(const ProjectileDef* launched) : projectile(launched) {}

    static Identity first_living_target(const StepRun& run) {
        for (const Identity target : run.strand.chain->targets)
            if (target.slot != run.user && run.runner.is_living(target)) return target;
        return {};
    }

    void arrive(StepRun& run) const {
        Runner& runner = run.runner;
        const Impact impact{run.user, first_living_target(run), run.strand.context.bearing};
        deal_projectile_damage(runner, *projectile, impact);

        const Step* root = root_for(*projectile, impact);
        if (!root || runner.cooldowns.ready_at(run.user, *root, Cooldowns::Start::Other, run.moment()) > run.moment())
            return;
        runner.cooldowns.spend(run.user, *root, Cooldowns::Start::Other, run.moment());
        const Strand::Context context{
            .root = root, .target = impact.target, .bearing = impact.bearing, .of_projectile = true};
        runner.fork(run.strand, *root, context, root == projectile->on_hit ? "ProjectileHit" : "ProjectileMiss");
    }

    Move start(StepRun& run) const override {
        if (!projectile) return run.succeed();
        run.runner.stats.assumptions.note(projectile->assumed);
        if (projectile->launcher) {
            const Chain::Tool& tool = run.strand.chain->tool;
            const Shot shot{projectile->key, tool.vars ? tool.vars->key : 0, tool.broken};
            run.ask_host([&](const StepContext& context) { projectile->launcher(context, shot); });
        } else {
            arrive(run);
        }
        return run.succeed();
    }

    void outline(const Step& step, Outline& outline) const override {
        if (projectile && projectile->damage)
            outline.found.blows.push_back({{outline.damage.cause_ids[outline.damage.projectile], *projectile->damage}});
        if (projectile) outline.pending.push_back(projectile->on_hit);
        Behaviour::outline(step, outline);
    }

    /// Null if no pack has it.
    const ProjectileDef* projectile;
};

/// The one definition for a file's root, or for an object that is written inline.
const ProjectileDef& projectile_at(Loader& loader, StepReader& reader, AssetKind kind, const Json& object) {
    if (const auto known = reader.memory.projectiles.find(&object); known != reader.memory.projectiles.end())
        return *known->second;
    auto& catalogue = loader.catalogue<InteractionCatalogue>();
    ProjectileDef& projectile = catalogue.projectiles.emplace_back();
    reader.memory.projectiles[&object] = &projectile;
    projectile.key = catalogue.projectiles_by_key.add(reader.memory.places.key_at(object.span), projectile);
    // Later, since one config may launch the next, to any depth.
    reader.memory.unread_projectiles.push_back({kind, &object, &projectile});
    return projectile;
}

const ProjectileDef* read_launched(StepFields& reading, AssetKind kind, const Key& key) {
    Loader& loader = reading.loader;
    const Json* value = reading.fields.raw(key);
    if (!value) return nullptr;
    if (value->is(Json::Type::Object)) return &projectile_at(loader, reading.reader, kind, *value);
    if (!reading.fields.expect(*value, Json::Type::Text)) return nullptr;
    const auto index = loader.refer(kind, value->text, value->span, "it hits nothing");
    if (!index) return nullptr;
    if (const Json* root = loader.shelf(kind).files[*index].root)
        return &projectile_at(loader, reading.reader, kind, *root);
    loader.assume({Assumption::Kind::Missing, Assumption::Remedy::None, value->text, value->span, info(kind).noun,
                   "it hits nothing"});
    return nullptr;
}

StepType launching(AssetKind kind, const Key& key) {
    return {StepType::Shape::Waits,
            [kind, key](StepFields& reading) { return std::make_unique<Launch>(read_launched(reading, kind, key)); }};
}

}  // namespace

void read_projectile(StepReader& reader, Fields& fields, AssetKind kind, ProjectileDef& projectile) {
    Step unused;
    StepFields reading{fields, fields.loader(), reader, unused};
    if (kind == AssetKind::Projectile) {
        projectile.damage = fields.number({"Damage", "Of the cause Projectile, with no roll."});
        reading.pass_over("ExplosionConfig", "it did not explode");
    } else {
        fields.object({"Interactions", "Roots, by what happens to it."}, Keys::Open, [&](Fields& roots) {
            projectile.on_hit =
                reader.link(roots, {"ProjectileHit", "It runs on the shooter, with a Target."}, Takes::Root);
            projectile.on_miss =
                reader.link(roots, {"ProjectileMiss", "It runs if there is no living target."}, Takes::Root);
            reading.pass_over(roots, "ProjectileSpawn", "that root did not run");
            reading.pass_over(roots, "ProjectileBounce", "that root did not run");
        });
    }
    const Factory<Launcher>& factory = fields.loader().registry().launcher;
    if (factory && !fields.describing()) projectile.launcher = fields.build(factory, fields.json());
}

void load_projectiles(Loader& loader, StepReader& reader) {
    for (const AssetKind kind : {AssetKind::ProjectileConfig, AssetKind::Projectile})
        for (const AssetFile& file : loader.shelf(kind).files)
            if (file.root) projectile_at(loader, reader, kind, *file.root);

    for (auto& unread = reader.memory.unread_projectiles; !unread.empty(); unread.pop_front()) {
        const StepMemory::UnreadProjectile next = unread.front();
        const auto read = [&] {
            Fields fields{loader, loader.inherit(next.kind, *next.object), Keys::Open};
            fields.accept_parent();
            read_projectile(reader, fields, next.kind, *next.projectile);
            fields.check_keys();
        };
        loader.in_file(reader.memory.places.file_at(next.object->span),
                       [&] { next.projectile->assumed = loader.assuming(read); });
    }
}

void land_projectile(Runner& runner, const ProjectileDef& projectile, const Impact& impact, const Chain::Tool& tool) {
    deal_projectile_damage(runner, projectile, impact);
    const Step* root = root_for(projectile, impact);
    if (!root) return;
    runner.start({.root = *root,
                  .user = impact.shooter,
                  .target = impact.target,
                  .targets = {&impact.target, impact.target.serial != 0 ? 1U : 0U},
                  .tool = tool,
                  .bearing = impact.bearing,
                  .of_projectile = true});
}

void add_projectile_steps(StepTypes& types) {
    types["Projectile"] = launching(AssetKind::ProjectileConfig, required("Config", "a projectile config's id"));
    types["LaunchProjectile"] = launching(AssetKind::Projectile, required("ProjectileId", "a projectile's id"));
}

}  // namespace tickwell::detail
