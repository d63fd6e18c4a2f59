#pragma once

#include "check/inventory.hpp"
#include "check/remarks.hpp"
#include "check/review.hpp"

namespace tickwell::detail {

/// Turns remarks into findings for each pack's version of the game, and joins them with the loader's.
///
/// The two often find the same mistake. The loader's finding then stays, with its code, since it also says what
/// Tickwell makes of it. The remark adds what the game does.
class Verdicts {
public:
    Verdicts(const Inventory& inventory, Remarks& remarks);

    /// Before the remarks are made, so that the walker can vouch for what the loader did not know.
    void add_loaders(const std::vector<Diagnostic>& findings);
    Review conclude();

private:
    using Spot = std::pair<const Source*, std::uint32_t>;
    struct Finding {
        Diagnostic diagnostic;
        /// With no source if it has no place in a file.
        Span where{};
        /// The text that certainly belongs there.
        std::optional<std::string> mend{};
        bool is_loaders = false, is_fatal = false;
    };

    [[nodiscard]] Span span_of(const Diagnostic& diagnostic) const;
    [[nodiscard]] bool is_refuted(const Finding& finding) const;
    [[nodiscard]] std::vector<Version> choose_versions() const;
    void add_remark(const Remark& remark, Version version);
    void say_what_the_game_does(Finding& finding) const;
    [[nodiscard]] std::vector<FixedFile> apply_mends() const;

    const Inventory& inventory_;
    Remarks& remarks_;
    std::unordered_map<const Source*, const Document*> by_source_;
    std::unordered_map<std::string_view, const Source*> by_name_;
    std::vector<Finding> findings_;
    /// The position of the loader's finding at each spot.
    std::map<Spot, std::size_t> loaders_;
};

}  // namespace tickwell::detail
