#pragma once

#include "study/study.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

class Outputs;

struct StudyOutput {
    /// 0 for one on each core.
    unsigned threads = 0;
    bool json = false, quiet = false;
    std::string report{}, csv{};
};

/// What `run` and `duel` do with --runs or --vary.
Status run_study(Question question, const Study::Plan& plan, const StudyOutput& wanted, const Outputs& outputs,
                 Streams& streams);

}  // namespace tickwell::app
