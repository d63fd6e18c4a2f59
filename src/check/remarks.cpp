#include "check/remarks.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {

Remark& Remarks::add(Remark remark) {
    // Far more than are shown, since some are for other versions, and errors must not be crowded out by warnings.
    constexpr std::size_t most_for_a_file = 20 * limits::findings_per_file;
    const Span& where = remark.where;
    const bool has_room =
        where.source && !where.source->quiet && counts_[where.source] < most_for_a_file * (remark.is_fatal ? 2 : 1);
    if (!has_room || !seen_.emplace(where.source, where.offset, remark.message).second)
        return discarded_.emplace(std::move(remark));
    ++counts_[where.source];
    return all.emplace_back(std::move(remark));
}

Remark* Remarks::check_life(const Span& where, const Life& life, std::string_view what, bool is_fatal) {
    const Vocabulary& vocabulary = Vocabulary::game();
    const std::string successors = life.successors.empty() ? "" : "; it is now " + word_list(life.successors);
    if (life.since) {
        // Only up to the complete version is it known what the game lacked.
        const Versions earlier = ~versions_from(*life.since), known = ~versions_from(vocabulary.complete + 1);
        const std::string& first = vocabulary.versions[*life.since];
        add({where, is_fatal, "game-version", fmt::format("{} is newer than this version: {} has it", what, first)})
            .only_in(earlier & known);
        add({where, false, "game-version", fmt::format("{} may be newer than this version", what)})
            .only_in(earlier & ~known)
            .is_hint = true;
    }
    if (life.deprecated)
        warn(where, "game-version",
             fmt::format("{} still works, but is deprecated since {}{}", what, vocabulary.versions[*life.deprecated],
                         successors))
            .only_in(versions_from(*life.deprecated));
    if (!life.gone) return nullptr;
    const std::string message = fmt::format("{} is gone since {}{}{}", what, vocabulary.versions[*life.gone],
                                            is_fatal ? "" : ", and ignored", successors);
    return &add({where, is_fatal, "game-version", message}).only_in(versions_from(*life.gone));
}

std::string word_list(const Words& words, std::string_view conjunction, std::size_t most) {
    const std::size_t shown = words.size() > most ? most - 1 : words.size();
    std::string text;
    for (std::size_t index = 0; index < shown; ++index) {
        const bool is_last = index + 1 == words.size();
        if (index > 0) text += is_last ? fmt::format(" {} ", conjunction) : ", ";
        text += quote(words[index]);
    }
    return shown < words.size() ? fmt::format("{} {} {} more", text, conjunction, words.size() - shown) : text;
}

}  // namespace tickwell::detail
