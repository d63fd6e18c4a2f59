#pragma once

#include "check/walker.hpp"

namespace tickwell::detail {

/// What the game loads, and what cannot be meant. Each rule is about one record, and is told of its objects.
class Intent {
public:
    explicit Intent(Walker& walker);

    void note(const Json& object, const RecordSpec& record, const Ancestry& ancestry);
    /// The rules that need all files. It comes after Links::judge.
    void finish();

private:
    void check_armor(const Json& armor, const Ancestry& ancestry);
    void check_targets(const Json* modifiers_by_stat, std::string_view owner);
    void check_never_reached(const Json& step, std::string_view key, std::string_view cause);
    void check_costs(const Json& condition);
    void check_vars(const Json& item, const Ancestry& ancestry);
    /// The most that a stat's max can be. Empty if it is not known.
    std::optional<double> highest_max(std::string_view stat);

    Walker& walker_;
    Remarks& remarks_;
    std::unordered_map<const RecordSpec*, std::function<void(const Json&, const Ancestry&)>> rules_;
    std::vector<const Json*> conditions_;
    std::vector<std::pair<const Json*, Ancestry>> items_with_vars_;
    /// By folded id: the sum of all that items and effects add to a max, or infinity if one multiplies it.
    std::optional<std::map<std::string, double>> raises_;
};

}  // namespace tickwell::detail
