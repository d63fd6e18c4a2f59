// What the shared commands need of the computer. The native program and the one for Node each define these, and also
// StopSignals and Disk's saves.
#pragma once

#include <chrono>

#include "study/study.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

/// For WorldOptions::parallel_for, on up to that many threads.
decltype(WorldOptions::parallel_for) parallel_for_on(unsigned threads);

/// Runs a study to its end, or until one of the StopSignals comes. 0 threads are one for each core.
void run_jobs(Study& study, unsigned threads, Terminal& progress);

void pause_for(std::chrono::milliseconds time);

}  // namespace tickwell::app
