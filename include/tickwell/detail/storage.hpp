// What the templates of store.hpp are made of. Nothing in `detail` is part of the API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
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

class ChannelBase {
public:
    virtual ~ChannelBase() = default;
    virtual void begin_tick() = 0;
    virtual void clear() = 0;
    [[nodiscard]] virtual bool has_current() const = 0;
    [[nodiscard]] virtual std::size_t upcoming_count() const = 0;
};

/// Where in a tick the world is.
struct TickState {
    bool ticking = false;
    /// Counts the runs of the host's systems. It is 0 outside them.
    std::uint64_t system_run = 0;
};

/// Two buffers, so that what is emitted between ticks does not disturb a reader of the last tick's events.
///
/// A system that loops over this tick's events may cause more of them. It could not be given those in that loop, and
/// by its next run they would be gone. So while `current` is lent to a system, new events wait in `upcoming`.
template <class T>
struct Channel final : ChannelBase {
    std::vector<T> current, upcoming;
    /// If `recycles`, the last tick's events end up here, for a writer that overwrites them in bulk.
    std::vector<T> spare;
    bool recycles = false;

    [[nodiscard]] std::vector<T>& destination(const TickState& state) {
        return state.ticking && lent_in_ != state.system_run ? current : upcoming;
    }
    /// If that run of a system has asked before, it also gets what it has caused since.
    void lend(std::uint64_t system_run) {
        if (std::exchange(lent_in_, system_run) != system_run) held_from_ = upcoming.size();
        const std::size_t wanted = current.size() + upcoming.size() - held_from_;
        if (wanted > current.capacity()) {
            std::vector<T>& outgrown = outgrown_.emplace_back();
            outgrown.swap(current);
            current.reserve(2 * wanted);
            for (T& event : outgrown) current.push_back(std::move(event));
        }
        for (std::size_t index = held_from_; index < upcoming.size(); ++index)
            current.push_back(std::move(upcoming[index]));
        while (upcoming.size() > held_from_) upcoming.pop_back();
    }

    [[nodiscard]] bool has_current() const override { return !current.empty(); }
    [[nodiscard]] std::size_t upcoming_count() const override { return upcoming.size(); }
    void clear() override {
        current.clear();
        upcoming.clear();
    }
    void begin_tick() override {
        if (recycles) current.swap(spare);
        current.clear();
        for (T& event : upcoming) current.push_back(std::move(event));
        upcoming.clear();
        outgrown_.clear();
    }

private:
    std::uint64_t lent_in_ = ~std::uint64_t{0};
    std::size_t held_from_ = 0;
    /// Earlier spans still point here.
    std::vector<std::vector<T>> outgrown_;
};

struct Storage : TickState {
    TypeMap<PoolBase> pools;
    TypeMap<ChannelBase> channels;
    TypeMap<void> resources;
    /// While the host's calls are recorded: the slots whose components it may have written.
    std::vector<std::uint32_t>* touched = nullptr;

    void touch(std::uint32_t slot) const {
        if (touched) [[unlikely]]
            touched->push_back(slot);
    }
};

}  // namespace tickwell::detail
