#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/bits.hpp"

namespace tickwell::detail {

/// A short list per slot, all in one pool whose nodes are used again, so that a steady world does not allocate.
/// References to items last until the next insertion.
template <class T>
class SlotLists {
public:
    /// Where an item is, for as long as it is in a list.
    using Position = std::uint32_t;
    static constexpr Position none = ~Position{0};

private:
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

    /// Hints for the cache. The second is for when the first has arrived.
    void fetch_head(Slot slot) const { heads_.fetch(slot); }
    void fetch_items(Slot slot) const {
        if (empty(slot)) return;
        // Items that were added together are neighbours.
        const Link* first = &links_[heads_.get(slot)];
        prefetch(first);
        prefetch(first, sizeof(Link));
    }

    template <class Match>
    [[nodiscard]] T* find(Slot slot, Match&& matches) {
        return first_match<T>(of(slot), matches);
    }
    template <class Match>
    [[nodiscard]] const T* find(Slot slot, Match&& matches) const {
        return first_match<const T>(of(slot), matches);
    }

    [[nodiscard]] T& at(Position position) { return links_[position].item; }
    [[nodiscard]] const T& at(Position position) const { return links_[position].item; }
    /// After `none` comes the first item, and after the last `none`.
    [[nodiscard]] Position after(Slot slot, Position position) const {
        return position == none ? heads_.get(slot) : links_[position].next;
    }

    /// Links a node, which may hold an old item.
    Position insert_after(Slot slot, Position previous) {
        if (free_ == none) {
            links_.emplace_back();
            free_ = static_cast<Position>(links_.size() - 1);
        }
        Position& link = link_after(slot, previous);
        const Position fresh = std::exchange(free_, links_[free_].next);
        links_[fresh].next = std::exchange(link, fresh);
        return fresh;
    }
    void erase_after(Slot slot, Position previous) {
        Position& link = link_after(slot, previous);
        const Position erased = std::exchange(link, links_[link].next);
        links_[erased].next = std::exchange(free_, erased);
    }
    /// Links a node in front of the first item that `comes_later`, or at the end.
    template <class Later>
    T& insert(Slot slot, Later&& comes_later) {
        Position previous = none;
        for (Position next = heads_.get(slot); next != none && !comes_later(at(next)); next = links_[next].next)
            previous = next;
        return at(insert_after(slot, previous));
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
    Position& link_after(Slot slot, Position position) {
        return position == none ? heads_.at(slot) : links_[position].next;
    }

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
