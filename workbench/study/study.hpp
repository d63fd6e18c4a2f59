#pragma once

#include "study/results.hpp"

namespace tickwell::workbench {

/// One question, asked with many seeds at each point of up to two sweeps.
///
/// Its host takes jobs in order, runs them on as many threads as it likes, and hands their samples back in order. So
/// the results do not depend on the threads.
class Study {
public:
    static constexpr std::uint64_t most_runs = 1'000'000;

    struct Plan {
        /// At each point.
        std::optional<std::uint64_t> runs{};
        /// The question's own by default.
        std::optional<std::uint64_t> first_seed{};
        /// As Sweep::parse reads them.
        std::vector<std::string> sweeps{};
        bool strict = false;

        [[nodiscard]] bool is_asked_for() const { return runs || first_seed || !sweeps.empty(); }
    };
    struct Job {
        Assets assets;
        std::uint64_t seed;
        /// What this point's numbers do to the packs. With an error among them, it is not run.
        std::vector<Diagnostic> findings;
    };

    /// Throws Refusal for a plan that cannot be followed.
    Study(Question question, const Plan& plan);

    /// Empty after the last.
    std::optional<Job> next_job();
    /// On any thread. Empty if it was stopped.
    [[nodiscard]] std::optional<Sample> run(const Job& job, const Question::Stop& stop) const;
    /// Once a run has been stopped, no later one counts: those that ended meanwhile would be the short ones.
    void take(std::optional<Sample> sample);

    [[nodiscard]] const StudyResults& results() const { return results_; }

private:
    [[nodiscard]] Job job_at(const StudyResults::Point& point) const;

    Question question_;
    StudyResults results_;
    std::uint64_t jobs_given_ = 0;
    std::optional<Job> last_job_;
    bool is_stopped_ = false;
};

}  // namespace tickwell::workbench
