#include "interactions/chain_archive.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

namespace {

/// Replaces orders, which depend on all that the world ever scheduled, by 0, 1, 2 and so on.
void rank(std::vector<SavedTicket*>& tickets) {
    std::ranges::sort(tickets, {}, [](const SavedTicket* ticket) { return std::pair{ticket->due, ticket->rank}; });
    for (std::size_t place = 0; place < tickets.size(); ++place) tickets[place]->rank = place;
}

bool is_whole(const InteractionCatalogue& catalogue, const SavedStrand& strand) {
    const auto is_known = [&](const SavedFrame& frame) { return catalogue.steps_by_key.find(frame.step) != nullptr; };
    return catalogue.steps_by_key.find(strand.root) && std::ranges::all_of(strand.frames, is_known);
}

}  // namespace

bool ChainArchive::has_activity(Slot slot) const {
    return runner_.strands.load(slot).newest || attacks_.of(slot) || !runner_.cooldowns.timers.empty(slot) ||
           !runner_.combos.of_entity.empty(slot);
}

void ChainArchive::release(Slot slot) {
    attacks_.end(slot);
    runner_.strands.forget(slot);
    runner_.cooldowns.release(slot);
    runner_.combos.of_entity.clear(slot);
    frozen_.erase(slot);
}

void ChainArchive::freeze(Slot slot) {
    if (!has_activity(slot)) return;
    SavedActivity activity = capture_activity(runner_, attacks_, slot);
    std::vector<SavedTicket*> tickets;
    activity.for_each_ticket([&](SavedTicket& ticket) { tickets.push_back(&ticket); });
    rank(tickets);
    release(slot);
    if (!activity.empty()) frozen_.emplace(slot, std::move(activity));
}

void ChainArchive::thaw(Slot slot) {
    const auto frozen = frozen_.extract(slot);
    if (!frozen) return;
    std::vector<Booking> bookings;
    resume_activity(runner_, attacks_, slot, frozen.mapped(), bookings);
    schedule(bookings);
    attacks_.reconsider(slot);
}

void ChainArchive::schedule(std::vector<Booking>& bookings) const {
    std::ranges::stable_sort(bookings, {}, [](const Booking& booking) { return booking.saved.rank; });
    for (const auto& [saved, ticket] : bookings) runner_.agenda.schedule(*ticket, later(runner_.moment(), saved.due));
}

void ChainArchive::save(Saving& out) const {
    Rows rows;
    for (std::uint32_t position = 0; position < out.slots.size(); ++position) {
        const Slot slot = out.slots[position];
        if (const auto frozen = frozen_.find(slot); frozen != frozen_.end())
            rows.emplace_back(position, frozen->second);
        if (!has_activity(slot)) continue;
        SavedActivity activity = capture_activity(runner_, attacks_, slot);
        if (!activity.empty()) rows.emplace_back(position, std::move(activity));
    }
    std::vector<SavedTicket*> tickets;
    for (auto& [position, activity] : rows)
        if (!frozen_.contains(out.slots[position]))
            activity.for_each_ticket([&](SavedTicket& ticket) { tickets.push_back(&ticket); });
    rank(tickets);
    if (!rows.empty()) out(rows);
}

void ChainArchive::check(Loading& in) const {
    std::optional<std::uint32_t> previous;
    for (const auto& [position, activity] : in.read<Rows>()) {
        std::ignore = in.slot_at(position);
        require_sound(std::exchange(previous, position) < position, "its chains are out of order");
        check_activity(activity);
    }
}

std::size_t ChainArchive::drop_lost_chains(Slot slot, SavedActivity& activity) const {
    std::set<std::uint32_t> lost;
    for (const SavedStrand& strand : activity.strands) {
        const PlaceKey vars = activity.chains[strand.chain].vars;
        const bool has_vars = vars == 0 || runner_.catalogue.vars_by_key.find(vars);
        if (!runner_.is_timed || !has_vars || !is_whole(runner_.catalogue, strand)) lost.insert(strand.chain);
    }
    if (lost.empty()) return 0;

    std::vector<SavedStrand> kept;
    std::vector<std::uint32_t> new_positions;
    std::set<Stance> left_stances;
    for (SavedStrand& strand : activity.strands) {
        new_positions.push_back(static_cast<std::uint32_t>(kept.size()));
        if (strand.repeat) strand.repeat = new_positions[*strand.repeat];
        if (lost.contains(strand.chain))
            left_stances.insert(strand.stance);
        else
            kept.push_back(std::move(strand));
    }
    activity.strands = std::move(kept);
    for (const Stance stance : {Stance::Charging, Stance::Guarding})
        if (left_stances.contains(stance) && std::ranges::count(activity.strands, stance, &SavedStrand::stance) == 0)
            runner_.stats.facts.set(slot, static_cast<Mark>(flag_of(stance)), false);
    return lost.size();
}

void ChainArchive::restore(Loading& in, Restoring& restoring) {
    Rows rows = in.read<Rows>();
    std::vector<Booking> bookings;
    std::size_t lost_chains = 0;
    for (auto& [position, activity] : rows) {
        const Slot slot = in.slot_at(position);
        lost_chains += drop_lost_chains(slot, activity);
        if (!runner_.is_timed) continue;
        if (runner_.core.entities.live().test(slot))
            resume_activity(runner_, attacks_, slot, activity, bookings);
        else if (!activity.empty())
            frozen_.emplace(slot, std::move(activity));
    }
    schedule(bookings);
    // An attack that waited for a lost chain, or whose root has changed.
    if (restoring.packs_changed)
        for (const auto& row : rows) attacks_.reconsider(in.slot_at(row.first));

    if (!runner_.is_timed)
        restoring.warnings.push_back(
            {Severity::Warning, "chain-ended",
             "this world is of edition 1, so the saved chains, cooldowns and combos are dropped"});
    else if (lost_chains > 0)
        restoring.warnings.push_back(
            {Severity::Warning, "chain-ended",
             fmt::format("{} in flight ended, since a step or an item of {} is gone or has changed its shape",
                         lost_chains == 1 ? "1 chain" : fmt::format("{} chains", lost_chains),
                         lost_chains == 1 ? "its" : "theirs")});
}

}  // namespace tickwell::detail
