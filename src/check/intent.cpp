#include "check/intent.hpp"

#include <fmt/format.h>

#include "pack/shape.hpp"

namespace tickwell::detail {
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

void add_raises(const Json& value, std::map<std::string, double>& raises) {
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

}  // namespace

Intent::Intent(Walker& walker) : walker_(walker), remarks_(walker.remarks) {
    const Vocabulary& vocabulary = walker.vocabulary;
    const auto on_record = [&](std::string_view name) -> auto& { return rules_[&vocabulary.records.at(name)]; };
    const auto on_step = [&](std::string_view type) -> auto& {
        return rules_[vocabulary.unions.at("Interaction").records.at(type)];
    };
    using A = const Ancestry&;

    on_record("ItemArmor") = [this](const Json& armor, A ancestry) { check_armor(armor, ancestry); };
    on_record("EntityEffect") = [this](const Json& effect, A) {
        check_targets(effect.find("RawStatModifiers"), "an effect");
    };
    on_record("Item") = [this](const Json& item, A ancestry) {
        if (item.find("InteractionVars")) items_with_vars_.emplace_back(&item, ancestry);
    };
    on_step("Simple") = [this](const Json& step, A) {
        check_never_reached(step, "Failed", "a Simple step never fails");
    };
    on_step("MovementCondition") = [this](const Json& step, A) {
        check_never_reached(step, "Next", "a MovementCondition goes only to a direction's branch, or to `Failed`");
    };
    on_step("Repeat") = [this](const Json& step, A) {
        if (step.find("Repeat") && step.find("Repeat")->number == -1)
            check_never_reached(step, "Next", "an endless Repeat ends only in `Failed`");
    };
    on_step("StatsCondition") = [this](const Json& step, A) { conditions_.push_back(&step); };
}

void Intent::note(const Json& object, const RecordSpec& record, const Ancestry& ancestry) {
    if (const auto rule = rules_.find(&record); rule != rules_.end()) rule->second(object, ancestry);
}

void Intent::finish() {
    for (const Json* condition : conditions_) check_costs(*condition);
    for (const auto& [item, ancestry] : items_with_vars_) check_vars(*item, ancestry);
}

void Intent::check_armor(const Json& armor, const Ancestry& ancestry) {
    check_targets(armor.find("StatModifiers"), "armour");

    const Json* regenerating = armor.find("Regenerating");
    for (const Json* rule : children_of(regenerating ? regenerating->find("Health") : nullptr))
        if (const Json* amount = rule->find("Amount");
            amount && amount->number > 0 && !may_need_life(rule->find("Conditions")))
            remarks_.warn(rule->span, "heals-dead",
                          R"(this also heals a wearer who is dead: add {"Id": "Alive"} to its `Conditions`)");

    if (ancestry.objects.empty()) return;
    Words lost;
    for (const char* key : {"StatModifiers", "DamageResistance", "BaseDamageResistance", "DamageEnhancement",
                            "Regenerating", "KnockbackResistances"}) {
        const Json* inherited = ancestry.objects[0]->find(key);
        const bool is_written = std::ranges::count(armor.children, key, &Json::key) > 0;
        if (inherited && !is_written && (inherited->number != 0 || !inherited->children.empty()))
            lost.emplace_back(key);
    }
    if (!lost.empty())
        remarks_.warn(armor.key_span(), "lost-inheritance",
                      fmt::format("this `Armor` replaces its Parent's whole, so it loses {}: write what you want of it "
                                  "here, even if that is nothing",
                                  word_list(lost, "and")));
}

void Intent::check_targets(const Json* modifiers_by_stat, std::string_view owner) {
    for (const Json* stat : children_of(modifiers_by_stat))
        for (const Json* modifier : stat->children)
            if (has_text(*modifier, "Target", "Min"))
                remarks_.warn(modifier->find("Target")->span, "ignored-value",
                              fmt::format("the Target `Min` is ignored: {} always moves the max", owner));
}

void Intent::check_never_reached(const Json& step, std::string_view key, std::string_view cause) {
    // A branch that would do nothing loses nothing.
    const Json* branch = step.find(key);
    if (branch && (branch->children.size() != 1 || !has_text(*branch, "Type", "Simple")))
        remarks_.warn(branch->key_span(), "unreachable",
                      fmt::format("this {} is never reached, since {}", quote(key), cause));
}

std::optional<double> Intent::highest_max(std::string_view stat) {
    if (!raises_) {
        raises_.emplace();
        for (const Document& document : walker_.inventory.documents)
            if (document.root) add_raises(*document.root, *raises_);
    }
    const GameKind& stats = walker_.vocabulary.kind("EntityStatType");
    const Json* file = walker_.inventory.find(stats, stat).value_or(Inventory::Entry{}).root;
    // The game's own items raise its other stats.
    if (!file || (file->span.source->quiet && !same_id(stat, "Stamina"))) return std::nullopt;
    const Json* max = file->find("Max") ? file->find("Max") : walker_.ancestry_of(*file, stats).find("Max");
    // A stat with no range of its own gets one from elsewhere.
    if (!max || max->number <= 0) return std::nullopt;
    return max->number + (*raises_)[fold(stat)];
}

void Intent::check_costs(const Json& condition) {
    if (is_true(condition, "LessThan") || is_true(condition, "Lenient") || condition.find("Parent")) return;
    const bool is_percent = has_text(condition, "ValueType", "Percent");
    for (const Json* cost : children_of(condition.find("Costs"))) {
        const std::optional<double> most = is_percent ? 100 : highest_max(cost->key);
        if (!most || cost->number <= *most) continue;
        const std::string cause = is_percent ? "that is more than all of it"
                                             : fmt::format("with all that these packs add, its max is {}", *most);
        remarks_.warn(cost->span, "unaffordable",
                      fmt::format("nobody can have {}{} of {}: {}", cost->number, is_percent ? "%" : "",
                                  quote(cost->key), cause));
    }
}

void Intent::check_vars(const Json& item, const Ancestry& ancestry) {
    Reach reach{walker_.inventory};
    std::vector<const Json*> family = ancestry.objects;
    family.push_back(&item);
    for (const Json* member : family)
        for (const char* key : {"Interactions", "InteractionVars", "BlockType", "State"})
            if (const Json* roots = member->find(key)) reach.add(*roots);
    reach.close();

    // An item with no roots of its own is a template for others, or gets the game's.
    const auto hides_something = [&](const Source* source) {
        return walker_.links.incomplete_sources.contains(source) || walker_.sources_with_foreign_types.contains(source);
    };
    const bool is_whole = reach.is_whole && !ancestry.is_unknown &&
                          (item.find("Interactions") || ancestry.find("Interactions")) &&
                          std::ranges::none_of(reach.sources, hides_something);
    const Json& vars = *item.find("InteractionVars");
    for (const Json* var : vars.children) {
        if (reach.vars.contains(std::string{var->key})) continue;
        const auto slip = std::ranges::find_if(
            reach.vars, [&](const std::string& read) { return is_slip(var->key, read) && !vars.find(read); });
        const std::string meant = slip == reach.vars.end() ? "" : *slip;
        if (!is_whole && meant.empty()) continue;
        remarks_
            .warn(var->key_span(), "unread-var",
                  fmt::format("no Replace that this item reaches reads the var {}{}", quote(var->key),
                              did_you_mean(meant)))
            .suggest(meant.empty() ? "" : json_string(meant));
    }
}

}  // namespace tickwell::detail
