#pragma once

#include <map>

#include "effects/active_effects.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// Tells which effect a saved inline effect is, after its file has been edited.
///
/// An effect that is written inline has no name, so its id is its file and its position there: `Brew/2`. Writing
/// another above it would hand that id to a stranger. So a save has a hint, with a fingerprint of each inline effect in
/// the files concerned. An effect whose fingerprint is still there is that one. If it is not, and nothing else in the
/// file has come, gone or moved, it was edited in place. Otherwise it is gone, and is kept under its fingerprint.
class InlineEffects final : public Section {
public:
    InlineEffects(const EffectCatalogue& catalogue, const ActiveEffects& effects)
        : catalogue_(catalogue), effects_(effects) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;

    /// What an effect of the save that is being restored is called now.
    std::string present_id(const std::string& saved_id, Restoring& restoring);
    /// When that save is done.
    void forget() {
        renamed_.clear();
        has_hint_ = false;
    }

private:
    using Fingerprints = std::vector<std::uint64_t>;
    using FilesByName = std::vector<std::pair<std::string, Fingerprints>>;

    [[nodiscard]] Fingerprints fingerprints_in(const std::string& file) const;
    void match(const std::string& file, const Fingerprints& before);
    [[nodiscard]] std::string look_for_lost(const std::string& id) const;

    const EffectCatalogue& catalogue_;
    const ActiveEffects& effects_;
    std::map<std::string, std::string> renamed_;
    bool has_hint_ = false;
};

}  // namespace tickwell::detail
