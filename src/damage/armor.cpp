#include "damage/armor.hpp"

namespace tickwell::detail {
namespace {

void add_up(const std::vector<Adjustment>& adjustments, std::uint32_t key, float share, float& flat, float& shares) {
    for (const Adjustment& adjustment : adjustments) {
        if (adjustment.key != key) continue;
        float& sum = adjustment.is_share ? shares : flat;
        sum = saturate(sum + saturate(adjustment.amount * share));
    }
}

}  // namespace

Armor::Enhancement Armor::enhancement(Slot attacker, std::span<const CauseAmount> causes,
                                      DamageClass damage_class) const {
    Enhancement bonus;
    // Broken armour counts in full here.
    for_each_protection(attacker, [&](const Protection& protection, float /*share*/) {
        for (const CauseAmount& part : causes) add_up(protection.enhancements, part.cause, 1, bonus.flat, bonus.factor);
        add_up(protection.class_enhancements, static_cast<std::uint32_t>(damage_class), 1, bonus.flat, bonus.factor);
    });
    return bonus;
}

float Armor::resist(Slot target, CauseId cause, float amount) const {
    if (cause == unlisted_cause || catalogue_.causes[cause].bypasses_resistances) return amount;
    for (std::optional level = cause; level; level = catalogue_.causes[*level].inherits) {
        float flat = 0, shares = 0;
        for_each_protection(target, [&](const Protection& protection, float share) {
            add_up(protection.resistances, *level, share, flat, shares);
        });
        const float after_flat = std::max(0.0F, saturate(amount - flat));
        amount = saturate(after_flat * std::max(0.0F, saturate(1 - shares)));
    }
    return amount;
}

}  // namespace tickwell::detail
