#include "stats/stat_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tickwell::detail {
namespace {

/// Something that must hold, and the condition in the file that says so.
struct Demand {
    const Test* test;
    bool inverse;
    const Json* source;
};

void collect_demands(const Test& test, bool inverse, const Json* source, std::vector<Demand>& demands) {
    inverse = inverse != test.inverse;
    if (test.source) source = test.source;
    // "None of these" demands as much as "all of these" does.
    if (test.parts.size() == 1 || (test.kind == (inverse ? Test::Kind::Any : Test::Kind::All)))
        for (const Test& part : test.parts) collect_demands(part, inverse, source, demands);
    else if (source)
        demands.push_back({&test, inverse, source});
}

/// Whether `a`, which must hold, rules out `b`.
bool rules_out(const Demand& a, const Demand& b) {
    const Test &first = *a.test, &second = *b.test;
    if (a.inverse || first.kind != second.kind) return false;
    if (first.kind == Test::Kind::Marked) return b.inverse && first.mark == second.mark;
    if (first.kind == Test::Kind::Recent)
        return b.inverse && first.stamp == second.stamp && first.delay.has_value() == second.delay.has_value() &&
               first.delay <= second.delay;
    if (first.kind != Test::Kind::InRange || first.stat != second.stat) return false;
    return b.inverse ? second.lowest <= first.lowest && first.highest <= second.highest : first.highest < second.lowest;
}

Span span_of(const Json& object, std::string_view key) {
    return object.find(key) ? object.find(key)->span : object.span;
}

void check_start(Loader& loader, const StatDef& stat) {
    if (!stat.source->find("InitialValue") || (stat.initial >= stat.usual_min && stat.initial <= stat.usual_max))
        return;
    loader.warn(span_of(*stat.source, "InitialValue"), "suspect-value",
                fmt::format("InitialValue ({}) lies outside Min ({}) and Max ({}{}), so {} starts at {}", stat.initial,
                            stat.usual_min, stat.usual_max, stat.usual_max == stat.max ? "" : " with what is derived",
                            quote(stat.id), std::clamp(stat.initial, stat.usual_min, stat.usual_max)));
}

void check_reach(Loader& loader, const StatDef& stat, const Rule& rule) {
    std::vector<Demand> demands;
    collect_demands(rule.conditions, false, nullptr, demands);
    for (const auto& [test, inverse, source] : demands) {
        if (test->kind != Test::Kind::InRange || test->stat != stat.index || inverse) continue;
        if (rule.gains() ? test->lowest >= stat.max || test->highest < stat.min
                         : test->highest <= stat.min || test->lowest > stat.max)
            loader.warn(source->span, "idle-rule",
                        fmt::format("this rule can never change {}: between its Min ({}) and Max ({}), this condition "
                                    "holds only where the rule is paused",
                                    quote(stat.id), stat.min, stat.max));
    }
}

}  // namespace

void check_conditions(Loader& loader, const Test& all) {
    constexpr std::size_t most = 100;
    std::vector<Demand> demands;
    collect_demands(all, false, nullptr, demands);
    for (std::size_t later = 1; later < std::min(demands.size(), most); ++later)
        for (const Demand& earlier : std::span{demands}.first(later))
            if (rules_out(earlier, demands[later]) || rules_out(demands[later], earlier))
                return loader.warn(
                    demands[later].source->span, "contradiction",
                    fmt::format("{} can never hold together with {} on line {}", brief(*demands[later].source),
                                brief(*earlier.source), earlier.source->span.location().line));
}

void check_rule(Loader& loader, const Rule& rule) {
    const Span amount = span_of(*rule.source, "Amount");
    if (const Json* written = rule.source->find("Amount");
        !written || (written->is(Json::Type::Number) && rule.amount == 0))
        loader.warn(amount, "idle-rule", "this rule can never change its stat: its Amount is 0");
    if (rule.percentage && std::abs(rule.amount) > 1)
        loader.warn(
            amount, "suspect-percentage",
            fmt::format("a Percentage amount is a fraction, so {} is {:g} times the whole range; for {}% write {:g}",
                        rule.amount, std::abs(rule.amount), rule.amount, rule.amount / 100),
            fmt::format("{:g}", rule.amount / 100));
    check_conditions(loader, rule.conditions);
    for (const RateModifier& rate : rule.rates) {
        check_conditions(loader, rate.conditions);
        if (rate.factor == 0 && rate.conditions.parts.empty())
            loader.warn(span_of(*rule.source, "Modifiers"), "idle-rule",
                        "this rule can never change its stat: a modifier with no conditions multiplies it by 0");
    }
}

void check_stats(Loader& loader, const std::set<StatId>& modified) {
    const auto& catalogue = loader.catalogue<StatCatalogue>();
    for (const AssetFile& file : loader.shelf(AssetKind::Stat).files) {
        const StatDef& stat = catalogue[StatId{catalogue.ids.find(file.id).value_or(0)}];
        if (!stat.defined) continue;
        check_start(loader, stat);
        // The game's own items move the bounds of its own stats.
        const bool bounds_move = !stat.is_attribute && (modified.contains(stat.index) || !stat.derived.empty());
        if (stat.rules.empty() || bounds_move || stat.is_built_in) continue;
        if (stat.min == stat.max)
            loader.warn(span_of(*stat.source, "Max"), "idle-rule",
                        fmt::format("the rules of {} cannot change it unless a plug-in moves a bound: Min and Max are "
                                    "both {}, and no item or effect here moves them",
                                    quote(stat.id), stat.max));
        else if (!stat.is_attribute)
            for (const Rule& rule : stat.rules) check_reach(loader, stat, rule);
    }
}

}  // namespace tickwell::detail
