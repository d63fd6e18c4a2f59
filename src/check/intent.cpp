#include "check/intent.hpp"

#include <fmt/format.h>

#include "pack/shape.hpp"

namespace tickwell::detail {

/// By folded id: the sum of all that items and effects add to a max, or infinity if one multiplies it.
using Raises = std::map<std::string, double>;

/// One object, as one rule sees it.
struct IntentCase {
    Remark& warn(const Span& where, std::string message) const {
        return walker.remarks.warn(where, code, std::move(message));
    }

    const Json& object;
    const Ancestry& ancestry;
    Walker& walker;
    Code code;
    /// Worked out by the first rule that needs it.
    std::optional<Raises>& raises;
};

struct IntentRule {
    enum class On : std::uint8_t { Record, Step };

    std::string_view code;
    /// The objects that it is asked about: those of a record of the vocabulary, or the steps of a type.
    On on;
    std::string_view name;
    void (*check)(const IntentCase&);
};

namespace {

std::span<const Json* const> children_of(const Json* value) {
    return value ? value->children : std::span<const Json* const>{};
}

bool has_text(const Json& object, std::string_view key, std::string_view text) {
    return object.find(key) && same_id(object.find(key)->text, text);
}

bool is_true(const Json& object, std::string_view key) { return object.find(key) && object.find(key)->boolean; }

/// Whether a list of conditions may rule out the dead. A type that Tickwell does not know may.
bool may_need_life(const Json* conditions) {
    const Union& known = Vocabulary::game().unions.at("Condition");
    return std::ranges::any_of(children_of(conditions), [&](const Json* condition) {
        const Json* id = condition->find("Id");
        if (!id || !known.records.contains(id->text) || id->text == "Stat") return true;
        return (id->text == "Alive" && !is_true(*condition, "Inverse")) || may_need_life(condition->find("Conditions"));
    });
}

void add_raises(const Json& value, Raises& raises) {
    for (const Json* child : value.children) {
        if (child->key != "StatModifiers" && child->key != "RawStatModifiers") {
            add_raises(*child, raises);
            continue;
        }
        for (const Json* stat : child->children)
            for (const Json* modifier : stat->children) {
                const double amount = modifier->find("Amount") ? modifier->find("Amount")->number : 0;
                raises[fold(stat->key)] +=
                    has_text(*modifier, "CalculationType", "Multiplicative") ? HUGE_VAL : std::max(amount, 0.0);
            }
    }
}

/// All that an item's chains may run. Any text that is the id of an interaction counts as a link to it.
struct Reach {
    void add(const Json& value) {
        sources.insert(value.span.source);
        if (value.key == "Var") vars.emplace(value.text);
        for (const Json* child : value.children) add(*child);
        if (!value.is(Json::Type::Text)) return;
        for (const char* kind : {"Interaction", "RootInteraction", "ProjectileConfig"})
            if (const auto entry = inventory.find(inventory.vocabulary.kind(kind), value.text)) {
                is_whole &= entry->root != nullptr;
                if (entry->root && seen.insert(entry->root).second) pending.push_back(entry->root);
            }
    }
    void close() {
        while (!pending.empty()) {
            const Json* next = pending.back();
            pending.pop_back();
            add(*next);
        }
    }

    const Inventory& inventory;
    std::set<std::string> vars{};
    std::set<const Source*> sources{};
    std::set<const Json*> seen{};
    std::vector<const Json*> pending{};
    bool is_whole = true;
};

void check_heals_dead(const IntentCase& armor) {
    const Json* regenerating = armor.object.find("Regenerating");
    for (const Json* rule : children_of(regenerating ? regenerating->find("Health") : nullptr)) {
        const Json* amount = rule->find("Amount");
        if (amount && amount->number > 0 && !may_need_life(rule->find("Conditions")))
            armor.warn(rule->span, R"(this also heals a wearer who is dead: add {"Id": "Alive"} to its `Conditions`)");
    }
}

void check_lost_inheritance(const IntentCase& armor) {
    if (armor.ancestry.objects.empty()) return;
    Words lost;
    for (const char* key : {"StatModifiers", "DamageResistance", "BaseDamageResistance", "DamageEnhancement",
                            "Regenerating", "KnockbackResistances"}) {
        const Json* inherited = armor.ancestry.objects[0]->find(key);
        const bool is_written = std::ranges::count(armor.object.children, key, &Json::key) > 0;
        if (inherited && !is_written && (inherited->number != 0 || !inherited->children.empty()))
            lost.emplace_back(key);
    }
    if (!lost.empty())
        armor.warn(armor.object.key_span(),
                   fmt::format("this `Armor` replaces its Parent's whole, so it loses {}: write what you want of it "
                               "here, even if that is nothing",
                               word_list(lost, "and")));
}

void check_resistance_shares(const IntentCase& owner) {
    for (const Json* cause : children_of(owner.object.find("DamageResistance")))
        for (const Json* modifier : cause->children) {
            const Json* amount = modifier->find("Amount");
            const bool is_share = has_text(*modifier, "CalculationType", "Multiplicative") ||
                                  has_text(*modifier, "CalculationType", "Percent");
            if (!is_share || !amount || amount->number <= 1) continue;
            owner.warn(amount->span, fmt::format("this resists {}% of the damage: for {}%, write {}",
                                                 amount->number * 100, amount->number, amount->number / 100));
        }
}

void warn_of_min_targets(const IntentCase& at, std::string_view key, std::string_view owner) {
    for (const Json* stat : children_of(at.object.find(key)))
        for (const Json* modifier : stat->children)
            if (has_text(*modifier, "Target", "Min"))
                at.warn(modifier->find("Target")->span,
                        fmt::format("the Target `Min` is ignored: {} always moves the max", owner));
}

void check_armor_targets(const IntentCase& armor) { warn_of_min_targets(armor, "StatModifiers", "armour"); }
void check_effect_targets(const IntentCase& effect) { warn_of_min_targets(effect, "RawStatModifiers", "an effect"); }

void warn_of_dead_branch(const IntentCase& step, std::string_view key, std::string_view cause) {
    // A branch that would do nothing loses nothing.
    const Json* branch = step.object.find(key);
    if (branch && (branch->children.size() != 1 || !has_text(*branch, "Type", "Simple")))
        step.warn(branch->key_span(), fmt::format("this {} is never reached, since {}", quote(key), cause));
}

void check_simple_failure(const IntentCase& step) { warn_of_dead_branch(step, "Failed", "a Simple step never fails"); }

void check_movement_next(const IntentCase& step) {
    warn_of_dead_branch(step, "Next", "a MovementCondition goes only to a direction's branch, or to `Failed`");
}

void check_endless_repeat(const IntentCase& step) {
    const Json* count = step.object.find("Repeat");
    if (count && count->number == -1) warn_of_dead_branch(step, "Next", "an endless Repeat ends only in `Failed`");
}

/// The most that a stat's max can be. Empty if it is not known.
std::optional<double> highest_max(const IntentCase& at, std::string_view stat) {
    Walker& walker = at.walker;
    if (!at.raises) {
        at.raises.emplace();
        for (const Document& document : walker.inventory.documents)
            if (document.root) add_raises(*document.root, *at.raises);
    }
    const GameKind& stats = walker.vocabulary.kind("EntityStatType");
    const Json* file = walker.inventory.find(stats, stat).value_or(Inventory::Entry{}).root;
    // The game's own items raise its other stats.
    if (!file || (file->span.source->quiet && !same_id(stat, "Stamina"))) return std::nullopt;
    const Json* max = file->find("Max") ? file->find("Max") : walker.ancestry_of(*file, stats).find("Max");
    // A stat with no range of its own gets one from elsewhere.
    if (!max || max->number <= 0) return std::nullopt;
    return max->number + (*at.raises)[fold(stat)];
}

void check_costs(const IntentCase& step) {
    const Json& condition = step.object;
    if (is_true(condition, "LessThan") || is_true(condition, "Lenient") || condition.find("Parent")) return;
    const bool is_percent = has_text(condition, "ValueType", "Percent");
    for (const Json* cost : children_of(condition.find("Costs"))) {
        const std::optional<double> most = is_percent ? 100 : highest_max(step, cost->key);
        if (!most || cost->number <= *most) continue;
        const std::string cause = is_percent ? "that is more than all of it"
                                             : fmt::format("with all that these packs add, its max is {}", *most);
        step.warn(cost->span, fmt::format("nobody can have {}{} of {}: {}", cost->number, is_percent ? "%" : "",
                                          quote(cost->key), cause));
    }
}

Reach reach_of(const IntentCase& item) {
    Reach reach{item.walker.inventory};
    std::vector<const Json*> family = item.ancestry.objects;
    family.push_back(&item.object);
    for (const Json* member : family)
        for (const char* key : {"Interactions", "InteractionVars", "BlockType", "State"})
            if (const Json* roots = member->find(key)) reach.add(*roots);
    reach.close();
    return reach;
}

/// Whether no step that could read a var is out of sight.
bool sees_everything(const IntentCase& item, const Reach& reach) {
    const auto hides_something = [&](const Source* source) {
        return item.walker.links.incomplete_sources.contains(source) ||
               item.walker.sources_with_foreign_types.contains(source);
    };
    // An item with no roots of its own is a template for others, or gets the game's.
    const bool has_roots = item.object.find("Interactions") || item.ancestry.find("Interactions");
    return reach.is_whole && !item.ancestry.is_unknown && has_roots &&
           std::ranges::none_of(reach.sources, hides_something);
}

void check_vars(const IntentCase& item) {
    const Json* vars = item.object.find("InteractionVars");
    if (!vars) return;
    const Reach reach = reach_of(item);
    const bool is_sure = sees_everything(item, reach);
    for (const Json* var : vars->children) {
        if (reach.vars.contains(std::string{var->key})) continue;
        const auto slip = std::ranges::find_if(
            reach.vars, [&](const std::string& read) { return is_slip(var->key, read) && !vars->find(read); });
        const std::string meant = slip == reach.vars.end() ? "" : *slip;
        if (!is_sure && meant.empty()) continue;
        item.warn(var->key_span(), fmt::format("no Replace that this item reaches reads the var {}{}", quote(var->key),
                                               did_you_mean(meant)))
            .suggest(meant.empty() ? "" : json_string(meant));
    }
}

using On = IntentRule::On;
constexpr auto intent_rules = std::to_array<IntentRule>({
    {"heals-dead", On::Record, "ItemArmor", check_heals_dead},
    {"lost-inheritance", On::Record, "ItemArmor", check_lost_inheritance},
    {"suspect-percentage", On::Record, "ItemArmor", check_resistance_shares},
    {"suspect-percentage", On::Record, "EntityEffect", check_resistance_shares},
    {"ignored-value", On::Record, "ItemArmor", check_armor_targets},
    {"ignored-value", On::Record, "EntityEffect", check_effect_targets},
    {"unreachable", On::Step, "Simple", check_simple_failure},
    {"unreachable", On::Step, "MovementCondition", check_movement_next},
    {"unreachable", On::Step, "Repeat", check_endless_repeat},
    {"unaffordable", On::Step, "StatsCondition", check_costs},
    {"unread-var", On::Record, "Item", check_vars},
});

}  // namespace

Intent::Intent(Walker& walker) : walker_(walker) {
    const Vocabulary& vocabulary = walker.vocabulary;
    const Union& steps = vocabulary.unions.at("Interaction");
    for (const IntentRule& rule : intent_rules) {
        const RecordSpec* record =
            rule.on == IntentRule::On::Step ? steps.records.at(rule.name) : &vocabulary.records.at(rule.name);
        rules_[record].push_back(&rule);
    }
}

void Intent::note(const Json& object, const RecordSpec& record, const Ancestry& ancestry) {
    const auto rules = rules_.find(&record);
    if (rules == rules_.end()) return;
    for (const IntentRule* rule : rules->second) noted_.push_back({rule, &object, ancestry});
}

void Intent::judge() {
    std::optional<Raises> raises;
    for (const auto& [rule, object, ancestry] : noted_)
        rule->check({*object, ancestry, walker_, Code::of_rule(rule->code), raises});
}

std::vector<std::string> Intent::codes() {
    std::vector<std::string> codes;
    codes.reserve(intent_rules.size());
    for (const IntentRule& rule : intent_rules) codes.emplace_back(rule.code);
    return codes;
}

}  // namespace tickwell::detail
