#pragma once

#include "interactions/runner.hpp"

namespace tickwell::detail {

/// A press, in the runner's terms.
struct PressOrder {
    Button button{};
    std::vector<Identity> targets{};
    Duration hold{};
    float bearing = 0;
};

/// Why a root cannot start, when its cooldown has that long to go.
Diagnostic explain_cooldown(const Step& root, Duration left);

/// From a button to the root of a held item, and whether that may start.
class Buttons {
public:
    struct Binding {
        const Step& root;
        GearSlot hand;
    };

    explicit Buttons(Runner& runner) : runner_(runner), presses_(runner.core.channel<Pressed>()) {}

    /// The weapon's root for the button, or else the utility item's. It may be one that no pack has.
    [[nodiscard]] std::optional<Binding> binding(Slot slot, Button button) const;
    /// The same, but only one that can start. The error says why there is none.
    Result<Binding> require_binding(Slot slot, Button button) const;

    [[nodiscard]] bool is_busy(Slot slot) const { return runner_.strands.is_occupied(slot, Occupation::Press); }
    [[nodiscard]] Duration ready_at(Slot slot, const Binding& binding) const {
        return runner_.cooldowns.ready_at(slot, binding.root, Cooldowns::Start::Pressed, runner_.moment());
    }
    /// All that refuses a press now, the weightiest first.
    [[nodiscard]] std::vector<Diagnostic> refusals(Slot slot, const Binding& binding) const;

    /// For a press that nothing refuses. Its strand is yet to be scheduled, and is null at the limit of chains.
    Strand* press(Slot slot, const Binding& binding, const PressOrder& request);
    /// Undoes the cooldown and the event of an entity's latest press, which did nothing else.
    void take_back(Slot slot, const CooldownTimer& unspent);
    void release(Slot slot, Button button);
    /// Cancels what was pressed with the item that was in that place.
    void on_item_change(Slot slot, GearSlot place);

private:
    [[nodiscard]] Diagnostic explain_unbound(Slot slot, Button button) const;

    Runner& runner_;
    Channel<Pressed>& presses_;
};

}  // namespace tickwell::detail
