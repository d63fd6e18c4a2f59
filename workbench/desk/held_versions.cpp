#include "desk/held_versions.hpp"

#include "base/refusal.hpp"

namespace tickwell::workbench {

HeldPack& HeldVersions::mod() {
    edited_ = opened_ = std::nullopt;
    return mod_;
}

HeldPack& HeldVersions::base() {
    edited_ = opened_ = std::nullopt;
    checked_base_.reset();
    return base_;
}

void HeldVersions::edit(HeldPack::Edits edits) {
    if (edits != edits_) edited_.reset();
    edits_ = std::move(edits);
}

std::vector<Pack> HeldVersions::bases() const {
    return base_.name().empty() ? std::vector<Pack>{} : std::vector{base_.with(no_edits_)};
}

Pack HeldVersions::own(Version version, bool lists_unread) const {
    return mod_.with(version == Version::Edited ? edits_ : no_edits_, lists_unread);
}

std::vector<Pack> HeldVersions::packs(Version version) const {
    std::vector<Pack> all = bases();
    all.push_back(own(version));
    return all;
}

Assets HeldVersions::assets(Version version) {
    std::optional<Assets>& loaded = version == Version::Edited && is_edited() ? edited_ : opened_;
    if (!loaded) loaded = or_refuse(load_assets(packs(version)));
    return *loaded;
}

CheckBases HeldVersions::checked_base() {
    if (!checked_base_) checked_base_ = or_refuse(CheckBases::read(bases()));
    return *checked_base_;
}

}  // namespace tickwell::workbench
