#include "stats/facts.hpp"

namespace tickwell::detail {

void Facts::add_named_marks() {
    while (marks_.size() < names_.mark_count()) marks_.push_back(std::make_unique<Bitset>());
}

Mark Facts::named(MarkKind kind, std::string_view id) {
    const Mark mark = names_.intern(kind, id);
    add_named_marks();
    return mark;
}

void Facts::set_invulnerable(Slot slot, Mark cause, bool on) {
    set(slot, cause, on);
    set(slot, Mark::Invulnerable,
        has(slot, Mark::InvulnerableByFlag) || has(slot, Mark::InvulnerableByRole) ||
            has(slot, Mark::InvulnerableByEffect));
}

bool Facts::starts_on(std::string_view stand_in) {
    const std::string name = fold(stand_in);
    return name == "caninteract" || name == "lineofsight" || name == "viewsector";
}

bool Facts::stand_in(Slot slot, std::string_view name) const {
    const auto mark = names_.find(MarkKind::StandIn, name);
    return (mark && has(slot, *mark)) != starts_on(name);
}

void Facts::set_stand_in(Slot slot, std::string_view name, bool on) {
    set(slot, named(MarkKind::StandIn, name), on != starts_on(name));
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
    positions_.at(slot) = position;
    ++moves_;
}

void Facts::release(Slot slot) {
    for (const auto& mark : marks_) mark->reset(slot);
    for (Stamps& stamp : stamps_) {
        stamp.times.reset(slot);
        stamp.fresh.reset(slot);
    }
    positions_.reset(slot);
}

}  // namespace tickwell::detail
