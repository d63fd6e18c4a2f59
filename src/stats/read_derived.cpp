#include "stats/read_derived.hpp"

#include <fmt/format.h>

#include "stats/bound_arithmetic.hpp"
#include "stats/read_conditions.hpp"

namespace tickwell::detail {
namespace {

/// Why a stat is left out.
struct Objection {
    const Json* entry;
    Code code;
    std::string message;
};
using Objections = std::map<StatId, Objection>;

void start_as_new(StatDef& stat, const StatCatalogue& stats) {
    const float derived = sum_derived(stat, [&](StatId attribute) { return stats[attribute].usual_value; });
    const Bounds of_file{stat.min, stat.max};
    const float max = stat.is_attribute ? stat.max : positive_zero(saturate(stat.max + derived));
    stat.usual_min = stat.derived.empty() ? stat.min : std::min(stat.min, max);
    stat.usual_max = stat.derived.empty() ? stat.max : max;
    if (stat.starts_full) {
        stat.initial = stat.usual_max;
        stat.reset = ResetType::MaxValue;
    }
    stat.usual_value = stat.is_attribute ? of_file.clamp(saturate(of_file.clamp(stat.initial) + derived))
                                         : Bounds{stat.usual_min, stat.usual_max}.clamp(stat.initial);
}

/// Orders the stats so that each comes after all that it is derived from. It walks depth first, with a stack of its own
/// since a chain may be thousands long. An entry that leads to a stat on that stack closes a circle.
class DerivationOrder {
public:
    DerivationOrder(const StatCatalogue& stats, Objections& objections)
        : stats_(stats), objections_(objections), visits_(stats.stats.size()) {
        for (const StatDef& stat : stats.stats) walk_from(stat.index);
    }

    std::vector<StatId> order;

private:
    enum class Visit : std::uint8_t { NotYet, OnThePath, Done };
    struct Stop {
        StatId stat;
        std::size_t next_entry = 0;
    };

    void enter(StatId stat) {
        if (visits_[index_of(stat)] != Visit::NotYet) return;
        visits_[index_of(stat)] = Visit::OnThePath;
        path_.push_back({stat});
    }

    void walk_from(StatId start) {
        enter(start);
        while (!path_.empty()) {
            const StatDef& stat = stats_[path_.back().stat];
            if (path_.back().next_entry == stat.derived.size()) {
                visits_[index_of(stat.index)] = Visit::Done;
                order.push_back(stat.index);
                path_.pop_back();
                continue;
            }
            const Derivation& entry = stat.derived[path_.back().next_entry++];
            if (visits_[index_of(entry.attribute)] == Visit::OnThePath)
                objections_.emplace(stat.index,
                                    Objection{entry.source, "cycle",
                                              fmt::format("this closes a circle, since {} is derived from {}",
                                                          quote(stats_[entry.attribute].id), quote(stat.id))});
            enter(entry.attribute);
        }
    }

    const StatCatalogue& stats_;
    Objections& objections_;
    std::vector<Visit> visits_;
    std::vector<Stop> path_;
};

void leave_out(Loader& loader, StatCatalogue& stats, const Objections& objections) {
    loader.for_each_file(AssetKind::Stat, [&](AssetIndex /*index*/, const Json& /*root*/) {
        StatDef& stat = stats.stats[stats.ids.intern(loader.current_file().id)];
        const auto objection = objections.find(stat.index);
        if (objection == objections.end()) return;
        loader.error(objection->second.entry->span, objection->second.code, objection->second.message);
        stat.defined = false;
    });
}

}  // namespace

std::vector<Derivation> read_derived(Fields& stat) {
    std::vector<Derivation> derived;
    const Key key{"Derived", "Adds to Max, or to an attribute's value, for each point of an attribute."};
    stat.objects(key, Keys::Closed, [&](Fields& fields) {
        const Json* name = fields.value(required("Stat", "the attribute"), Json::Type::Text);
        const float amount = fields.number(required("Amount", "what each point of it adds"));
        const auto named =
            name ? refer_to_stat(fields.loader(), name->text, name->span, "this adds nothing") : std::nullopt;
        if (named) derived.push_back({*named, amount, name});
    });
    return derived;
}

void link_derived(Loader& loader) {
    auto& stats = loader.catalogue<StatCatalogue>();
    Objections objections;
    for (const StatDef& stat : stats.stats)
        for (const Derivation& entry : stat.derived)
            if (stats.defined(entry.attribute) && !stats[entry.attribute].is_attribute)
                objections.emplace(
                    stat.index,
                    Objection{entry.source, "bad-value",
                              fmt::format(R"(only an attribute may be named here, and {} has no "Attribute": true)",
                                          quote(stats[entry.attribute].id))});
    const std::vector<StatId> order = DerivationOrder{stats, objections}.order;
    if (!objections.empty()) leave_out(loader, stats, objections);

    for (const StatId id : order) {
        StatDef& stat = stats.stats[index_of(id)];
        stat.is_attribute = stat.is_attribute && stat.defined;
        stats.has_attributes = stats.has_attributes || stat.is_attribute;
        std::erase_if(stat.derived,
                      [&](const Derivation& entry) { return !stat.defined || !stats.defined(entry.attribute); });
        for (const Derivation& entry : stat.derived) {
            StatDef& attribute = stats.stats[index_of(entry.attribute)];
            attribute.dependents.push_back(id);
            stat.depth = std::max(stat.depth, attribute.depth + 1);
        }
        start_as_new(stat, stats);
    }
}

}  // namespace tickwell::detail
