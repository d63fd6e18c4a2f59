#include "interactions/buttons.hpp"

#include <fmt/format.h>

#include <ranges>

namespace tickwell::detail {

namespace {

constexpr std::array hands{GearSlot::Weapon, GearSlot::Utility};
/// A game of its own has no base to give.
std::string_view base_advice(const Runner& runner) {
    const bool builds_on_the_game = AssetData::of(runner.stats.assets).library->options().built_in;
    return builds_on_the_game ? "; if it is in the game's own files, give its Assets.zip with --base" : "";
}

std::string_view name_of(Button button) { return button_names.at(static_cast<std::size_t>(button)); }

}  // namespace

Diagnostic explain_cooldown(const Step& root, Duration left) {
    const std::string which =
        root.timer.text.empty() ? "the root's cooldown" : "the cooldown " + quote(root.timer.text);
    return {Severity::Error, "cooling-down", fmt::format("{} has {:g} s left", which, to_seconds(left)),
            (root.cooldown ? root.cooldown->source->span : root.span()).location()};
}

std::optional<Buttons::Binding> Buttons::binding(Slot slot, Button button) const {
    for (const GearSlot hand : hands) {
        const Equipment::Piece* piece = runner_.effects.gear.equipment.find(slot, hand);
        if (!piece || !piece->item) continue;
        const ItemUse& use = runner_.catalogue.items[piece->item->index];
        if (const Step* root = use.roots.at(static_cast<std::size_t>(button))) return Binding{*root, hand};
    }
    return std::nullopt;
}

Diagnostic Buttons::explain_unbound(Slot slot, Button button) const {
    const Equipment& equipment = runner_.effects.gear.equipment;
    for (const GearSlot hand : hands) {
        const Equipment::Piece* piece = equipment.find(slot, hand);
        if (!piece) continue;
        const std::string message = fmt::format("{} has no root interaction for {}{}", quote(equipment.id(slot, hand)),
                                                name_of(button), base_advice(runner_));
        return {Severity::Error, "no-root", message, piece->item ? piece->item->source->span.location() : Location{}};
    }
    return {Severity::Error, "no-root",
            fmt::format("nothing is held, so there is no root interaction for {}: equip a weapon or a utility item{}",
                        name_of(button), base_advice(runner_).empty() ? "" : ", with --base if it is the game's")};
}

Result<Buttons::Binding> Buttons::require_binding(Slot slot, Button button) const {
    const std::optional<Binding> found = binding(slot, button);
    if (!found) return tl::unexpected{explain_unbound(slot, button)};
    if (!found->root.missing) return *found;
    const std::string_view item = runner_.effects.gear.equipment.id(slot, found->hand);
    return failure("no-root",
                   fmt::format("no pack has {}, the root interaction of {} for {}{}", quote(found->root.id),
                               quote(item), name_of(button), base_advice(runner_)),
                   found->root.span().location());
}

std::vector<Diagnostic> Buttons::refusals(Slot slot, const Binding& binding) const {
    std::vector<Diagnostic> refusals;
    if (!runner_.stats.vitals.alive(slot)) refusals.push_back({Severity::Error, "dead", "it is dead"});

    const Strand* busy_with = nullptr;
    runner_.strands.for_each(slot, [&](const Strand& strand) {
        if (!busy_with && strand.context.occupation == Occupation::Press) busy_with = &strand;
    });
    if (busy_with)
        refusals.push_back(
            {Severity::Error, "busy",
             fmt::format("it is busy with its last press of {}", name_of(busy_with->chain->press->button)),
             busy_with->frame.step->span().location()});

    if (const Duration left = ready_at(slot, binding) - runner_.moment(); left > Duration{})
        refusals.push_back(explain_cooldown(binding.root, left));
    return refusals;
}

Strand* Buttons::press(Slot slot, const Binding& binding, const PressOrder& request) {
    Strand* strand = runner_.begin({.root = binding.root,
                                    .user = slot,
                                    .targets = request.targets,
                                    .tool = runner_.tool_in(slot, binding.hand),
                                    .hold = request.hold,
                                    .bearing = request.bearing,
                                    .occupation = Occupation::Press,
                                    .press = Chain::Press{request.button, binding.hand}});
    if (strand)
        runner_.core.emit(presses_, Pressed{runner_.core.entities.handle(slot), request.button, runner_.moment(),
                                            ready_at(slot, binding), runner_.core.entities.uuid(slot)});
    return strand;
}

void Buttons::take_back(Slot slot, const CooldownTimer& unspent) {
    runner_.cooldowns.put_back(slot, unspent);
    std::vector<Pressed>& presses = runner_.core.destination(presses_);
    const auto latest =
        std::ranges::find(presses.rbegin(), presses.rend(), runner_.core.entities.handle(slot), &Pressed::entity);
    if (latest != presses.rend()) presses.erase(std::next(latest).base());
}

void Buttons::release(Slot slot, Button button) {
    const Duration now = runner_.moment();
    std::vector<Strand*> holding;
    runner_.strands.for_each(slot, [&](Strand& strand) {
        Chain& chain = *strand.chain;
        if (!chain.press || chain.press->button != button) return;
        chain.released_at = std::min(chain.released_at, now);
        const bool ends_now = strand.scheduled() && strand.due <= now;
        if (strand.stance != Stance::None && !strand.running && !ends_now) holding.push_back(&strand);
    });
    for (const auto& oldest : std::views::reverse(holding)) runner_.wake(*oldest);
}

void Buttons::on_item_change(Slot slot, GearSlot place) {
    runner_.strands.cancel_if(slot, [&](const Strand& strand) {
        const auto& press = strand.chain->press;
        return press && press->hand == place && !strand.context.of_projectile &&
               strand.frame.step->cancel_on_item_change;
    });
}

}  // namespace tickwell::detail
