#include "study/study.hpp"

#include <fmt/format.h>

#include <set>

namespace tickwell::workbench {
namespace {

StudyResults planned(const Question& question, const Study::Plan& plan) {
    if (plan.sweeps.size() > 2) throw Refusal{"usage", "--vary may be given once or twice"};
    StudyResults results{
        question.title,  {}, {{}}, plan.first_seed.value_or(question.seed), plan.runs.value_or(1), plan.strict,
        question.remarks};
    for (const std::string& text : plan.sweeps) {
        const Sweep& sweep = results.sweeps.emplace_back(Sweep::parse(question.assets, text));
        std::vector<StudyResults::Point> points;
        for (const StudyResults::Point& earlier : results.points)
            for (const double value : sweep.values) points.emplace_back(earlier).push_back(value);
        results.points = std::move(points);
    }

    const std::vector<Sweep>& sweeps = results.sweeps;
    if (sweeps.size() == 2 && sweeps[0].asset.kind == sweeps[1].asset.kind && sweeps[0].label() == sweeps[1].label())
        throw Refusal{"usage", "--vary names the same number twice"};
    if (results.runs_each == 0 || results.runs_each > Study::most_runs / results.points.size())
        throw Refusal{"limit", fmt::format("there must be from 1 to {} runs in all", Study::most_runs)};
    if (results.runs_each - 1 > std::numeric_limits<std::uint64_t>::max() - results.first_seed)
        throw Refusal{"limit", "there are not that many seeds after the first"};
    return results;
}

}  // namespace

Study::Study(Question question, const Plan& plan)
    : question_(std::move(question)), results_(planned(question_, plan)) {}

Study::Job Study::job_at(const StudyResults::Point& point) const {
    Job job{question_.assets, 0, {}};
    for (std::size_t index = 0; index < point.size(); ++index) {
        const Sweep& sweep = results_.sweeps[index];
        // It can fail only if the first number has broken the asset, which is found below.
        job.assets = with_number(job.assets, sweep.asset, sweep.pointer, point[index]).value_or(job.assets);
    }
    if (point.empty()) return job;

    // A longer number moves what follows it along its line, so columns do not count.
    const auto key_of = [](const Diagnostic& found) {
        return std::tuple{found.where.file, found.where.line, found.message};
    };
    std::set<std::tuple<std::string, std::uint32_t, std::string>> known;
    for (const Diagnostic& found : question_.assets.diagnostics()) known.insert(key_of(found));
    for (const Diagnostic& found : job.assets.diagnostics())
        if (found.severity != Severity::Note && !known.contains(key_of(found))) job.findings.push_back(found);
    // Findings in a base are not reported.
    for (const Sweep& sweep : results_.sweeps)
        if (const auto usable = job.assets.find(sweep.asset.kind, sweep.asset.id); !usable)
            job.findings.push_back(usable.error());
    return job;
}

std::optional<Study::Job> Study::next_job() {
    if (jobs_given_ == results_.planned_runs()) return std::nullopt;
    const std::uint64_t run = jobs_given_++;
    if (!last_job_ || run % results_.runs_each == 0) last_job_ = job_at(results_.points[results_.point_of(run)]);
    last_job_->seed = results_.seed_of(run);
    return last_job_;
}

std::optional<Sample> Study::run(const Job& job, const Question::Stop& stop) const {
    if (const auto error = std::ranges::find(job.findings, Severity::Error, &Diagnostic::severity);
        error != job.findings.end())
        return Sample{.error = *error};
    std::optional<Sample> sample = question_.ask(job.assets, job.seed, stop);
    if (sample) sample->warnings.insert(sample->warnings.end(), job.findings.begin(), job.findings.end());
    return sample;
}

void Study::take(std::optional<Sample> sample) {
    is_stopped_ |= !sample;
    if (sample && !is_stopped_) results_.add(std::move(*sample));
}

}  // namespace tickwell::workbench
