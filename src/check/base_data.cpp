#include "check/base_data.hpp"

namespace tickwell {

Result<CheckBases> CheckBases::read(std::vector<Pack> packs) {
    for (Pack& pack : packs) pack.base = true;
    std::vector<detail::PackListing> listings;
    const auto library = detail::Library::open(packs, LoadOptions{}, &listings);
    if (!library) return tl::unexpected{library.error()};

    const auto data = std::make_shared<detail::BaseData>(*library);
    // Nothing is reported about a base.
    detail::Findings unreported;
    for (const detail::PackListing& listing : listings)
        if (const Result<> added = data->inventory.add_pack(listing, {}, unreported); !added)
            return tl::unexpected{added.error()};
    return CheckBases{data};
}

}  // namespace tickwell
