#pragma once

#include "interactions/combat_model.hpp"
#include "interactions/weapons.hpp"

// A random weapon and armour, both as the model takes them and as a pack.

namespace tickwell::test {

class RandomFight {
public:
    using Step = combat_model::Step;
    using Piece = combat_model::Piece;

    explicit RandomFight(Dice& dice) : dice_(dice) {
        arms = {random_step(4), dice.pick({350, 350, 50, 600}), {}, dice.one_in(5)};
        if (arms.cooldown != 350 && dice.one_in(2))
            arms.charges = {dice.pick({400, 1500}), 900, dice.pick({100, 2000})};
        own_armor = random_armor();
        targets = {random_armor(), random_armor(), random_armor()};
    }

    /// `spread` is the random range of every blow.
    [[nodiscard]] Assets assets(float spread = 0) const {
        std::vector<double> charges;
        charges.reserve(arms.charges.size());
        for (const int charge : arms.charges) charges.push_back(charge / 1000.0);
        const std::string cooldown = fmt::format(",'Cooldown':{{'Cooldown':{},'Charges':[{}]}}", arms.cooldown / 1000.0,
                                                 fmt::join(charges, ","));
        std::map<std::string, std::string> files{
            {pack_path("Stats/Grit"), json("{'InitialValue':100,'Min':0,'Max':100}")},
            {pack_path("Items/W"), weapon(root(text_of(arms.step, spread), arms.cooldown == 350 ? "" : cooldown))}};
        for (std::size_t wearer = 0; wearer <= targets.size(); ++wearer)
            for (std::size_t place = 0; place < armor_of(wearer).size(); ++place)
                files[pack_path("Items/" + piece_id(wearer, place))] = text_of(armor_of(wearer)[place], place);
        return load_assets({Pack::from_memory("random", files)}).value();
    }

    /// The targets, and then the attacker.
    std::vector<Entity> set_up(World& world) const {
        std::vector<Entity> all;
        for (std::size_t wearer = 0; wearer <= targets.size(); ++wearer) {
            const Entity entity = all.emplace_back(world.spawn_player());
            for (std::size_t place = 0; place < armor_of(wearer).size(); ++place)
                world.gear(entity)
                    .equip(static_cast<GearSlot>(place), piece_id(wearer, place), {armor_of(wearer)[place].broken})
                    .value();
            world.stats(entity).put_modifier(stat::health, "test", {1e7});
            world.stats(entity).maximize(stat::health);
        }
        world.gear(all.back()).equip(GearSlot::Weapon, "W", {arms.broken}).value();
        return all;
    }

    combat_model::Weapon arms;
    std::vector<Piece> own_armor;
    std::vector<std::vector<Piece>> targets;

private:
    static inline const std::vector<std::string> causes{"Physical", "Slashing", "Fire", "Elemental", "Command"};

    [[nodiscard]] const std::vector<Piece>& armor_of(std::size_t wearer) const {
        return wearer < targets.size() ? targets[wearer] : own_armor;
    }
    static std::string piece_id(std::size_t wearer, std::size_t place) { return fmt::format("P{}_{}", wearer, place); }

    std::vector<Piece> random_armor() {
        std::vector<Piece> pieces(dice_.below(5));
        for (Piece& piece : pieces) {
            piece.broken = dice_.one_in(4);
            for (const std::string& cause : causes) {
                if (dice_.one_in(4)) piece.flat[cause] = dice_.pick({0.5F, 2.0F, 7.0F});
                if (dice_.one_in(3)) piece.share[cause] = dice_.pick({0.1F, 0.33F, -0.2F});
                if (dice_.one_in(5)) piece.bonus[cause] = dice_.pick({0.06F, 0.5F});
            }
        }
        return pieces;
    }

    Step random_step(int depth) {
        using Type = Step::Type;
        const Type leaf = dice_.pick({Type::Simple, Type::Spend, Type::Strike, Type::Strike});
        const Type fork = dice_.pick(
            {Type::Afford, Type::Serial, Type::Serial, Type::Parallel, Type::Repeat, Type::Chaining, Type::Charging});
        Step step{depth == 0 || dice_.one_in(4) ? leaf : fork, dice_.pick({0, 0, 50, 70, 200, 330})};
        std::size_t parts = 2 + dice_.below(2);
        switch (step.type) {
            case Type::Simple: return step;
            case Type::Spend: step.amount = dice_.pick({1, 9}); return step;
            case Type::Strike:
                step.sequence_step = dice_.pick({0.0F, 0.3F, 0.7F});
                for (std::size_t cause = dice_.below(causes.size()); cause < causes.size(); cause += 1 + dice_.below(4))
                    step.damage.emplace_back(causes[cause], dice_.pick({1.0F, 7.5F, 21.0F, 40.0F}));
                return step;
            case Type::Afford:
                step.amount = dice_.pick({5, 60, 95});
                parts = 1 + dice_.below(2);
                break;
            case Type::Repeat:
                step.amount = dice_.pick({1, 2, 3});
                parts = 1;
                break;
            case Type::Chaining: step.amount = dice_.pick({0, 400, 1000}); break;
            case Type::Charging:
                step.amount = dice_.pick({100, 450});
                parts = 2;
                break;
            case Type::Serial:
            case Type::Parallel: break;
        }
        while (step.parts.size() < parts) step.parts.push_back(random_step(depth - 1));
        return step;
    }

    static std::string text_of(const Step& step, float spread) {
        std::vector<std::string> parts, roots, damage;
        for (const Step& part : step.parts) roots.push_back(root(parts.emplace_back(text_of(part, spread))));
        for (const auto& [cause, amount] : step.damage) damage.push_back(fmt::format("'{}':{}", cause, amount));
        const auto typed = [&](const char* type, const std::string& fields) {
            return fmt::format("{{'Type':'{}','RunTime':{}{}}}", type, step.run_time / 1000.0, fields);
        };
        const double seconds = step.amount / 1000.0;
        switch (step.type) {
            case Step::Type::Simple: return typed("Simple", "");
            case Step::Type::Spend:
                return typed("ChangeStat", fmt::format(",'StatModifiers':{{'Grit':{}}}", -step.amount));
            case Step::Type::Afford:
                return typed("StatsCondition", fmt::format(",'Costs':{{'Grit':{}}},'Next':{}{}", step.amount, parts[0],
                                                           parts.size() > 1 ? ",'Failed':" + parts[1] : ""));
            case Step::Type::Serial:
                return fmt::format("{{'Type':'Serial','Interactions':[{}]}}", fmt::join(parts, ","));
            case Step::Type::Parallel:
                return typed("Parallel", fmt::format(",'Interactions':[{}]", fmt::join(roots, ",")));
            case Step::Type::Repeat:
                return typed("Repeat", fmt::format(",'Repeat':{},'ForkInteractions':{}", step.amount, roots[0]));
            case Step::Type::Chaining:
                return typed("Chaining",
                             fmt::format(",'ChainingAllowance':{},'Next':[{}]", seconds, fmt::join(parts, ",")));
            case Step::Type::Charging:
                return typed("Charging", fmt::format(",'Next':{{'0':{},'{}':{}}}", parts[0], seconds, parts[1]));
            case Step::Type::Strike: break;
        }
        const std::string blow = fmt::format(
            "{{'Type':'DamageEntity','DamageCalculator':{{'BaseDamage':{{{}}},'SequentialModifierStep':{},'"
            "RandomPercentageModifier':{}}}}}",
            fmt::join(damage, ","), step.sequence_step, spread);
        return typed("Selector", ",'HitEntity':" + root(blow));
    }

    static std::string text_of(const Piece& piece, std::size_t place) {
        std::vector<std::string> resistances, bonuses;
        const auto entry = [](const std::map<std::string, float>& amounts, const std::string& cause, const char* type) {
            return fmt::format("{{'Amount':{},'CalculationType':'{}'}}",
                               amounts.contains(cause) ? amounts.at(cause) : 0, type);
        };
        for (const std::string& cause : causes) {
            resistances.push_back(fmt::format("'{}':[{},{}]", cause, entry(piece.flat, cause, "Flat"),
                                              entry(piece.share, cause, "Multiplicative")));
            bonuses.push_back(fmt::format("'{}':[{}]", cause, entry(piece.bonus, cause, "Multiplicative")));
        }
        return json(fmt::format("{{'Armor':{{'ArmorSlot':'{}','DamageResistance':{{{}}},'DamageEnhancement':{{{}}}}}}}",
                                gear_slot_names.at(place), fmt::join(resistances, ","), fmt::join(bonuses, ",")));
    }

    Dice& dice_;
};

}  // namespace tickwell::test
