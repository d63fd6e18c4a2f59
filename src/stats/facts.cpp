#include "stats/facts.hpp"

namespace tickwell::detail {

void Facts::add_named_marks() {
    while (marks_.size() < names_.mark_count()) marks_.push_back(std::make_unique<Marked>());
}

Mark Facts::named(MarkKind kind, std::string_view id) {
    // A save brings these by name alone.
    if (const std::string_view name = id.substr(0, id.size() - (id.ends_with("]!") ? 1 : 0));
        kind == MarkKind::StandIn && is_narrowed(name))
        narrowed(name);
    const Mark mark = names_.intern(kind, id);
    add_named_marks();
    return mark;
}

void Facts::set_invulnerable(Slot slot, Mark cause, bool on) {
    if (has(slot, cause) == on) return;
    set(slot, cause, on);
    set(slot, Mark::Invulnerable,
        has(slot, Mark::InvulnerableByFlag) || has(slot, Mark::InvulnerableByRole) ||
            has(slot, Mark::InvulnerableByEffect));
}

const Facts::Narrowed& Facts::narrowed(std::string_view name) {
    const Mark on = names_.intern(MarkKind::StandIn, name), off = names_.intern(MarkKind::StandIn, said_off(name));
    add_named_marks();
    const auto known = std::ranges::find(narrowed_, on, &Narrowed::on);
    return known != narrowed_.end() ? *known : narrowed_.emplace_back(Narrowed{std::string{name}, on, off});
}

bool Facts::stand_in(Slot slot, std::string_view name) const {
    const auto is_set = [&](std::string_view id) {
        const auto mark = names_.find(MarkKind::StandIn, id);
        return mark && has(slot, *mark);
    };
    if (!is_narrowed(name)) return is_set(name) != starts_on(name);
    return is_set(name) ||
           (!is_set(said_off(name)) && stand_in(slot, name.substr(0, std::min(name.find('['), name.size() - 1))));
}

void Facts::set_stand_in(Slot slot, std::string_view name, bool on) {
    if (is_narrowed(name)) {
        const Narrowed& marks = narrowed(name);
        set_sensed(slot, marks.on, on);
        return set_sensed(slot, marks.off, !on);
    }
    set_sensed(slot, named(MarkKind::StandIn, name), on != starts_on(name));
    set_sensed(slot, named(MarkKind::Answered, name), true);
}

Facts::Answer Facts::answer(Slot slot, const StandInUse& use) const {
    const bool flipped = has(slot, use.flipped);
    Answer answer{flipped != use.starts_on, flipped || has(slot, use.answered)};
    for (const Narrowed& flag : narrowed_) {
        const bool is_off = has(slot, flag.off);
        const auto is_this_flag = [&](const std::string& name) { return same_id(name, flag.name); };
        if ((!is_off && !has(slot, flag.on)) || std::ranges::none_of(use.narrowings, is_this_flag)) continue;
        if (is_off) return {false, true};
        answer = {true, true};
    }
    return answer;
}

std::string Facts::environment(Slot slot) const {
    std::string found;
    names_.for_each(MarkKind::Environment, [&](Mark mark, std::string_view id) {
        if (has(slot, mark)) found = id;
    });
    return found;
}

void Facts::set_environment(Slot slot, std::string_view id) {
    names_.for_each(MarkKind::Environment, [&](Mark mark, std::string_view /*id*/) { set(slot, mark, false); });
    if (!id.empty()) set(slot, named(MarkKind::Environment, id), true);
}

void Facts::move(Slot slot, Position position) {
    if (position == positions_.get(slot)) return;
    on_sensed_change(slot);
    positions_.at(slot) = position;
    ++moves_;
    on_sensed_change(slot);
}

void Facts::release(Slot slot) {
    for (const auto& mark : marks_) mark->bits.reset(slot);
    for (Stamps& stamp : stamps_) {
        stamp.times.reset(slot);
        stamp.fresh.reset(slot);
    }
    positions_.reset(slot);
}

}  // namespace tickwell::detail
