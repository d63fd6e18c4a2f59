#pragma once

#include <tickwell/check.hpp>

#include "check/inventory.hpp"

namespace tickwell::detail {

/// What a CheckBases holds.
struct BaseData {
    explicit BaseData(std::shared_ptr<const Library> read) : library(std::move(read)), inventory(*library) {}

    static const BaseData& of(const CheckBases& bases) { return *bases.data_; }

    std::shared_ptr<const Library> library;
    Inventory inventory;
};

}  // namespace tickwell::detail
