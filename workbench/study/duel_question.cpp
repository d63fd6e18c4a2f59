#include <fmt/format.h>
#include <fmt/ranges.h>

#include "duel/duel.hpp"
#include "study/question.hpp"

namespace tickwell::workbench {
namespace {

Sample sample_of(const DuelResult& duel) {
    Sample sample{.assumed = duel.recording.assumed};
    if (duel.recording.status == Unusable) sample.error = duel.recording.diagnostics.back();
    if (duel.not_fought) sample.error = duel.not_fought;
    if (sample.error) return sample;

    const auto add = [&](std::string label, Value value) {
        sample.answers.push_back({std::move(label), 0, std::move(value)});
    };
    const bool killed = duel.ending == "killed";
    add("killed", killed);
    if (killed && duel.is_timed()) add("seconds to the kill", duel.seconds);
    add("presses", static_cast<double>(duel.presses));
    add("hits", static_cast<double>(duel.hits));
    add("dealt", static_cast<double>(duel.dealt));
    add("taken", duel.taken);
    for (const auto& [stat, amount] : duel.spent) add(stat + " spent", amount);

    if (duel.ending == "lost") sample.remarks.emplace_back("the hero was killed");
    if (duel.ending == "left") sample.remarks.emplace_back("the foe despawned");
    if (duel.ending == "survived") sample.remarks.emplace_back("the foe outlasted --within");
    if (!duel.is_timed())
        sample.remarks.push_back(
            fmt::format("no time is given, since no pack has {}", fmt::join(duel.untimed_steps, ", ")));
    sample.warnings = duel.recording.diagnostics;
    return sample;
}

}  // namespace

Question duel_question(Host& host, const Assets& assets, const DuelTerms& terms, bool rolls_dice) {
    // Terms that the packs cannot meet are refused once, and not in every run.
    duel_scenario(assets, terms);
    Question question{terms.weapon + " against " + terms.against, assets, terms.seed.value_or(0)};
    if (!rolls_dice) question.remarks.emplace_back("Damage is the middle of its range. --runs or --seed rolls it.");
    question.ask = [&host, terms, rolls_dice](const Assets& edited, std::uint64_t seed,
                                              const Question::Stop& stop) -> std::optional<Sample> {
        constexpr std::uint64_t work_between_looks = 64;
        DuelTerms own = terms;
        if (rolls_dice) own.seed = seed;
        try {
            Duel duel{host, edited, own, {.detail = RecordedRun::Detail::Outcome, .warns_of_packs = false}};
            while (!duel.advance(work_between_looks))
                if (stop()) return std::nullopt;
            return sample_of(std::move(duel).finish());
        } catch (const Refusal& refusal) {
            return Sample{.error = refusal.diagnostic};
        }
    };
    return question;
}

}  // namespace tickwell::workbench
