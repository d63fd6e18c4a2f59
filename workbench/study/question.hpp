#pragma once

#include <memory>
#include <tickwell/assumptions.hpp>

#include "commands/session.hpp"
#include "duel/terms.hpp"

namespace tickwell::workbench {

/// What one run gave.
struct Sample {
    struct Answer {
        std::string label;
        /// Of the command that asked for it. One label may come from several lines.
        std::uint32_t line;
        Value value;
    };
    /// One line that expects something.
    struct Verdict {
        std::uint32_t line;
        std::string text;
        /// Of its first failure. Empty if it always held.
        std::string failure{};
    };

    std::vector<Answer> answers{};
    std::vector<Verdict> verdicts{};
    std::vector<Diagnostic> warnings{};
    /// What a reader must know to trust the answers, in words that are the same for every run that it is true of.
    std::vector<std::string> remarks{};
    std::vector<Assumption> assumed{};
    /// What ended it early.
    std::optional<Diagnostic> error{};
};

/// Something that can be run again and again, with other seeds and other numbers.
struct Question {
    /// Whether to give up.
    using Stop = std::function<bool()>;

    std::string title;
    Assets assets;
    /// The one that a single run would have.
    std::uint64_t seed = 0;
    /// It may be called on several threads at once. Empty if it was stopped.
    std::function<std::optional<Sample>(const Assets&, std::uint64_t seed, const Stop&)> ask{};
    /// Those that are true of every run.
    std::vector<std::string> remarks{};
};

/// What a scenario prints and watches. It runs the setup commands and loads the packs, and throws Refusal if it cannot.
/// `host` must outlive it, and load saves on any thread.
Question scenario_question(Host& host, Session::Setup setup, const std::string& name, Script script);
/// How a duel ends. With `rolls_dice` false, rolls are `middle`.
Question duel_question(Host& host, const Assets& assets, const DuelTerms& terms, bool rolls_dice);

}  // namespace tickwell::workbench
