#include "interactions/lookahead.hpp"

namespace tickwell::detail {
namespace {

void fetch_lines(const void* start, std::size_t bytes) {
    constexpr std::size_t line_bytes = 64;
    for (std::size_t offset = 0; offset < bytes; offset += line_bytes) prefetch(start, offset);
    prefetch(start, bytes - 1);
}

const Strand* as_strand(const Ticket& ticket) {
    return ticket.is_attack ? nullptr : static_cast<const Strand*>(&ticket);
}

Slot user_of(const Ticket& ticket) {
    return ticket.is_attack ? static_cast<const Attack&>(ticket).attacker : as_strand(ticket)->chain->user;
}

/// Whether it presses, or is likely to end a press and so schedule the next. Both read the entity's timers.
bool starts_or_ends_a_press(const Ticket& ticket) {
    const Strand* strand = as_strand(ticket);
    return !strand || (strand->context.occupation == Occupation::Press && !strand->frame.step->next);
}

/// The target of a hit that has yet to start.
std::optional<Slot> victim_of(const Ticket& ticket) {
    const Strand* strand = as_strand(ticket);
    return strand && strand->context.target.serial != 0 ? std::optional{strand->context.target.slot} : std::nullopt;
}

}  // namespace

void Lookahead::before(const Ticket& first) {
    const bool is_still_ahead = farthest_ && farthest_->scheduled() && farthest_->due == first.due;
    if (is_still_ahead) return shift();
    farthest_ = &first;
    for (std::size_t count = 0; count < 3 * stage_length + 2 && farthest_->next_in_line(); ++count) shift();
}

void Lookahead::shift() {
    const Ticket* next = farthest_->next_in_line();
    if (next) farthest_ = next;
    fetch_lines(farthest_->later_ticket, sizeof(Strand));

    line_[++shifts_ % line_.size()] = next;
    const auto back = [this](std::size_t stages) { return line_[(shifts_ - stages * stage_length) % line_.size()]; };
    if (next) fetch_chain(*next);
    if (const Ticket* ticket = back(1)) fetch_rows(*ticket);
    if (const Ticket* ticket = back(2)) fetch_lists(*ticket);
}

void Lookahead::fetch_chain(const Ticket& ticket) {
    if (const Strand* strand = as_strand(ticket)) {
        fetch_lines(strand->chain, sizeof(Chain));
        prefetch(strand->outer.data());
        prefetch(strand->context.sweep);
        prefetch(strand->older, sizeof(Strand) - 1);
    } else {
        prefetch(static_cast<const Attack&>(ticket).request.targets.data());
    }
}

void Lookahead::fetch_rows(const Ticket& ticket) const {
    const Slot user = user_of(ticket);
    runner_.fetch(user);
    if (const std::optional<Slot> victim = victim_of(ticket)) {
        runner_.pipeline.fetch(user, *victim);
    } else if (starts_or_ends_a_press(ticket)) {
        runner_.effects.gear.equipment.lists().fetch_head(user);
        runner_.cooldowns.timers.fetch_head(user);
        attacks_.fetch(user);
        if (ticket.is_attack) runner_.combos.of_entity.fetch_head(user);
    } else {
        prefetch(as_strand(ticket)->chain->targets.data());
    }
}

void Lookahead::fetch_lists(const Ticket& ticket) const {
    const Slot user = user_of(ticket);
    const auto& gear = runner_.effects.gear.equipment.lists();
    const auto fetch_first = [this](const std::vector<Identity>& targets) {
        if (!targets.empty()) runner_.core.entities.fetch_identity(targets[0].slot);
    };
    if (const std::optional<Slot> victim = victim_of(ticket)) {
        gear.fetch_items(user);
        gear.fetch_items(*victim);
        return;
    }
    if (!starts_or_ends_a_press(ticket)) return fetch_first(as_strand(ticket)->chain->targets);

    gear.fetch_items(user);
    runner_.cooldowns.timers.fetch_items(user);
    if (!ticket.is_attack) return fetch_lines(attacks_.of(user), sizeof(Attack));
    runner_.combos.of_entity.fetch_items(user);
    fetch_first(static_cast<const Attack&>(ticket).request.targets);
}

}  // namespace tickwell::detail
