#include "storage/checkpoint_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "system/workbench.hpp"

namespace tickwell::app {

void CheckpointStore::read(std::optional<std::int64_t> number, const std::function<Result<>(const Checkpoint&)>& use) {
    const std::vector<std::int64_t> kept = numbers();
    auto wanted = number ? std::ranges::find(kept, *number) : kept.begin();
    if (wanted == kept.end())
        throw Refusal{"damaged-save",
                      number ? fmt::format("there is no checkpoint {} here, only {}", *number, fmt::join(kept, ", "))
                             : "this save is damaged: it has no checkpoint",
                      {name()}};
    const Result<Checkpoint> checkpoint = fetch(*wanted);
    const Result<> used = checkpoint ? use(*checkpoint) : tl::unexpected{checkpoint.error()};
    if (used) return;

    Diagnostic cause = used.error();
    cause.where = {name()};
    cause.message = fmt::format("checkpoint {}: {}", *wanted, cause.message);
    while (++wanted != kept.end())
        if (const Result<Checkpoint> older = fetch(*wanted); older && inspect_save(older->snapshot)) {
            cause.message +=
                fmt::format("; the one of {} is whole: add `--checkpoint {}` to load it", older->saved_at, *wanted);
            break;
        }
    throw Refusal{cause};
}

}  // namespace tickwell::app
