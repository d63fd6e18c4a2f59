#pragma once

#include <tickwell/check.hpp>

#include "desk/held_pack.hpp"

namespace tickwell::workbench {

enum class Version : std::uint8_t { Edited, Opened };

/// A mod as it was opened and as it is now, over its base. Each is loaded when it is first needed.
class HeldVersions {
public:
    /// For changing them, after which they are loaded anew.
    HeldPack& mod();
    HeldPack& base();
    void edit(HeldPack::Edits edits);

    [[nodiscard]] const std::string& name() const { return mod_.name(); }
    [[nodiscard]] bool is_edited() const { return !edits_.empty(); }
    /// These are good until the next change.
    [[nodiscard]] std::vector<Pack> bases() const;
    [[nodiscard]] Pack own(Version version, bool lists_unread = true) const;
    [[nodiscard]] std::vector<Pack> packs(Version version) const;
    /// These throw Refusal.
    [[nodiscard]] Assets assets(Version version);
    [[nodiscard]] CheckBases checked_base();

private:
    HeldPack mod_, base_;
    HeldPack::Edits edits_, no_edits_;
    std::optional<Assets> edited_, opened_;
    std::optional<CheckBases> checked_base_;
};

}  // namespace tickwell::workbench
