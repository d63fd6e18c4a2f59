#include "npc/npc_save.hpp"

namespace tickwell::detail {

SavedIdentity NpcArchive::saved(Identity who) const {
    return npcs_.core.entities.exists(who) ? SavedIdentity{npcs_.core.entities.uuid(who.slot)} : std::nullopt;
}

Identity NpcArchive::restored(const SavedIdentity& who) const {
    constexpr Identity gone{0, ~std::uint64_t{0}};
    const std::optional<Slot> slot = who ? npcs_.core.entities.find(*who) : std::nullopt;
    return slot ? npcs_.core.entities.identity(*slot) : gone;
}

SavedRole NpcArchive::capture_role(Slot slot, Duration clock) const {
    const NpcState& npc = npcs_.states.at(slot);
    const RoleDef& role = *npc.role;
    if (const auto kept = kept_.find(slot); kept != kept_.end() && !role.spawnable) return kept->second;
    SavedRole row{role.id,
                  role.state_name(npc.state),
                  role.fingerprint,
                  npc.role_seed,
                  npcs_.appearances[npc.appearance] != npcs_.appearances[role.appearance],
                  npc.state_changed,
                  npc.resets_all,
                  npc.transition,
                  npc.cells,
                  npc.resets,
                  {},
                  {},
                  {},
                  {},
                  {},
                  {},
                  {},
                  {}};
    for (const auto& [name, set] : npc.flags.entries) row.flags.push_back(npcs_.labels[name]);
    for (const auto& [name, who] : npc.targets.entries) row.targets.emplace_back(npcs_.labels[name], saved(who));
    const auto capture_inbox = [&](const Labelled<Letter>* inbox, std::vector<SavedLetter>& letters) {
        if (!inbox) return;
        for (const auto& [name, letter] : inbox->entries)
            if (letter.about != Identity{} && letter.expires >= clock)
                letters.push_back({npcs_.labels[name], saved(letter.about), letter.position, letter.expires - clock});
        std::ranges::sort(letters, {}, &SavedLetter::name);
    };
    capture_inbox(npcs_.beacons.find(slot), row.beacons);
    capture_inbox(npcs_.stimuli.find(slot), row.stimuli);
    if (const Timers* timers = npcs_.timers.find(slot))
        for (const auto& [name, timer] : timers->entries) row.timers.push_back({npcs_.labels[name], timer});
    if (const EvaluatorState* evaluator = npcs_.evaluators.find(slot))
        row.evaluator = {evaluator->on, std::min(evaluator->next, max_duration)};
    // As bits, since these are the host's to fill and may be anything.
    if (const ValueStore* store = npcs_.values.find(slot))
        for (const auto& [name, value] : store->values)
            row.value_bits.emplace_back(name, std::bit_cast<std::uint64_t>(value));
    if (const Repulsion* repulsion = npcs_.repulsions.find(slot))
        row.repulsion_bits = std::bit_cast<std::uint64_t>(repulsion->distance);
    return row;
}

SavedNpc NpcArchive::capture(Slot slot) const {
    const NpcState& npc = npcs_.states.at(slot);
    const Duration clock = npcs_.core.entities.live().test(slot) ? npcs_.clock(npc) : npc.unloaded_at - npc.origin;
    npcs_.sleepers.settle(slot);
    const Instant present = npcs_.time.game().instant();
    SavedNpc row{capture_role(slot, clock),
                 npcs_.appearances[npc.appearance],
                 std::min(clock, max_duration),
                 npc.locked_until,
                 npc.seed,
                 npc.draws,
                 npc.started,
                 npc.hit_by_attacker,
                 npc.hit_otherwise,
                 saved(npc.attacker),
                 {},
                 {npc.born - present},
                 {}};
    for (const Identity who : npc.interactors) row.interactors.push_back(saved(who));
    for (const auto& [name, due] : npc.alarms.entries)
        row.alarms.emplace_back(npcs_.labels[name], SavedSpan{due - present});
    return row;
}

void NpcArchive::save(Saving& out) const {
    for (const Slot slot : out.slots) {
        out(npcs_.states.contains(slot));
        if (npcs_.states.contains(slot)) out(capture(slot));
    }
    std::vector<SavedRequest> requests;
    for (const auto& [entity, role, options] : changes_.queue)
        if (const auto position = out.position(entity.index); position && npcs_.core.entities.contains(entity))
            requests.push_back({*position, role->id, options.state, options.change_appearance});
    out(requests);
}

const RoleDef& NpcArchive::placeholder(const std::string& id) {
    static constexpr Json nowhere{.type = Json::Type::Object};
    const auto [found, fresh] = placeholders_.try_emplace(id, RoleDef{.id = id, .source = &nowhere});
    if (RoleDef& role = found->second; fresh) {
        role.missing_template = found->first;
        role.states.insert({role.mains.intern("start"), role.subs.intern("Default")});
    }
    return found->second;
}

void NpcArchive::apply_components(Slot slot, const SavedRole& saved) {
    const Duration clock = npcs_.clock(npcs_.states.at(slot));
    const auto fill_inbox = [&](Labelled<Letter>* inbox, const std::vector<SavedLetter>& letters) {
        for (const auto& [name, about, position, time_left] : letters)
            if (Letter* letter = inbox ? inbox->find(npcs_.labels.intern(name)) : nullptr)
                *letter = {restored(about), position, clock + time_left};
    };
    fill_inbox(npcs_.beacons.find(slot), saved.beacons);
    fill_inbox(npcs_.stimuli.find(slot), saved.stimuli);
    if (Timers* timers = npcs_.timers.find(slot))
        for (const auto& [name, timer] : saved.timers) timers->put(npcs_.labels.intern(name), timer);
    if (EvaluatorState* evaluator = npcs_.evaluators.find(slot); evaluator && saved.evaluator)
        *evaluator = {saved.evaluator->first, saved.evaluator->second};
    if (!saved.value_bits.empty()) npcs_.values.put(slot, {});
    for (const auto& [name, bits] : saved.value_bits) npcs_.values.at(slot).values[name] = std::bit_cast<double>(bits);
    if (saved.repulsion_bits)
        npcs_.repulsions.put(slot, {std::bit_cast<double>(*saved.repulsion_bits)});
    else
        npcs_.repulsions.erase(slot);
}

void NpcArchive::apply_role(Slot slot, const SavedRole& saved, bool unchanged) {
    NpcState& npc = npcs_.states.at(slot);
    const RoleDef& role = *npc.role;
    npc.state = role.find_state(saved.state).value_or(role.start);
    for (const std::string& name : saved.flags) npc.flags.put(npcs_.labels.intern(name), true);
    for (const auto& [name, who] : saved.targets) npc.targets.put(npcs_.labels.intern(name), restored(who));
    // What has a name outlasts an edit of the role, so that a mod's update untames nobody.
    if (!unchanged) return;
    npc.cells = saved.cells;
    npc.state_changed = saved.state_changed;
    npc.resets_all = saved.resets_all;
    npc.transition = saved.transition <= role.transitions.size() ? saved.transition : 0;
    std::ranges::copy_if(saved.resets, std::back_inserter(npc.resets),
                         [&](std::uint32_t index) { return index < role.named_cells.size(); });
    apply_components(slot, saved);
}

void NpcArchive::apply(Slot slot, const SavedNpc& saved, Restoring& restoring) {
    const auto index = AssetData::of(npcs_.stats.assets).library->shelf(AssetKind::Role).ids.find(saved.role.id);
    const bool exists = index && npcs_.catalogue.roles[*index].spawnable;
    const RoleDef& role = exists ? npcs_.catalogue.roles[*index] : placeholder(saved.role.id);
    const Instant present = npcs_.time.game().instant();
    NpcState& npc = npcs_.create(slot, role);
    npc.origin -= std::max(saved.clock, Duration::zero());
    npc.unloaded_at = npcs_.stats.now;
    npc.has_news = true;
    std::tie(npc.locked_until, npc.draws, npc.role_seed) =
        std::tie(saved.locked_until, saved.draws, saved.role.role_seed);
    if (restoring.purpose != Restoring::Purpose::Clone) npc.seed = saved.seed;
    std::tie(npc.started, npc.hit_by_attacker, npc.hit_otherwise) =
        std::tie(saved.started, saved.hit_by_attacker, saved.hit_otherwise);
    npc.attacker = restored(saved.attacker);
    for (const SavedIdentity& who : saved.interactors) npc.interactors.push_back(restored(who));
    npc.born = add(present, saved.born.seconds, saved.born.nanoseconds);
    for (const auto& [name, span] : saved.alarms)
        npc.alarms.put(npcs_.labels.intern(name), add(present, span.seconds, span.nanoseconds));
    if ((saved.role.has_own_appearance || !exists) && npcs_.appearances[npc.appearance] != saved.appearance) {
        npc.appearance =
            static_cast<Label>(std::ranges::find(npcs_.appearances, saved.appearance) - npcs_.appearances.begin());
        if (npc.appearance == npcs_.appearances.size()) npcs_.appearances.push_back(saved.appearance);
    }
    if (!npc.started) npcs_.newcomers.push_back(slot);

    const bool unchanged =
        exists && role.fingerprint == saved.role.fingerprint && role.cells.size() == saved.role.cells.size();
    builder_.strip_built_in(slot);
    builder_.build(slot);
    if (exists) apply_role(slot, saved.role, unchanged);
    if (exists && restoring.packs_changed) builder_.fit_health(slot);
    if (exists) return;
    kept_[slot] = saved.role;
    ++restoring.missing[{"role", saved.role.id}];
}

void NpcArchive::check(Loading& in) const {
    SavedNpc row;
    for (std::size_t position = 0; position < in.slots.size(); ++position)
        if (in.read<bool>()) in(row);
    for (const SavedRequest& request : in.read<std::vector<SavedRequest>>()) std::ignore = in.slot_at(request.position);
}

void NpcArchive::describe(Loading& in, SaveContents& contents) const {
    SavedNpc row;
    for (SavedEntity& entity : contents.entities) {
        if (!in.read<bool>()) continue;
        in(row);
        entity.role = row.role.id;
        entity.state = row.role.state;
    }
    in.read<std::vector<SavedRequest>>();
}

void NpcArchive::restore(Loading& in, Restoring& restoring) {
    SavedNpc row;
    for (const Slot slot : in.slots) {
        if (!in.read<bool>()) continue;
        in(row);
        apply(slot, row, restoring);
    }
    for (const auto& [position, id, state, change_appearance] : in.read<std::vector<SavedRequest>>()) {
        const Slot slot = in.slot_at(position);
        if (!npcs_.states.contains(slot)) continue;
        if (const auto role = find_role(AssetData::of(npcs_.stats.assets), id))
            changes_.request(slot, **role, {change_appearance, state});
        else
            npcs_.core.warn(
                slot, {.code = "role-refused", .message = "a queued role change is dropped: " + role.error().message});
    }
}

}  // namespace tickwell::detail
