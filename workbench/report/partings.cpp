#include "report/partings.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

/// For what was not kept, since there was too much of it.
constexpr const char* not_kept = "(not kept)";

/// The series' value once `parting` has come about. Empty before its first point.
std::optional<double> value_at(const Series& series, const Parting& parting) {
    const std::vector<Series::Point>& points = series.points();
    const std::size_t index = parting.index.value_or(0);
    if (index < points.size() && points[index].time == parting.latest) return points[index].value;
    return index > 0 ? std::optional{points[index - 1].value} : std::nullopt;
}

/// The text of that happening among those of its subject and kind, if it came at the moment of parting.
std::string happening_at(const Recording& run, const std::pair<std::string, std::string>& key, const Parting& parting) {
    const auto trail = run.trails.find(key);
    if (!parting.index) return not_kept;
    if (trail == run.trails.end() || trail->second.size() == *parting.index) return "nothing";
    std::size_t index = 0;
    for (const Happening& event : run.happenings)
        if (event.kind == key.second && event.subject() == key.first && index++ == *parting.index)
            return event.time == parting.latest ? event.text : "nothing";
    return not_kept;
}

class PartingFinder {
public:
    PartingFinder(const Recording& own, const Recording& other) : own_(own), other_(other) {}

    std::vector<Difference> find() && {
        compare_tracks();
        compare_bands();
        compare_happenings();
        return std::move(found_);
    }

private:
    using Format = std::string (*)(std::optional<double>);

    static std::string as_number(std::optional<double> value) { return value ? fmt::to_string(*value) : "none"; }
    static std::string as_switch(std::optional<double> value) { return value.value_or(0) != 0 ? "on" : "off"; }

    void compare(const std::string& subject, const std::string& measure, const Series& own, const Series& other,
                 Format format) {
        const std::optional<Parting> parting = own.trail().parting_from(other.trail());
        if (!parting) return;
        const auto text = [&](const Series& series) {
            return parting->index && !series.thinned() ? format(value_at(series, *parting)) : not_kept;
        };
        found_.push_back({subject, measure, text(own), text(other), parting});
    }

    void compare_tracks() {
        const Track absent;
        for (const Track& own : own_.tracks) {
            const Track* other = other_.find_track(own.entity, own.name);
            compare(own.label(), "value", own.value, (other ? *other : absent).value, as_number);
            if (!other) continue;
            compare(own.label(), "min", own.min, other->min, as_number);
            compare(own.label(), "max", own.max, other->max, as_number);
        }
        for (const Track& other : other_.tracks)
            if (!own_.find_track(other.entity, other.name))
                compare(other.label(), "value", absent.value, other.value, as_number);
    }

    void compare_bands() {
        std::map<std::tuple<std::string, std::string, std::string>, Pair<Band>> pairs;
        for (const Band& band : own_.bands) pairs[{band.entity, band.kind, band.name}].own = &band;
        for (const Band& band : other_.bands) pairs[{band.entity, band.kind, band.name}].other = &band;
        const Band absent;
        for (const auto& [key, pair] : pairs)
            compare(pair.either().subject(), pair.either().label(), (pair.own ? *pair.own : absent).on,
                    (pair.other ? *pair.other : absent).on, as_switch);
    }

    void compare_happenings() {
        std::map<std::pair<std::string, std::string>, Pair<Trail>> pairs;
        for (const auto& [key, trail] : own_.trails) pairs[key].own = &trail;
        for (const auto& [key, trail] : other_.trails) pairs[key].other = &trail;
        const Trail absent;
        for (const auto& [key, pair] : pairs) {
            // Commands are the scenario's, and so the same. An answer names the files of its own version.
            if (key.second == "command" || key.second == "answer") continue;
            if (const auto parting = (pair.own ? *pair.own : absent).parting_from(pair.other ? *pair.other : absent))
                found_.push_back({key.first, key.second, happening_at(own_, key, *parting),
                                  happening_at(other_, key, *parting), parting});
        }
    }

    const Recording &own_, &other_;
    std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> find_partings(const Recording& own, const Recording& other) {
    return PartingFinder{own, other}.find();
}

}  // namespace tickwell::workbench
