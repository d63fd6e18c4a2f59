#include <fmt/format.h>

#include "commands/command.hpp"
#include "commands/private_saves.hpp"
#include "commands/scenario_run.hpp"
#include "commands/subjects.hpp"
#include "study/question.hpp"

namespace tickwell::workbench {
namespace {

std::optional<double> number_of(const Value& value) {
    if (const auto* single = std::get_if<float>(&value)) return *single;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    return std::nullopt;
}

/// Follows one run, and writes its Sample.
class Sampler final : public Listener {
public:
    explicit Sampler(Session& session) : session_(session) {}

    void measured(const Word& subject, const Value& value) override {
        // The -1 that stands for "not yet" would pass for a time.
        if (subject.text.ends_with(".died_at") && number_of(value) == -1.0)
            return remark(fmt::format("{} was -1, since it had not died, and counts as no answer", subject.text));
        const auto [place, fresh] =
            answer_places_.try_emplace({subject.line->number, subject.text}, sample.answers.size());
        if (fresh) return sample.answers.push_back({subject.text, subject.line->number, value});
        sample.answers[place->second].value = value;
        remark(fmt::format("line {} printed more than once, and its last value counts", subject.line->number));
    }
    void said(const std::string& /*text*/) override { remark("what `why` and the like said is not shown"); }
    void warned(const Diagnostic& diagnostic) override {
        const auto is_the_same = [&](const Diagnostic& other) { return other.message == diagnostic.message; };
        if (std::ranges::none_of(sample.warnings, is_the_same)) sample.warnings.push_back(diagnostic);
    }
    void expected(const Words& command, const Diagnostic* failure) override {
        const auto [place, fresh] = verdict_places_.try_emplace(command[0].line->number, sample.verdicts.size());
        if (fresh) sample.verdicts.push_back({place->first, typed(command)});
        std::string& first_failure = sample.verdicts[place->second].failure;
        if (failure && first_failure.empty()) first_failure = failure->message;
    }
    void declined(const Words& command, const Diagnostic& cause) override {
        remark(fmt::format("line {}, {}, was refused [{}]", command[0].line->number, backquoted(typed(command)),
                           cause.code));
    }
    void watched(const Word& subject) override {
        if (std::ranges::any_of(watched_, [&](const Watched& other) { return other.word.is(subject.text); })) return;
        const Subject read = compile_subject(session_, subject);
        watched_.push_back({subject, read, read(), read(), read()});
    }
    void commanded(const Words& /*command*/) override { look(); }
    void ticked() override { look(); }
    std::uint64_t patience(std::uint64_t most) override {
        for (const Watched& each : watched_) most = longest_jump(each.read.drift, session_.world().clock(), most);
        return most;
    }

    void finish() {
        for (const Watched& each : watched_) {
            const std::uint32_t line = each.word.line->number;
            sample.answers.push_back({each.word.text + " at the end", line, each.last});
            if (!number_of(each.last)) continue;
            sample.answers.push_back({each.word.text + " at its lowest", line, each.lowest});
            sample.answers.push_back({each.word.text + " at its highest", line, each.highest});
        }
        if (session_.started()) sample.assumed = assumptions(session_.world());
    }

    void remark(const std::string& text) {
        if (std::ranges::count(sample.remarks, text) == 0) sample.remarks.push_back(text);
    }

    Sample sample;

private:
    struct Watched {
        Word word;
        Subject read;
        Value last, lowest, highest;
        bool is_gone = false;
    };

    void look() {
        for (Watched& each : watched_) {
            if (each.is_gone) continue;
            try {
                each.last = each.read();
            } catch (const Refusal&) {
                each.is_gone = true;
                remark(fmt::format("{} was watched only until its entity was gone", each.word.text));
            }
            if (number_of(each.last) < number_of(each.lowest)) each.lowest = each.last;
            if (number_of(each.last) > number_of(each.highest)) each.highest = each.last;
        }
    }

    Session& session_;
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> answer_places_;
    std::map<std::uint32_t, std::size_t> verdict_places_;
    std::vector<Watched> watched_;
};

std::optional<Sample> run_once(Host& host, Session::Setup setup, const Script& script, const Question::Stop& stop) {
    constexpr std::uint64_t work_between_looks = 64;
    PrivateSaves saves{host};
    Session session{saves, std::move(setup)};
    Sampler sampler{session};
    session.listeners = {&sampler};
    try {
        for (ScenarioRun run{session, script}; !run.advance(work_between_looks);)
            if (stop()) return std::nullopt;
    } catch (const Refusal& refusal) {
        sampler.sample.error = refusal.diagnostic;
    }
    sampler.finish();
    if (saves.has_saved()) sampler.remark(PrivateSaves::remark);
    if (saves.has_loaded_a_file())
        sampler.remark("`load` brought its file's seed, so what followed did not depend on the run's");
    return std::move(sampler.sample);
}

}  // namespace

Question scenario_question(Host& host, Session::Setup setup, const std::string& name, Script script) {
    for (const Words& command : script) find_command(command[0]);
    const auto is_setup = [](const Words& command) { return find_command(command[0]).kind == Command::Kind::Setup; };
    const auto body = std::ranges::find_if_not(script, is_setup);
    if (body == script.end()) throw Refusal{"usage", "this scenario has nothing to run", {name}};

    Session prologue{host, std::move(setup)};
    Sampler listener{prologue};
    prologue.listeners = {&listener};
    for (const Words& command : std::span{script.begin(), body}) prologue.execute(command);
    script.erase(script.begin(), body);

    Question question{name, prologue.setup.load(), prologue.setup.options.seed};
    for (const Diagnostic& warning : listener.sample.warnings) question.remarks.push_back(to_string(warning));
    if (prologue.setup.options.rolls == Rolls::Middle)
        question.remarks.emplace_back("With `rolls middle`, damage does not depend on the seed.");
    question.ask = [&host, shared = prologue.setup, script](const Assets& assets, std::uint64_t seed,
                                                            const Question::Stop& stop) {
        Session::Setup own = shared;
        own.assets = assets;
        own.options.seed = seed;
        own.options.parallel_for = nullptr;
        return run_once(host, std::move(own), script, stop);
    };
    return question;
}

}  // namespace tickwell::workbench
