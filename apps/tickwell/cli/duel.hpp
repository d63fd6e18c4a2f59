#pragma once

#include "cli/options.hpp"
#include "duel/terms.hpp"
#include "report/recording.hpp"
#include "study/study.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

struct DuelOptions : PackOptions {
    DuelTerms terms{};
    bool json = false, scenario = false;
    std::string report{}, csv{};
    Study::Plan plan{};
};

/// `tickwell duel`.
Status duel(const DuelOptions& options, Streams& streams);

}  // namespace tickwell::app
