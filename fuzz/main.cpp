#include "targets.hpp"

// TICKWELL_FUZZ names the target.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const auto target = tickwell::fuzz::targets().at(std::getenv("TICKWELL_FUZZ"));
    target({bytes, size});
    return 0;
}
