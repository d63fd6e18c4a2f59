#include "interactions/step_reader.hpp"

#include <fmt/format.h>

#include "core/scoped.hpp"
#include "interactions/step_types.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {

namespace {

constexpr AssetKind table_of(Takes takes) {
    return takes == Takes::Root ? AssetKind::RootInteraction : AssetKind::Interaction;
}

constexpr AssetKind other_table(AssetKind kind) {
    return kind == AssetKind::Interaction ? AssetKind::RootInteraction : AssetKind::Interaction;
}

/// `wanted`, unless only the other table has that id.
AssetKind table_with(const Loader& loader, std::string_view id, AssetKind wanted) {
    const bool is_elsewhere = !loader.shelf(wanted).ids.find(id) && loader.shelf(other_table(wanted)).ids.find(id);
    return is_elsewhere ? other_table(wanted) : wanted;
}

/// Types that Tickwell does not know use `Next` for lists and for maps by time, which are theirs to follow.
bool looks_like_link(const Json& value) {
    return value.is(Json::Type::Text) || value.find("Type") || value.find("Parent") || value.find("Interactions");
}

bool only_shows_something(std::string_view type) {
    constexpr std::array types{"Simple",    "SendMessage",   "Camera",         "CameraShake",
                               "PlaySound", "PlayAnimation", "SpawnParticles", "ShowEventTitle"};
    return std::ranges::count(types, type) > 0;
}

/// Whether a value is more than a way to say "none".
bool says_something(const Json& value) {
    if (value.is(Json::Type::Boolean)) return value.boolean;
    if (value.is(Json::Type::Number)) return value.number != 0;
    return value.is(Json::Type::Text) || !value.children.empty();
}

}  // namespace

const Step* StepFields::link(Fields& owner, const Key& key, Takes takes) {
    const Step* linked = reader.link(owner, key, takes);
    if (linked) step.links.push_back(linked);
    return linked;
}

std::vector<const Step*> StepFields::links(const Key& key, Takes takes) {
    std::vector<const Step*> members;
    for (const Json* item : fields.list(key, reader.link_shape(fields)))
        if (const Step* member = reader.link(*item, takes)) members.push_back(member);
    step.links.insert(step.links.end(), members.begin(), members.end());
    return members;
}

void StepFields::pass_over(Fields& owner, std::string_view key, std::string_view consequence) const {
    const Json* value = owner.raw({key, "Tickwell does not follow this."});
    if (value && says_something(*value)) loader.assume(unfollowed(*value, consequence));
}

StepReader::StepReader(Loader& loader, StepMemory& shared, Program& program, StepTypes types, const StepReader* later)
    : memory(shared),
      loader_(loader),
      catalogue_(loader.catalogue<InteractionCatalogue>()),
      program_(program),
      types_(std::move(types)),
      later_(later) {
    program.root_count = loader.shelf(AssetKind::RootInteraction).files.size();
    program.steps.resize(program.root_count + loader.shelf(AssetKind::Interaction).files.size());
}

Shape StepReader::link_shape(Fields& fields) {
    const Shape object = fields.define("interaction", Keys::Open, [this](Fields& described) {
        Step unused;
        read_step(described, unused, Takes::Root);
    });
    return fields.shape([&] { return Shape::any_of({Shape::of_type("string"), object, Shape::of_type("array")}); });
}

const Step* StepReader::link(Fields& owner, const Key& key, Takes takes) {
    const Json* value = owner.raw(key, link_shape(owner));
    return value ? link(*value, takes) : nullptr;
}

const Step* StepReader::link(const Json& value, Takes takes, bool prefers_root) {
    if (value.is(Json::Type::Text)) return &refer(value, takes, prefers_root || (takes == Takes::Root && is_timed()));
    if (value.is(Json::Type::Object)) return read_inline(value, takes);
    loader_.error(value.span, "wrong-type", wrong_type_message(value, "an interaction's id or an object"));
    return nullptr;
}

const Step& StepReader::refer(const Json& id, Takes takes, bool prefers_root) {
    const AssetKind wanted = table_of(takes);
    const AssetKind kind = table_with(loader_, id.text, table_of(prefers_root ? Takes::Root : Takes::Interaction));
    if (const auto index = loader_.shelf(kind).ids.find(id.text)) {
        if (kind != wanted && is_timed())
            loader_.warn(id.span, "wrong-table",
                         fmt::format("this field takes the id of {}, and {} is in {}: Tickwell runs it, but the game "
                                     "looks only in {}",
                                     takes == Takes::Root ? "a root interaction" : "an interaction", quote(id.text),
                                     info(kind).folder, info(wanted).folder));
        return program_.file(kind, *index);
    }

    const bool is_near_other =
        loader_.nearest_id(wanted, id.text).empty() && !loader_.nearest_id(other_table(wanted), id.text).empty();
    Step& step = program_.steps.emplace_back(Step{.missing = true, .id = id.text, .source = &id});
    step.assumed = loader_.assuming([&] {
        loader_.refer(is_near_other && takes == Takes::Root ? other_table(wanted) : wanted, id.text, id.span,
                      "it does nothing");
    });
    finish(step);
    return step;
}

const Step* StepReader::read_inline(const Json& object, Takes takes) {
    // Edition 1 leaves out a file that has an error, so each heir must find the errors in what it inherits.
    if (!is_timed() && std::exchange(inline_file_, &loader_.current_file()) != &loader_.current_file())
        inline_steps_.clear();
    if (const auto known = inline_steps_.find(&object); known != inline_steps_.end()) return known->second;
    if (depth_ == limits::nesting) {
        loader_.error(object.span, "limit", fmt::format("interactions nest more than {} deep", limits::nesting));
        return nullptr;
    }
    const Scoped deeper{depth_, depth_ + 1};

    Step& step = program_.steps.emplace_back();
    inline_steps_[&object] = &step;
    const Json* parent = object.find("Parent");
    const AssetKind table =
        table_with(loader_, parent ? parent->text : "", is_timed() ? table_of(takes) : AssetKind::Interaction);
    step.assumed = loader_.assuming([&] {
        const Merging merging = is_timed() ? Merging::AsInteraction : Merging::Whole;
        Fields fields{loader_, loader_.inherit(table, object, merging), Keys::Open};
        fields.accept_parent();
        read_step(fields, step, takes);
        fields.check_keys();
    });
    finish(step);
    return &step;
}

void StepReader::read_files() {
    for (const AssetKind kind : {AssetKind::RootInteraction, AssetKind::Interaction}) {
        const Takes takes = kind == AssetKind::RootInteraction ? Takes::Root : Takes::Interaction;
        if (!is_timed())
            loader_.read_each(kind, Keys::Open, [&](AssetIndex index, Fields& fields) {
                read_step(fields, program_.steps[program_.position(kind, index)], takes);
            });
        for (AssetIndex index = 0; index < loader_.shelf(kind).files.size(); ++index) read_file(kind, index);
    }
}

void StepReader::read_file(AssetKind kind, AssetIndex index) {
    const AssetFile& file = loader_.shelf(kind).files[index];
    Step& step = program_.steps[program_.position(kind, index)];
    const bool is_usable = loader_.data().usable(kind, index);
    // What it had read may yet be called back about broken stats, so it is set aside and not destroyed.
    if (!is_usable) memory.left_out.push_back(std::exchange(step, {}).behaviour);
    step.id = file.id;
    if (is_usable && is_timed()) {
        const auto read = [&] {
            Fields fields{loader_, loader_.inherit_file(kind, index, Merging::AsInteraction), Keys::Open};
            fields.accept_parent();
            read_step(fields, step, kind == AssetKind::RootInteraction ? Takes::Root : Takes::Interaction);
            fields.check_keys();
        };
        loader_.in_file(file, [&] { step.assumed = loader_.assuming(read); });
    } else {
        step.assumed = loader_.assumed_by(kind, index);
    }
    finish(step);
}

void StepReader::finish(Step& step) {
    if (!step.behaviour) step.behaviour = make_reported_step();
    if (!is_timed()) return;
    const PlaceKey place = memory.places.key_at(step.span());
    // A position means something else in a step of another type, or in a list of another length.
    step.key = catalogue_.steps_by_key.add(hash_bytes(step.type, random_word(place, step.links.size())), step);
    const TimerName own = step.id.empty() ? TimerName{place} : name_timer(step.id);
    step.timer = step.cooldown && step.cooldown->timer ? *step.cooldown->timer : own;
}

const StepType* StepReader::find_type(Fields& fields, Step& step, Takes takes) {
    step.type = fields.text({"Type", "What it does. A root has none."});
    const bool lists = fields.has("Interactions");
    // The field decides what this is, and the game does not read the Type of a root.
    if (lists && takes == Takes::Root && is_timed()) step.type = {};
    if (step.type.empty() && !lists && is_timed() && fields.has("Parent") && fields.has("DamageCalculator"))
        step.type = "DamageEntity";
    const bool is_root = lists || fields.describing() || (takes == Takes::Root && is_timed());
    if (step.type.empty() && !is_root) return nullptr;
    if (const auto type = types_.find(step.type); type != types_.end()) return &type->second;

    const StepTypes& all = later_ ? later_->types_ : types_;
    // One of the game's own types is a slip away from ChangeStat.
    if (!all.contains(step.type) && step.type != "ChangeState")
        for (const auto& [name, type] : all)
            if (!name.empty() && is_slip(step.type, name))
                loader_.warn(fields.at("Type"), "unknown-type",
                             fmt::format("the interaction type {} is unknown{}", quote(step.type), did_you_mean(name)),
                             json_string(name));
    return nullptr;
}

void StepReader::read_step(Fields& fields, Step& step, Takes takes) {
    StepFields reading{fields, loader_, *this, step};
    step.source = &fields.json();
    const StepType* type = find_type(fields, step, takes);
    if (fields.describing())
        for (const auto& [name, each] : types_)
            if (!name.empty())
                fields.describe_case("Type", name, [&, &read = each.read](Fields& described) {
                    StepFields inner{described, loader_, *this, step};
                    read(inner);
                });

    read_timing(reading, type);
    if (type) {
        step.behaviour = type->read(reading);
        step.on_target = fields.choice({"Entity", "Whom it concerns."}, 0, {"User", "Owner", "Target"}) == 2;
    } else {
        note_unperformed(fields, step);
    }
    read_successors(reading, type);
}

void StepReader::read_timing(StepFields& reading, const StepType* type) {
    Fields& fields = reading.fields;
    const bool waits = !type || type->shape == StepType::Shape::Waits || fields.describing();
    if (!is_timed()) {
        const Json* run_time = fields.json().find("RunTime");
        if (waits && run_time && says_something(*run_time))
            loader_.assume(needs_edition_2(*run_time, "it took no time"));
        if (const Json* cooldown = fields.json().find("Cooldown"); cooldown && reading.step.type.empty())
            loader_.assume(needs_edition_2(*cooldown, "nothing had to wait for it"));
        return;
    }
    const Duration run_time = read_run_time(fields);
    if (waits) reading.step.wait = run_time;
    reading.step.cancel_on_item_change =
        fields.boolean({"CancelOnItemChange", "A press ends if its item is changed during this step."}, true);
    reading.pass_over("Rules", "nothing blocked or interrupted it but being busy");
    if (const Json* effects = fields.json().find("Effects"); effects && waits)
        if (const Json* flag = effects->find("WaitForAnimationToFinish"); flag && says_something(*flag))
            loader_.assume(unfollowed(*flag, "the step lasted only its RunTime"));
}

void StepReader::read_successors(StepFields& reading, const StepType* type) {
    Fields& fields = reading.fields;
    const bool is_ignored = type && type->shape == StepType::Shape::List && is_timed() && !fields.describing();
    if (is_ignored && fields.has("Next"))
        loader_.warn(fields.json().find("Next")->key_span(), "misplaced-key",
                     fmt::format("{} has no `Next`, in the game or in edition 2, so this never runs",
                                 reading.step.type.empty() ? "a root" : reading.step.type));
    if (is_ignored || (type && type->shape == StepType::Shape::Own)) return;

    const auto read_successor = [&](const Key& key) -> const Step* {
        const Json* value = fields.raw(key, link_shape(fields));
        if (!value || type || looks_like_link(*value)) return reading.link(key, Takes::Interaction);
        if (says_something(*value)) loader_.assume(unfollowed(*value, "nothing in it ran"));
        return nullptr;
    };
    reading.step.next = read_successor({"Next", "What runs after it."});
    reading.step.failed = read_successor({"Failed", "What runs instead if it fails."});
}

void StepReader::note_unperformed(Fields& fields, Step& step) {
    step.reported = true;
    // With no Type and a Parent, it is the Parent that is missing, and that is noted already.
    if (only_shows_something(step.type) || (step.type.empty() && fields.has("Parent"))) return;
    const bool is_known_later = later_ && !step.type.empty() && later_->types_.contains(step.type);
    loader_.assume({Assumption::Kind::Host, is_known_later ? Assumption::Remedy::Edition2 : Assumption::Remedy::None,
                    step.type.empty() ? "(no Type)" : step.type, fields.at("Type"), "step",
                    "it succeeded and changed nothing"});
}

const VarSet* StepReader::read_vars(Fields& owner, const Key& key) {
    if (owner.describing())
        owner.entries(key, [this](Fields& by_name, const Key& name, const Span&) { link(by_name, name, Takes::Root); });
    const Json* object = owner.describing() ? nullptr : owner.value(key, Json::Type::Object);
    return object ? &add_vars(*object) : nullptr;
}

const VarSet& StepReader::add_vars(const Json& object) {
    if (const auto known = var_sets_.find(&object); known != var_sets_.end()) return *known->second;
    VarSet& set = catalogue_.var_sets.emplace_back();
    var_sets_[&object] = &set;
    set.key = catalogue_.vars_by_key.add(memory.places.key_at(object.span), set);
    for (const Json* entry : object.children) {
        if (entry->is(Json::Type::Null) || entry->key.starts_with('$')) continue;
        if (const Step* root = link(*entry, Takes::Root))
            set.vars.push_back({memory.var_id(entry->key), entry->key, root});
    }
    std::ranges::sort(set.vars, {}, &VarSet::Var::id);
    return set;
}

}  // namespace tickwell::detail
