#include "system/stop_signals.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace tickwell::app {
namespace {

// A handler takes no context.
std::atomic<int> first_signal = 0;
std::atomic<std::time_t> first_signal_time = 0;

void note_signal(int signal) {
    if (first_signal != 0) return;
    first_signal_time = std::time(nullptr);
    first_signal = signal;
}

void note_signal_or_end(int signal) {
    note_signal(signal);
    if (std::time(nullptr) - first_signal_time < 2) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

StopSignals::StopSignals(std::initializer_list<int> signals, Repeated repeated) {
    first_signal = 0;
    struct sigaction noting{};
    noting.sa_handler = repeated == Repeated::Fatal ? note_signal_or_end : note_signal;
    for (const int signal : signals) {
        sigaction(signal, nullptr, &earlier_[signal]);
        if (earlier_[signal].sa_handler != SIG_IGN) sigaction(signal, &noting, nullptr);
    }
}

StopSignals::~StopSignals() {
    for (const auto& [signal, action] : earlier_) sigaction(signal, &action, nullptr);
}

bool StopSignals::received() { return first_signal != 0; }

void StopSignals::pass_on() {
    std::fflush(nullptr);
    std::signal(first_signal, SIG_DFL);
    std::raise(first_signal);
    std::_Exit(128 + first_signal);
}

}  // namespace tickwell::app
