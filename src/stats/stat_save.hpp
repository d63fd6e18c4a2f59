#pragma once

#include <map>

#include "save/section.hpp"
#include "stats/regeneration.hpp"

namespace tickwell::detail {

struct StatsModule;

/// Changes when the Intervals or signs of the rules do, and with them what their countdowns mean.
std::uint64_t rhythm_of(const std::vector<Rule>& rules);
/// Does nothing for a timer or a time that the group cannot have.
void restore_countdown(RuleGroup& group, std::size_t timer, Slot slot, Duration time_left);

struct SavedTrigger {
    std::uint32_t position = 0;
    std::string stat;
    Bound bound{};

    void fields(auto& io) { io(position, stat, UpTo{bound, Bound::Max}); }
};

void save_triggers(Saving& out, const StatsModule& stats, const std::vector<NotedTrigger>& triggers);
void check_triggers(Loading& in);
/// Those of a stat that is gone are left out.
std::vector<NotedTrigger> load_triggers(Loading& in, const StatsModule& stats);

/// The stats' section of a save, and the data of the stats that no pack has at present.
class StatArchive final : public Section {
public:
    struct StatHeader {
        std::string id;
        /// A value that a row leaves out is this. Empty for a gap.
        std::optional<float> usual;
        std::uint64_t rhythm = 0;

        void fields(auto& io) { io(id, usual, rhythm); }
    };

    explicit StatArchive(StatsModule& stats) : stats_(stats) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    void describe(Loading& in, SaveContents& contents) const override;
    void release(Slot slot) {
        if (!kept_.empty()) kept_.erase(slot);
    }

private:
    struct SavedModifier {
        std::uint32_t stat = 0;
        std::string key;
        Modifier modifier;

        void fields(auto& io) {
            io(stat, key, modifier.amount, UpTo{modifier.calculation, Calculation::Multiplicative},
               UpTo{modifier.target, Bound::Max}, modifier.custom, modifier.arguments);
        }
    };
    struct SavedCountdown {
        std::uint32_t stat = 0, timer = 0;
        Duration time_left{};

        void fields(auto& io) { io(stat, timer, time_left); }
    };
    /// One entity's stats, which it names by their place among the headers.
    struct Values {
        std::vector<SavedModifier> modifiers;
        std::vector<std::pair<std::uint32_t, float>> values;
        std::vector<SavedCountdown> countdowns;
        std::vector<std::uint32_t> unreported;

        void fields(auto& io) { io(modifiers, values, countdowns, unreported); }
        void for_each_stat(const std::function<void(std::uint32_t&)>& visit);
    };
    struct Situation;
    struct Mapping;

    [[nodiscard]] std::vector<StatHeader> headers(std::vector<std::uint32_t>& kept_places) const;
    void capture(Slot slot, Values& row, const std::vector<const RuleGroup*>& groups) const;
    void apply(Slot slot, Values& row, Mapping& mapping);
    void keep_missing(Slot slot, Values& row, Mapping& mapping, Restoring& restoring);

    StatsModule& stats_;
    std::vector<StatHeader> kept_headers_;
    std::map<Slot, Values> kept_;
};

}  // namespace tickwell::detail
