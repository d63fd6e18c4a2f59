#pragma once

#include <tickwell/check.hpp>

#include "pack/library.hpp"

namespace tickwell::detail {

struct Review {
    CheckReport report;
    /// The files that have findings with a fix that is certain, with those applied.
    std::vector<FixedFile> mended;
};

/// One pass over the packs: loads them, holds them to the vocabulary, and joins what both found.
Result<Review> review(const std::vector<Pack>& packs, const CheckSettings& settings,
                      const Library::Overlay& overlay = {});

}  // namespace tickwell::detail
