#pragma once

#include "damage/definitions.hpp"
#include "effects/effects_module.hpp"

namespace tickwell::detail {

/// What an entity's armour and effects do to the damage that it deals and takes.
class Armor {
public:
    /// a becomes (a + flat) x max(0, factor).
    struct Enhancement {
        float flat = 0, factor = 1;

        [[nodiscard]] float apply(float amount) const {
            return saturate(saturate(amount + flat) * std::max(0.0F, factor));
        }
    };

    Armor(const EffectsModule& effects, const DamageCatalogue& catalogue, float broken_penalty)
        : effects_(effects), catalogue_(catalogue), broken_share_(saturate(1 - broken_penalty)) {}

    /// The one bonus that all the causes of a blow share.
    [[nodiscard]] Enhancement enhancement(Slot attacker, std::span<const CauseAmount> causes,
                                          DamageClass damage_class) const;
    void fetch(Slot slot) const { effects_.gear.equipment.lists().fetch_head(slot); }
    /// What is left of `amount`.
    [[nodiscard]] float resist(Slot target, CauseId cause, float amount) const;

    /// Calls `visit(Protection, float share)` for each worn piece in order, and then for each active effect.
    template <class Visit>
    void for_each_protection(Slot slot, const Visit& visit) const {
        for (const Equipment::Piece& piece : effects_.gear.equipment.of(slot))
            if (piece.item && !is_hand(piece.place))
                visit(catalogue_.armor[piece.item->index], piece.broken ? broken_share_ : 1.0F);
        for (const ActiveEffects::Instance& instance : effects_.effects.of(slot))
            visit(catalogue_.effects[instance.effect], 1.0F);
    }

private:
    const EffectsModule& effects_;
    const DamageCatalogue& catalogue_;
    float broken_share_;
};

}  // namespace tickwell::detail
