// What the templates of store.hpp are made of. Nothing in `detail` is part of the API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <tickwell/detail/channel.hpp>
#include <typeinfo>
#include <utility>
#include <vector>

namespace tickwell::detail {

class StoreCore;
struct ModuleCell;

/// At most one object per type, in order of insertion. Addresses are stable.
template <class Base>
class TypeMap {
public:
    struct Entry {
        const std::type_info* type;
        std::shared_ptr<Base> object;
    };

    [[nodiscard]] Base* find(const std::type_info& type) const {
        for (const Entry& entry : entries_)
            if (entry.type == &type) return entry.object.get();
        // A type has one type_info per shared library.
        for (const Entry& entry : entries_)
            if (*entry.type == type) return entry.object.get();
        return nullptr;
    }
    template <class T>
    [[nodiscard]] T* find() const {
        return static_cast<T*>(find(typeid(T)));
    }
    template <class T, class... Args>
    T& obtain(Args&&... args) {
        if (T* found = find<T>()) return *found;
        auto object = std::make_shared<T>(std::forward<Args>(args)...);
        entries_.push_back({&typeid(T), object});
        return *object;
    }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    std::vector<Entry> entries_;
};

/// Which slots have a component, and where in the pool's dense array it is.
class PoolBase {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    virtual ~PoolBase() = default;
    virtual void erase(std::uint32_t slot) = 0;

    [[nodiscard]] bool contains(std::uint32_t slot) const {
        return slot < positions_.size() && positions_[slot] != none;
    }
    [[nodiscard]] bool empty() const { return slots_.empty(); }
    /// A bit for each of the 64 slots from `index` x 64 that has the component.
    [[nodiscard]] std::uint64_t word(std::size_t index) const { return index < present_.size() ? present_[index] : 0; }
    /// The lowest slot at or above `from` that has the component, or `none`.
    [[nodiscard]] std::uint32_t next(std::uint32_t from) const;

protected:
    void link(std::uint32_t slot);
    /// Gives the last element `slot`'s position, and returns that position.
    std::uint32_t unlink(std::uint32_t slot);
    [[nodiscard]] std::uint32_t position(std::uint32_t slot) const { return positions_[slot]; }

private:
    std::vector<std::uint32_t> positions_, slots_;
    std::vector<std::uint64_t> present_;
};

template <class T>
class Pool final : public PoolBase {
public:
    [[nodiscard]] T& at(std::uint32_t slot) { return components_[position(slot)]; }
    [[nodiscard]] T* find(std::uint32_t slot) { return contains(slot) ? &at(slot) : nullptr; }
    [[nodiscard]] const T* find(std::uint32_t slot) const { return const_cast<Pool*>(this)->find(slot); }

    T& put(std::uint32_t slot, T component) {
        if (contains(slot)) return at(slot) = std::move(component);
        components_.push_back(std::move(component));
        link(slot);
        return components_.back();
    }
    void erase(std::uint32_t slot) override {
        if (!contains(slot)) return;
        if (const std::uint32_t hole = unlink(slot); hole + 1 != components_.size())
            components_[hole] = std::move(components_.back());
        components_.pop_back();
    }

private:
    std::vector<T> components_;
};

struct Storage : TickState {
    TypeMap<PoolBase> pools;
    TypeMap<ChannelBase> channels;
    TypeMap<void> resources;
    /// While the host's calls are recorded: the slots whose components it may have written.
    std::vector<std::uint32_t>* touched = nullptr;
    /// Likewise, whether it may have written a resource.
    bool resources_touched = false;

    void touch(std::uint32_t slot) const {
        if (touched) [[unlikely]]
            touched->push_back(slot);
    }
    void touch_resources() {
        if (touched) [[unlikely]]
            resources_touched = true;
    }
};

}  // namespace tickwell::detail
