#include "world/pending_events.hpp"

#include <fmt/format.h>

#include <set>
#include <tickwell/network.hpp>

#include "interactions/interactions_module.hpp"
#include "save/host_data.hpp"

namespace tickwell::detail {
namespace {

/// The texts that restored events point to. It is a resource, so that it outlasts a reload as they do.
struct EventTexts {
    std::string_view keep(const std::string& text) { return *all.insert(text).first; }

    std::set<std::string> all;
};

void list_fields(auto& io, Died& event, std::string& /*text*/) {
    io(event.entity, event.uuid, event.killer_uuid, event.moment);
}
void list_fields(auto& io, MoonPhaseChanged& event, std::string& /*text*/) { io(event.phase); }
void list_fields(auto& io, Pressed& event, std::string& /*text*/) {
    io(event.entity, event.uuid, UpTo{event.button, Button::Use}, event.moment, event.ready_at);
}
void list_fields(auto& io, Hit& event, std::string& cause) {
    DamageBreakdown& breakdown = event.breakdown;
    io(event.source, event.source_uuid, event.target, event.target_uuid, cause, event.amount, event.blocked,
       event.first, UpTo{event.origin, DamageOrigin::Effect}, event.moment);
    io(breakdown.base, breakdown.after_roll, breakdown.after_penalty, breakdown.after_enhancement,
       breakdown.after_block, breakdown.after_resistance, breakdown.after_stages, breakdown.after_sequence);
}
void list_fields(auto& io, EffectChanged& event, std::string& id) {
    io(UpTo{event.kind, EffectChanged::Kind::Removed}, event.bearer, event.bearer_uuid, id, event.source_uuid,
       event.stacks);
}
void list_fields(auto& io, Warning& event, std::string& /*text*/) { io(event.entity, event.diagnostic); }

/// An event, and the text that it only points to.
template <class Event>
struct SavedEvent {
    Event event{};
    std::string text{};

    void fields(auto& io) { list_fields(io, event, text); }
};

/// The step is known by what is written in it, which is all that the event shows of it.
struct SavedInteraction {
    Entity user, target;
    std::string type, id;
    std::uint64_t fingerprint = 0;

    void fields(auto& io) { io(user, target, type, id, fingerprint); }
};

const Json* fields_of(const Step& step) {
    return step.source && step.source->is(Json::Type::Object) ? step.source : nullptr;
}
std::uint64_t fingerprint_of(const Json* fields) { return fields ? hash_of(*fields) : 0; }

/// The step that is written the same. Failing that, one with an id is still itself after an edit.
const Step* find_step(const Program& program, const SavedInteraction& saved) {
    const Step* edited = nullptr;
    for (const Step& step : program.steps) {
        if (step.type != saved.type || step.id != saved.id) continue;
        if (fingerprint_of(fields_of(step)) == saved.fingerprint) return &step;
        if (!saved.id.empty()) edited = &step;
    }
    return edited;
}

template <class Event>
std::size_t capture_events(const Store& store, std::vector<SavedEvent<Event>>& rows,
                           std::string_view Event::* text = nullptr) {
    for (const Event& event : store.upcoming_events<Event>())
        rows.push_back({event, text ? std::string{event.*text} : ""});
    return rows.size();
}

template <class Event>
void emit_events(Store& store, std::vector<SavedEvent<Event>>& rows, std::string_view Event::* text = nullptr) {
    for (auto& [event, its_text] : rows) {
        if (text) event.*text = StoreCore::of(store).storage.resources.obtain<EventTexts>().keep(its_text);
        store.emit(std::move(event));
    }
}

struct SavedEvents {
    std::vector<SavedEvent<Died>> deaths;
    std::vector<SavedEvent<Hit>> hits;
    std::vector<SavedEvent<Pressed>> presses;
    std::vector<SavedEvent<EffectChanged>> effects;
    std::vector<SavedEvent<MoonPhaseChanged>> moons;
    std::vector<SavedEvent<Warning>> warnings;
    std::vector<SavedInteraction> interactions;
    HostValues of_the_host;
    /// How many were of a type with no codec.
    std::uint64_t lost = 0;

    void fields(auto& io) { io(deaths, hits, presses, effects, moons, warnings, interactions, of_the_host, lost); }
};

/// By the system that they are for. Those with no name are for everybody.
using EventsByReader = std::vector<std::pair<std::string, SavedEvents>>;

/// Nothing if there is no event.
std::optional<SavedEvents> capture_pending(StoreCore& core, std::string_view reader) {
    const Scoped reading{core.storage.system, reader};
    const Store& store = core.store;
    std::size_t total = 0;
    for (const auto& channel : core.storage.channels) total += channel.object->pending_count(core.storage);
    // These are for connections, which are not state. A restored world tells everybody the time anew.
    total -= store.upcoming_events<TimeMessage>().size() + store.upcoming_events<RequestDecided>().size();
    if (total == 0) return std::nullopt;

    SavedEvents saved;
    std::size_t kept = capture_events(store, saved.deaths) + capture_events(store, saved.hits, &Hit::cause) +
                       capture_events(store, saved.presses) + capture_events(store, saved.effects, &EffectChanged::id) +
                       capture_events(store, saved.moons) + capture_events(store, saved.warnings);
    for (const auto& [user, target, type, id, fields] : store.upcoming_events<InteractionReached>())
        saved.interactions.push_back(
            {user, target, std::string{type}, std::string{id}, fingerprint_of(Json::of(fields))});
    saved.of_the_host = core.module<HostData>().pending_events();
    kept += saved.interactions.size() + saved.of_the_host.size();
    saved.lost = total - std::min(total, kept);
    return saved;
}

void emit_pending(StoreCore& core, std::string_view reader, SavedEvents& saved, Restoring& restoring) {
    const Scoped reading{core.storage.system, reader};
    Store& store = core.store;
    emit_events(store, saved.deaths);
    emit_events(store, saved.hits, &Hit::cause);
    emit_events(store, saved.presses);
    for (auto& [event, id] : saved.effects) event.effect = EffectId{handle_of(id)};
    emit_events(store, saved.effects, &EffectChanged::id);
    emit_events(store, saved.moons);
    emit_events(store, saved.warnings);

    std::map<std::tuple<std::string, std::string, std::uint64_t>, const Step*> steps;
    for (const SavedInteraction& row : saved.interactions) {
        const auto [step, is_new] = steps.try_emplace({row.type, row.id, row.fingerprint});
        if (is_new) step->second = find_step(core.module<InteractionsModule>().runner.program, row);
        if (const Step* found = step->second)
            store.emit(InteractionReached{row.user, row.target, found->type, found->id, Node{fields_of(*found)}});
        else
            restoring.warn_once("lost-event",
                                fmt::format("a step of the type {} had been reached, and is gone from the packs, "
                                            "so it is not reported",
                                            quote(row.type)));
    }

    saved.lost += core.module<HostData>().set_pending_events(saved.of_the_host);
    if (saved.lost > 0)
        restoring.warn_once("lost-event",
                            fmt::format("{} of the host's events waited for the next tick, and no codec brings "
                                        "them back; see World::add_event_codec",
                                        saved.lost));
}

}  // namespace

void PendingEvents::save(Saving& out) const {
    if (!out.whole_world) return;
    std::set<std::string> readers{""};
    for (const auto& channel : core_.storage.channels) channel.object->list_creditors(readers);
    EventsByReader all;
    for (const std::string& reader : readers)
        if (auto saved = capture_pending(core_, reader)) all.emplace_back(reader, std::move(*saved));
    if (!all.empty()) out(all);
}

void PendingEvents::check(Loading& in) const { in.read<EventsByReader>(); }

void PendingEvents::restore(Loading& in, Restoring& restoring) {
    auto all = in.read<EventsByReader>();
    // A reload keeps the events themselves.
    if (restoring.reloading() || !in.whole_world) return;
    // The stats' section has less to say of them.
    core_.channel<Died>().clear();
    for (auto& [reader, saved] : all) emit_pending(core_, reader, saved, restoring);
}

}  // namespace tickwell::detail
