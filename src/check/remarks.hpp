#pragma once

#include <deque>
#include <set>

#include "check/vocabulary.hpp"
#include "pack/finding_codes.hpp"

namespace tickwell::detail {

/// A finding, before the game's version is known.
struct Remark {
    /// These return the remark, so that a caller can add to it in one expression.
    Remark& suggest(std::string replacement) {
        fix = std::move(replacement);
        return *this;
    }
    /// A fix that `--fix` may apply. An empty one deletes the text.
    Remark& mend(std::string replacement) {
        is_certain = true;
        return suggest(std::move(replacement));
    }
    Remark& only_in(Versions some) {
        versions = some;
        return *this;
    }

    Span where;
    /// The game refuses the file for it.
    bool is_fatal;
    Code code;
    std::string message;
    std::string fix{};
    bool is_certain = false;
    Versions versions = all_versions;
    /// It is about something unknown, which a later version may have added.
    bool may_be_newer = false;
    /// It is not shown, and only counts against those versions when the best fit is chosen.
    bool is_hint = false;
};

class Remarks {
public:
    Remark& refuse(const Span& where, Code code, std::string message) {
        return add({where, true, code, std::move(message)});
    }
    Remark& warn(const Span& where, Code code, std::string message) {
        return add({where, false, code, std::move(message)});
    }

    /// Says in which versions `what`, such as "the key `Tools`", does not exist. Returns the remark that it is gone.
    Remark* check_life(const Span& where, const Life& life, std::string_view what, bool is_fatal);

    /// The game knows the word or key there, whatever the loader has made of it.
    void vouch(const Span& where) {
        if (!disputed.empty()) disputed.erase({where.source, where.offset});
    }

    std::deque<Remark> all;
    /// The places at which the loader took something for unknown, and for which nobody has vouched.
    std::set<std::pair<const Source*, std::uint32_t>> disputed;

private:
    Remark& add(Remark remark);

    /// A template's mistake is met again through each role that builds on it.
    std::set<std::tuple<const Source*, std::uint32_t, std::string>> seen_;
    std::map<const Source*, std::size_t> counts_;
    /// Stands for those that are not kept.
    std::optional<Remark> discarded_;
};

/// "`a`, `b` or `c`", and past `most` words how many more there are.
std::string word_list(const Words& words, std::string_view conjunction = "or", std::size_t most = 12);

}  // namespace tickwell::detail
