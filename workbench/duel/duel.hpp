#pragma once

#include "duel/terms.hpp"
#include "report/ledger.hpp"
#include "report/recorded_run.hpp"

namespace tickwell::workbench {

/// What came of one weapon against one foe.
struct DuelResult {
    /// Damage of one cause to the foe.
    struct Blow {
        double seconds;
        std::string cause;
        DamageBreakdown breakdown;
        float amount, health_left;
        bool blocked, by_effect;
    };
    static constexpr std::size_t most_blows = 10'000;

    /// As their files spell them.
    std::string weapon{}, foe{}, button{};
    ItemExplanation item{};
    /// Why no press could start. If there is a reason, all that is known is in `item`.
    std::optional<Diagnostic> not_fought{};

    /// "killed", "survived", "lost" if the foe killed the hero, or "left" if it despawned.
    std::string ending{};
    /// Until that ending. It means nothing if there are `untimed_steps`.
    double seconds = 0;
    /// Steps that were reached and that no pack has, and so took no time.
    std::vector<std::string> untimed_steps{};

    float foe_health = 0, foe_health_left = 0;
    std::uint64_t presses = 0, hits = 0, dealt = 0;
    /// To the foe by effects, and to the hero by anything.
    double dealt_by_effects = 0, taken = 0;
    /// The part of `dealt_by_effects` whose source is the hero, and which is therefore in `dealt` too.
    double dealt_by_own_effects = 0;
    std::vector<std::pair<std::string, double>> spent{};
    std::vector<Blow> blows{};
    std::uint64_t blows_left_out = 0;
    /// The last press as a tree of steps, if no press landed a hit.
    std::string fruitless_press{};

    Recording recording{};

    [[nodiscard]] bool is_timed() const { return !not_fought && untimed_steps.empty(); }
};

/// Runs the duel's scenario, in steps, as RecordedRun does.
class Duel final : private Listener {
public:
    /// Throws Refusal for terms that the packs cannot meet.
    Duel(Host& host, const Assets& assets, const DuelTerms& terms, RecordedRun::Options options);

    /// Returns whether it is over.
    bool advance(std::uint64_t work);
    DuelResult finish() &&;

private:
    void commanded(const Words& command) override;
    void fought(const Fight& fight) override;
    void ticked() override;

    [[nodiscard]] std::optional<Entity> find(const char* name);
    [[nodiscard]] std::optional<std::string> ending();
    void prepare_to_attack();
    void tally();
    void explain_fruitless_press();

    DuelResult result_;
    Button button_;
    RecordedRun run_;
    bool is_over_ = false, has_attacked_ = false;
    std::optional<Ledger> ledger_;
    /// The foe's Health before each of its Hit events that has yet to come.
    std::deque<float> healths_;
    std::set<Entity> foe_handles_;
};

}  // namespace tickwell::workbench
