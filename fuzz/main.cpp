#include "program_targets.hpp"
#include "targets.hpp"

namespace {

auto target_called(const std::string& name) {
    auto targets = tickwell::fuzz::targets();
    targets["messages"] = tickwell::fuzz::messages;
    return targets.at(name);
}

}  // namespace

// TICKWELL_FUZZ names the target.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const auto target = target_called(std::getenv("TICKWELL_FUZZ"));
    target({bytes, size});
    return 0;
}
