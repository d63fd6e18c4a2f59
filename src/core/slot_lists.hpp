#pragma once

#include <cstdint>
#include <vector>

#include "core/bits.hpp"

namespace tickwell::detail {

/// A short list per slot, all in one pool whose nodes are used again, so that a steady world does not allocate.
/// References to items last until the next insertion.
template <class T>
class SlotLists {
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    struct Link {
        T item{};
        std::uint32_t next = none;
    };

    template <class Links>
    struct Range {
        Links* links;
        std::uint32_t at;

        [[nodiscard]] Range begin() const { return *this; }
        [[nodiscard]] std::default_sentinel_t end() const { return {}; }
        auto& operator*() const { return (*links)[at].item; }
        void operator++() { at = (*links)[at].next; }
        bool operator==(std::default_sentinel_t /*end*/) const { return at == none; }
    };

public:
    [[nodiscard]] auto of(Slot slot) { return Range<std::vector<Link>>{&links_, heads_.get(slot)}; }
    [[nodiscard]] auto of(Slot slot) const { return Range<const std::vector<Link>>{&links_, heads_.get(slot)}; }
    [[nodiscard]] bool empty(Slot slot) const { return heads_.get(slot) == none; }

    template <class Match>
    [[nodiscard]] T* find(Slot slot, Match&& matches) {
        return first_match<T>(of(slot), matches);
    }
    template <class Match>
    [[nodiscard]] const T* find(Slot slot, Match&& matches) const {
        return first_match<const T>(of(slot), matches);
    }

    /// Links a node in front of the first item that `comes_later`, or at the end. It may hold an old item.
    template <class Later>
    T& insert(Slot slot, Later&& comes_later) {
        if (free_ == none) {
            free_ = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        const std::uint32_t fresh = free_;
        std::uint32_t* link = &heads_.at(slot);
        while (*link != none && !comes_later(links_[*link].item)) link = &links_[*link].next;
        free_ = links_[fresh].next;
        links_[fresh].next = *link;
        *link = fresh;
        return links_[fresh].item;
    }
    T& append(Slot slot) {
        return insert(slot, [](const T&) { return false; });
    }

    /// Returns whether anything was erased.
    template <class Match>
    bool erase_if(Slot slot, Match&& matches) {
        if (empty(slot)) return false;
        const std::uint32_t free_before = free_;
        for (std::uint32_t* link = &heads_.at(slot); *link != none;) {
            const std::uint32_t at = *link;
            if (matches(links_[at].item)) {
                *link = links_[at].next;
                links_[at].next = free_;
                free_ = at;
            } else {
                link = &links_[at].next;
            }
        }
        return free_ != free_before;
    }
    bool clear(Slot slot) {
        return erase_if(slot, [](const T&) { return true; });
    }

private:
    template <class Item, class Items, class Match>
    static Item* first_match(Items items, Match& matches) {
        for (Item& item : items)
            if (matches(item)) return &item;
        return nullptr;
    }

    Column<std::uint32_t> heads_{none};
    std::vector<Link> links_;
    std::uint32_t free_ = none;
};

}  // namespace tickwell::detail
