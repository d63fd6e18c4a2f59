#include "net/tracker_module.hpp"

#include <fmt/format.h>

#include <optional>

namespace tickwell::detail {
namespace {

/// Calls `visit` with each run of items that have the same key.
template <class T, class Key, class Visit>
void for_each_run(std::span<const T> items, Key key, const Visit& visit) {
    while (!items.empty()) {
        const auto end = std::ranges::find_if(items, [&](const T& item) { return item.*key != items[0].*key; });
        visit(std::span<const T>{items.begin(), end});
        items = {end, items.end()};
    }
}

}  // namespace

TrackerModule::TrackerModule(StoreCore& store)
    : core(store),
      stats(core.module<StatsModule>()),
      audience(core.storage.resources.obtain<Audience>()),
      npcs_(core.module<NpcModule>().npcs),
      multiplies_(core.store.resource<Setup>().options.stacking == Stacking::Product),
      may_have_odd_bounds_(multiplies_ || stats.catalogue.has_attributes ||
                           !AssetData::of(stats.assets).registry->modifiers.empty()) {
    audience.start_over(core.entities);
    if (!audience.viewers.empty()) stats.table.watched = &audience.slots;
    // A viewer is greeted when it is added, which need not be when its player joined.
    npcs_.time.on_broadcast = [this](const auto& message) {
        if (stats.table.watched) write_time_frame(audience.time_frames, message);
    };
}

std::vector<Diagnostic> TrackerModule::find_players() {
    std::vector<Diagnostic> warnings;
    for (auto& [id, viewer] : audience.viewers) {
        const std::optional<Slot> slot = core.entities.find(viewer.player);
        const bool is_bound = viewer.sight.contains(viewer.self);
        if (slot && stats.facts.has(*slot, Mark::Player)) {
            if (!is_bound) audience.rebind(viewer, audience.show(viewer, *slot, core.entities));
            continue;
        }
        // Worlds with one seed give out the same UUIDs, so an NPC may have its player's.
        if (is_bound) {
            audience.hide(viewer, viewer.self);
            audience.rebind(viewer, Audience::nobody);
        }
        warnings.push_back({Severity::Warning, "viewer-lost",
                            fmt::format("this save lacks {}, the player of the viewer {}", to_string(viewer.player),
                                        static_cast<std::uint64_t>(id))});
    }
    return warnings;
}

void TrackerModule::release(Slot slot) {
    if (const Watched* watched = audience.at(slot)) audience.hide_from_all(watched->id);
}

TrackerModule::Access TrackerModule::access(const Viewer& viewer, const Watched& watched) {
    if (viewer.self == watched.id) return Access::Owner;
    return viewer.options.sees_private ? Access::Administrator : Access::Other;
}

void TrackerModule::collect() {
    happened_.clear();
    const auto note = [&](Slot slot, StatId stat, const NotedOperation* operation) {
        if (audience.slots.test(slot))
            happened_.push_back({slot, stat, static_cast<std::uint32_t>(happened_.size()), operation});
    };
    for (const NotedOperation& noted : stats.table.watched_operations)
        if (core.entities.exists(noted.who)) note(noted.who.slot, noted.entry.stat, &noted);
    for (const StatChanged& change : core.store.events<StatChanged>()) note(change.entity.index, change.stat, nullptr);
    std::ranges::sort(happened_, {}, [](const Happened& each) { return std::tuple{each.slot, each.stat, each.order}; });
}

void TrackerModule::write_bounds(ByteWriter& out, const Watched& watched, StatId stat) const {
    bool odd = !stats.catalogue[stat].derived.empty();
    for (const auto& entry : stats.modifiers.of(watched.slot))
        odd = odd || (entry.stat == stat &&
                      (entry.custom || (multiplies_ && entry.calculation == Calculation::Multiplicative)));
    const auto [min, max] = stats.table.bounds(watched.slot, stat);
    write_packet(out, packet::GivenBounds{watched.id, stat, odd, min, max});
}

// `known` is the value that a replay of the records so far gives. After a modifier it is not known, since the server
// may have clamped once for several, so the next flagged record and the tick's end are each preceded by a Set.
std::size_t TrackerModule::write_records(const Watched& watched, Access access, std::span<const Happened> of_one_stat,
                                         ByteWriter& preamble) {
    const StatId stat = of_one_stat[0].stat;
    std::optional<float> known = watched.sent[index_of(stat)];
    std::size_t count = 0;
    bool bounds_moved = false;
    const auto add = [&](const Record& record, std::optional<float> result) {
        write_record(records_, record);
        known = result;
        ++count;
    };
    const auto catch_up = [&](float value) {
        if (known != value) add({.value = value}, value);
    };
    for (const Happened& happened : of_one_stat) {
        // To a client an attribute is only its value.
        if (!happened.operation || stats.catalogue[stat].is_attribute) continue;
        const JournalEntry& entry = happened.operation->entry;
        Record record{to_record_op(entry.operation),
                      entry.predictable == Predictable::All ||
                          (entry.predictable == Predictable::Self && access == Access::Owner),
                      entry.operand};
        if (entry.modifier && entry.modifier->key == derived_key) {
            known.reset();
            bounds_moved = true;
        } else if (entry.modifier) {
            record.key = entry.modifier->key;
            if (entry.operation == Operation::PutModifier) record.modifier = on_the_wire(entry.modifier->modifier);
            add(record, std::nullopt);
            bounds_moved = true;
        } else if (record.flagged) {
            catch_up(happened.operation->before);
            add(record, entry.value);
        }
    }
    catch_up(stats.table.value(watched.slot, stat));
    if (bounds_moved && may_have_odd_bounds_) write_bounds(preamble, watched, stat);
    return count;
}

void TrackerModule::encode_changes(const Watched& watched, Access access, std::span<const Happened> happened,
                                   Encoded& encoded) {
    encoded.preamble.clear();
    encoded.update.clear();
    stat_lists_.clear();
    std::size_t stat_count = 0;
    for_each_run(happened, &Happened::stat, [&](std::span<const Happened> of_one_stat) {
        records_.clear();
        const std::size_t count =
            may_see(access, of_one_stat[0].stat) ? write_records(watched, access, of_one_stat, encoded.preamble) : 0;
        if (count == 0) return;
        ++stat_count;
        stat_lists_.fixed(of_one_stat[0].stat);
        stat_lists_.varint(count);
        stat_lists_.raw(records_.view());
    });
    if (stat_count > 0) write_entity_update(encoded.update, watched.id, stat_count, stat_lists_.view());
}

void TrackerModule::send_changes(Watched& watched, std::span<const Happened> happened) {
    if (watched.viewers.empty()) return;
    for (Encoded& encoded : encoded_) encoded.ready = false;
    for (Viewer* viewer : watched.viewers) {
        const Access kind = access(*viewer, watched);
        Encoded& encoded = encoded_.at(static_cast<std::size_t>(kind));
        if (!std::exchange(encoded.ready, true)) encode_changes(watched, kind, happened, encoded);
        if (encoded.update.size() == 0) continue;
        viewer->preamble.raw(encoded.preamble.view());
        viewer->updates.raw(encoded.update.view());
        ++viewer->update_count;
    }
    for (const Happened& each : happened)
        watched.sent[index_of(each.stat)] = stats.table.value(watched.slot, each.stat);
}

packet::Looks TrackerModule::looks(const Watched& watched, bool fresh) const {
    packet::Looks packet{{watched.id, stats.facts.has(watched.slot, Mark::Player), stats.vitals.alive(watched.slot)},
                         fresh};
    if (const NpcState* npc = npcs_.states.find(watched.slot)) {
        packet.entity.role = npc->role->id;
        packet.entity.state = npc->role->state_name(npc->state);
        packet.entity.appearance = npcs_.appearances[npc->appearance];
    }
    return packet;
}

void TrackerModule::send_looks_and_triggers() {
    Bitset& restyled = stats.facts.restyled;
    for (std::size_t word = 0; word < restyled.word_count(); ++word)
        for_each_bit(std::exchange(restyled.data()[word], 0) & audience.slots.word(word), word, [&](Slot slot) {
            const packet::Looks packet = looks(*audience.at(slot), false);
            for (Viewer* viewer : audience.at(slot)->viewers) write_packet(viewer->preamble, packet);
        });
    for (const StatTriggered& event : core.store.events<StatTriggered>())
        if (const Watched* watched = core.entities.contains(event.entity) ? audience.at(event.entity.index) : nullptr)
            for (Viewer* viewer : watched->viewers)
                if (may_see(access(*viewer, *watched), event.stat))
                    write_packet(viewer->preamble,
                                 packet::Trigger{{watched->id, event.stat, event.bound, std::string{event.sound}}});
}

void TrackerModule::send_whole(Viewer& viewer, Watched& watched) {
    write_packet(viewer.preamble, looks(watched, true));
    watched.viewers.push_back(&viewer);
    hud_.send_whole(viewer, watched);
    watched.sent.resize(stats.catalogue.stats.size());
    stat_lists_.clear();
    std::size_t stat_count = 0;
    for (const StatId stat : stats.catalogue.defined_stats) {
        const float value = watched.sent[index_of(stat)] = stats.table.value(watched.slot, stat);
        if (!may_see(access(viewer, watched), stat)) continue;
        const StatDef& definition = stats.catalogue[stat];
        std::vector<KeyedModifier> modifiers;
        for (const auto& entry : stats.modifiers.of(watched.slot))
            if (entry.stat == stat && !definition.is_attribute)
                modifiers.push_back({entry.key, on_the_wire(entry.modifier())});
        const bool bounds_differ = !modifiers.empty() || (!definition.derived.empty() && !definition.is_attribute);
        if (may_have_odd_bounds_ && bounds_differ) write_bounds(viewer.preamble, watched, stat);
        ++stat_count;
        stat_lists_.fixed(stat);
        stat_lists_.varint(1);
        write_record(stat_lists_, {.op = RecordOp::Init,
                                   .value = value,
                                   .modifiers = modifiers.empty() ? std::nullopt : std::optional{modifiers}});
    }
    write_entity_update(viewer.updates, watched.id, stat_count, stat_lists_.view());
    ++viewer.update_count;
}

void TrackerModule::greet(Viewer& viewer) const {
    write_packet(viewer.outbox, packet::Hello{.self = viewer.self});
    const TimeModule& time = npcs_.time;
    write_time_frame(viewer.outbox, SetTimeDilation{time.dilation()});
    write_time_frame(viewer.outbox, UpdateTimeSettings{time.game().settings(), time.paused});
    write_time_frame(viewer.outbox, UpdateTime{time.game().instant()});
}

void TrackerModule::pack(const Viewer& viewer, ByteWriter& out, std::string_view bytes, std::string_view earlier) {
    if (viewer.options.compress)
        compressor_.compress(out, bytes, earlier);
    else
        Compressor::store(out, bytes);
}

void TrackerModule::send_own_state(Viewer& viewer, Duration dt) {
    const Setup& setup = core.store.resource<Setup>();
    const Watched* own = viewer.sight.contains(viewer.self) ? audience.find(viewer.self) : nullptr;
    const bool is_here = own && core.entities.live().test(own->slot) && setup.has_combat();
    Bytes state = is_here ? audience.save_for_client(own->slot) : Bytes{};

    // A greeting makes the client forget the last one.
    payload_.clear();
    pack(viewer, payload_, state, viewer.greeted ? viewer.own_state : std::string_view{});
    write_packet(viewer.preamble,
                 packet::OwnState{{setup.options.config, multiplies_}, dt, std::string{payload_.view()}});
    viewer.own_state = std::move(state);
}

void TrackerModule::send_catalogue(Viewer& viewer) const {
    if (std::exchange(viewer.has_catalogue, true)) return;
    for (const StatId stat : stats.catalogue.defined_stats)
        write_packet(viewer.outbox, packet::Catalogue{static_cast<const StatType&>(stats.catalogue[stat])});
}

void TrackerModule::send_arrivals(Viewer& viewer) {
    for (const NetworkId id : viewer.arrived)
        if (const auto seen = viewer.sight.find(id); seen != viewer.sight.end() && !std::exchange(seen->second, true))
            send_whole(viewer, *audience.find(id));
    viewer.arrived.clear();
    // One that was hidden and shown again has just been sent whole.
    std::erase_if(viewer.removed, [&](NetworkId id) { return viewer.sight.contains(id); });
}

void TrackerModule::send_updates(Viewer& viewer) {
    viewer.outbox.raw(viewer.preamble.view());
    if (viewer.update_count > 0 || !viewer.removed.empty()) {
        payload_.clear();
        write_entity_updates(payload_, viewer.removed, std::exchange(viewer.update_count, 0), viewer.updates.view());
        write_frame(viewer.outbox, PacketId::EntityUpdates, [&] { pack(viewer, viewer.outbox, payload_.view()); });
    }
    viewer.removed.clear();
    viewer.preamble.clear();
    viewer.updates.clear();
}

// A tick's frames go in this order: the greeting or the time, the catalogue if it is new, the preamble (Tickwell's own
// packets), one EntityUpdates, and TickEnd. A client holds all but the time back until TickEnd, and so never shows half
// a tick. A tick with nothing to apply and no new answer has no TickEnd either.
void TrackerModule::finish_tick(Viewer& viewer, std::string_view time_frames) {
    if (std::exchange(viewer.greeted, true))
        viewer.outbox.raw(time_frames);
    else
        greet(viewer);
    const std::size_t size_before = viewer.outbox.size();
    send_catalogue(viewer);
    send_arrivals(viewer);
    send_updates(viewer);

    const bool has_new_answer = viewer.acknowledged != viewer.answered;
    viewer.acknowledged = viewer.answered;
    if (has_new_answer || viewer.outbox.size() > size_before)
        write_packet(viewer.outbox, packet::TickEnd{viewer.answered});
}

void TrackerModule::update(Duration dt) {
    if (!stats.table.watched) return;
    collect();
    for_each_run<Happened>(happened_, &Happened::slot, [&](std::span<const Happened> of_one) {
        send_changes(*audience.at(of_one[0].slot), of_one);
    });
    stats.table.watched_operations.clear();
    send_looks_and_triggers();
    hud_.send_changes();

    for (auto& [id, viewer] : audience.viewers) {
        if (viewer.options.may_press) send_own_state(viewer, dt);
        finish_tick(viewer, audience.time_frames.view());
    }
    audience.time_frames.clear();
    if (audience.viewers.empty()) stats.table.watched = nullptr;
}

}  // namespace tickwell::detail
