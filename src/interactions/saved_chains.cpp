#include "interactions/saved_chains.hpp"

#include <ranges>
#include <unordered_map>

namespace tickwell::detail {

namespace {

/// Numbers things in order of first use.
template <class T>
class Numbering {
public:
    /// Its number, and whether that is new.
    std::pair<std::uint32_t, bool> of(const T* thing) {
        const auto [entry, fresh] = numbers_.try_emplace(thing, static_cast<std::uint32_t>(numbers_.size()));
        return {entry->second, fresh};
    }

private:
    std::unordered_map<const T*, std::uint32_t> numbers_;
};

class Capture {
public:
    explicit Capture(Runner& runner) : runner_(runner), entities_(runner.core.entities), now_(runner.moment()) {}

    void add_strands(Slot slot) {
        std::vector<const Strand*> strands;
        runner_.strands.for_each(slot, [&](const Strand& strand) { strands.push_back(&strand); });
        for (const auto& oldest : std::views::reverse(strands)) add_strand(*oldest);
    }

    void add_attack(const Attack& attack) {
        const PressOrder& request = attack.request;
        activity.attack = {request.button,           uuids(request.targets), request.hold,
                           ahead(attack.not_before), request.bearing,        ticket_of(attack)};
    }

    // What makes no difference any more is left out, so that equal worlds give equal bytes.
    void add_cooldowns(Slot slot) {
        for (CooldownTimer timer : runner_.cooldowns.timers.of(slot)) {
            timer.catch_up(now_);
            if (timer.expired(now_)) continue;
            timer.ends = ahead(timer.ends);
            timer.recharge_began = timer.is_full() ? Duration{} : from_now(timer.recharge_began);
            activity.cooldowns.push_back({std::move(timer)});
        }
        std::ranges::sort(activity.cooldowns, {}, [](const SavedCooldown& saved) { return saved.timer.key; });
    }

    void add_combos(Slot slot) {
        for (const Combos::Combo& combo : runner_.combos.of_entity.of(slot))
            activity.combos.push_back({{combo.key, combo.entry, from_now(combo.last_visit)}});
    }

    SavedActivity activity;

private:
    [[nodiscard]] Duration from_now(Duration moment) const { return later(-now_, moment); }
    [[nodiscard]] Duration ahead(Duration moment) const { return std::max(from_now(moment), Duration{}); }

    [[nodiscard]] std::vector<Uuid> uuids(std::span<const Identity> targets) const {
        std::vector<Uuid> found;
        for (const Identity target : targets)
            if (entities_.exists(target)) found.push_back(entities_.uuid(target.slot));
        return found;
    }

    [[nodiscard]] std::optional<SavedTicket> ticket_of(const Ticket& ticket) const {
        return ticket.scheduled() ? std::optional{SavedTicket{from_now(ticket.due), ticket.order}} : std::nullopt;
    }

    std::uint32_t add_chain(const Chain& chain) {
        const auto [number, fresh] = chains_.of(&chain);
        if (fresh)
            activity.chains.push_back({chain.tool.vars ? chain.tool.vars->key : 0, chain.tool.broken,
                                       chain.press.has_value(), chain.press.value_or(Chain::Press{}),
                                       ahead(chain.released_at), uuids(chain.targets)});
        return number;
    }

    std::uint32_t add_sweep(const Sweep& sweep) {
        const auto [number, fresh] = sweeps_.of(&sweep);
        if (fresh) activity.sweeps.push_back(sweep.hits);
        return number;
    }

    void add_strand(const Strand& strand) {
        const Strand::Context& context = strand.context;
        SavedStrand saved{.chain = add_chain(*strand.chain),
                          .root = context.root->key,
                          .bearing = context.bearing,
                          .occupation = context.occupation,
                          .stance = strand.stance,
                          .of_projectile = context.of_projectile,
                          .is_fork = strand.is_fork,
                          .failed = strand.failed,
                          .began = from_now(strand.began),
                          .ran_at = from_now(strand.ran_at),
                          .steps = strand.steps,
                          .generation = strand.generation,
                          .ticket = ticket_of(strand)};
        strands_.of(&strand);
        if (context.sweep) saved.sweep = add_sweep(*context.sweep);
        if (strand.repeat) saved.repeat = strands_.of(strand.repeat).first;
        if (entities_.exists(context.target)) saved.target = entities_.uuid(context.target.slot);
        for (const Frame& frame : strand.outer) saved.frames.push_back({frame.step->key, frame.position, frame.begun});
        saved.frames.push_back({strand.frame.step->key, strand.frame.position, strand.frame.begun});
        activity.strands.push_back(std::move(saved));
    }

    Runner& runner_;
    const EntityTable& entities_;
    Duration now_;
    Numbering<Chain> chains_;
    Numbering<Sweep> sweeps_;
    Numbering<Strand> strands_;
};

Identity identity_of(const EntityTable& entities, const std::optional<Uuid>& uuid) {
    const std::optional<Slot> slot = uuid ? entities.find(*uuid) : std::nullopt;
    return slot ? entities.identity(*slot) : Identity{};
}

std::vector<Identity> identities_of(const EntityTable& entities, std::span<const Uuid> uuids) {
    std::vector<Identity> found;
    for (const Uuid uuid : uuids)
        if (const Identity who = identity_of(entities, uuid); who.serial != 0) found.push_back(who);
    return found;
}

Chain& resume_chain(Runner& runner, Slot slot, const SavedChain& saved) {
    Chain& chain = runner.strands.add_chain(slot);
    chain.tool = {runner.catalogue.vars_by_key.find(saved.vars), saved.broken};
    chain.released_at = later(runner.moment(), saved.released_at);
    if (saved.is_pressed) chain.press = saved.press;
    chain.targets = identities_of(runner.core.entities, saved.targets);
    return chain;
}

Strand& resume_strand(Runner& runner, Chain& chain, Sweep* sweep, const SavedStrand& saved) {
    const ByKey<Step>& steps = runner.catalogue.steps_by_key;
    const Strand::Context context{
        steps.find(saved.root), identity_of(runner.core.entities, saved.target), sweep, saved.bearing, saved.occupation,
        saved.of_projectile};
    Strand& strand = runner.strands.add(chain, *context.root, context, saved.is_fork);
    for (const SavedFrame& frame : saved.frames)
        strand.outer.push_back({.step = steps.find(frame.step), .position = frame.position, .begun = frame.begun});
    strand.frame = strand.outer.back();
    strand.outer.pop_back();
    strand.failed = saved.failed;
    strand.began = later(runner.moment(), saved.began);
    strand.ran_at = later(runner.moment(), saved.ran_at);
    strand.steps = saved.steps;
    strand.generation = saved.generation;
    if (saved.stance != Stance::None) runner.strands.resume_stance(strand, saved.stance);
    return strand;
}

void resume_strands(Runner& runner, Slot slot, const SavedActivity& activity, std::vector<Booking>& bookings) {
    // Made on first use, since one whose strands were all dropped would never be given back.
    std::vector<Chain*> chains(activity.chains.size());
    std::vector<Sweep*> sweeps(activity.sweeps.size());
    std::vector<Strand*> strands;
    for (const SavedStrand& saved : activity.strands) {
        if (!chains[saved.chain]) chains[saved.chain] = &resume_chain(runner, slot, activity.chains[saved.chain]);
        if (saved.sweep && !sweeps[*saved.sweep]) {
            sweeps[*saved.sweep] = &runner.strands.add_sweep();
            sweeps[*saved.sweep]->hits = activity.sweeps[*saved.sweep];
        }
        Strand& strand =
            resume_strand(runner, *chains[saved.chain], saved.sweep ? sweeps[*saved.sweep] : nullptr, saved);
        strands.push_back(&strand);
        if (saved.repeat) {
            strand.repeat = strands[*saved.repeat];
            strand.repeat->round = &strand;
        }
        if (saved.ticket) bookings.push_back({*saved.ticket, &strand});
    }
}

void check_strands(const SavedActivity& activity) {
    require_sound(activity.chains.size() <= Runner::most_chains &&
                      activity.strands.size() <= Runner::most_chains + Runner::most_forks,
                  "an entity has too many chains");
    std::vector<bool> has_round;
    for (const SavedStrand& strand : activity.strands) {
        require_sound(strand.chain < activity.chains.size() &&
                          (!strand.sweep || *strand.sweep < activity.sweeps.size()) && !strand.frames.empty() &&
                          std::isfinite(strand.bearing),
                      "a chain is not sound");
        require_sound(strand.occupation != Occupation::Press || activity.chains[strand.chain].is_pressed,
                      "a chain is not sound");
        if (const auto repeat = strand.repeat) {
            require_sound(*repeat < has_round.size() && !has_round[*repeat] && !activity.strands[*repeat].ticket &&
                              activity.strands[*repeat].stance == Stance::None &&
                              activity.strands[*repeat].chain == strand.chain,
                          "a round has no Repeat");
            has_round[*repeat] = true;
        }
        has_round.push_back(false);
    }
}

}  // namespace

SavedActivity capture_activity(Runner& runner, const Attacks& attacks, Slot slot) {
    Capture capture{runner};
    capture.add_strands(slot);
    if (const Attack* attack = attacks.of(slot)) capture.add_attack(*attack);
    capture.add_cooldowns(slot);
    capture.add_combos(slot);
    return std::move(capture.activity);
}

void check_activity(const SavedActivity& activity) {
    check_strands(activity);
    if (const auto& attack = activity.attack)
        require_sound(attack->hold >= Duration{} && std::isfinite(attack->bearing), "an attack is not sound");
    for (const auto& [timer] : activity.cooldowns) {
        const auto is_negative = [](Duration length) { return length < Duration{}; };
        require_sound(timer.held <= timer.charges.size() && !is_negative(timer.length) &&
                          std::ranges::none_of(timer.charges, is_negative),
                      "a cooldown is not sound");
    }
}

void resume_activity(Runner& runner, Attacks& attacks, Slot slot, const SavedActivity& activity,
                     std::vector<Booking>& bookings) {
    const Duration now = runner.moment();
    resume_strands(runner, slot, activity, bookings);
    if (const auto& saved = activity.attack) {
        const PressOrder request{saved->button, identities_of(runner.core.entities, saved->targets), saved->hold,
                                 saved->bearing};
        Attack* attack = attacks.add(slot, request, later(now, saved->not_before));
        if (attack && saved->ticket) bookings.push_back({*saved->ticket, attack});
    }
    for (const auto& [saved] : activity.cooldowns) {
        CooldownTimer& timer = runner.cooldowns.timers.append(slot) = saved;
        timer.ends = later(now, saved.ends);
        timer.recharge_began = later(now, saved.recharge_began);
    }
    for (const auto& [saved] : activity.combos)
        runner.combos.of_entity.append(slot) = {saved.key, saved.entry, later(now, saved.last_visit)};
}

}  // namespace tickwell::detail
