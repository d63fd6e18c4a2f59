#pragma once

#include <csignal>
#include <cstdint>
#include <initializer_list>
#include <map>

namespace tickwell::app {

/// While one exists, these signals do not end the program, and are only noted, so that it can stop where nothing is
/// lost. A signal that the program was told to ignore, as by `nohup`, stays ignored. There is one at a time.
class StopSignals {
public:
    enum class Repeated : bool {
        Noted,
        /// One that comes seconds after the first ends the program, for work that does not look in time.
        Fatal,
    };

    StopSignals(std::initializer_list<int> signals, Repeated repeated);
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    [[nodiscard]] static bool received();
    /// Ends the program as the signal that was received would have, so that a shell's loop stops too.
    [[noreturn]] static void pass_on();

private:
    std::map<int, struct sigaction> earlier_;
};

/// How many commands and ticks run between two looks at the signals and the progress bar.
inline constexpr std::uint64_t work_between_looks = 16;

}  // namespace tickwell::app
