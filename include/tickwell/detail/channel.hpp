// Where events wait. Nothing here is part of the API.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tickwell::detail {

/// Where in a tick the world is.
struct TickState {
    bool ticking = false;
    /// The host's system that is running. Between ticks, a save sets it to read or write the events that this system is
    /// owed, in place of those that wait for everybody.
    std::string_view system;
};

class ChannelBase {
public:
    virtual ~ChannelBase() = default;
    virtual void begin_tick() = 0;
    virtual void end_loan(std::string_view system) = 0;
    virtual void clear() = 0;
    [[nodiscard]] virtual bool has_current() const = 0;
    [[nodiscard]] virtual std::size_t pending_count(const TickState& state) const = 0;
    virtual void list_creditors(std::set<std::string>& systems) const = 0;
};

/// Two buffers, so that what is emitted between ticks does not disturb a reader of the last tick's events.
///
/// A system that loops over this tick's events may cause more of them. So while `current` is lent to it, new ones are
/// held aside, and they join the others when it asks again or ends. Those that it has not seen by then are a debt to
/// it: in the next tick they stand in front of the others, for its run alone. Events are only ever moved, since a
/// host's type need not be copyable.
template <class T>
class Channel final : public ChannelBase {
public:
    [[nodiscard]] std::vector<T>& destination(const TickState& state) {
        if (state.ticking) return is_lent_ ? held_ : current;
        if (state.system.empty()) return upcoming;
        if (debts_.empty() || debts_.back().system != state.system) debts_.emplace_back(state.system, 0, 0);
        return *debts_.back().events;
    }
    /// What the next tick will report.
    [[nodiscard]] std::span<const T> pending(const TickState& state) const {
        if (state.ticking || state.system.empty()) return upcoming;
        for (const Debt& debt : debts_)
            if (debt.system == state.system) return debt.count > 0 ? span_of(debt) : std::span<const T>{*debt.events};
        return {};
    }

    void lend(std::string_view system) {
        if (!std::exchange(is_lent_, true)) pay(system);
        if (current.size() + held_.size() > current.capacity()) outgrow();
        move_to(current, held_);
        held_.clear();
    }
    void end_loan(std::string_view system) override {
        if (!std::exchange(is_lent_, false)) return;
        if (paid_ > 0) {
            std::vector<T> rest;
            move_to(rest, std::span{current}.subspan(std::exchange(paid_, 0)));
            current.swap(rest);
        }
        if (!held_.empty()) debts_.emplace_back(system, current.size(), held_.size());
        move_to(current, held_);
        held_.clear();
    }

    void begin_tick() override {
        for (Debt& debt : debts_) move_to(*debt.events, std::span{current}.subspan(debt.first, debt.count));
        due_.swap(debts_);
        debts_.clear();
        if (recycles) current.swap(spare);
        current.clear();
        move_to(current, upcoming);
        upcoming.clear();
        outgrown_.clear();
    }
    void clear() override {
        current.clear();
        upcoming.clear();
        debts_.clear();
    }
    [[nodiscard]] bool has_current() const override { return !current.empty(); }
    [[nodiscard]] std::size_t pending_count(const TickState& state) const override { return pending(state).size(); }
    void list_creditors(std::set<std::string>& systems) const override {
        for (const Debt& debt : debts_) systems.insert(debt.system);
    }

    std::vector<T> current, upcoming;
    /// If `recycles`, the last tick's events end up here, for a writer that overwrites them in bulk.
    std::vector<T> spare;
    bool recycles = false;

private:
    /// A part of `current` until the next tick begins. From then on, or if it comes from a save, it has the events.
    struct Debt {
        Debt(std::string_view creditor, std::size_t from, std::size_t how_many)
            : system(creditor), first(from), count(how_many) {}

        std::string system;
        std::size_t first, count;
        /// Unlike a vector, this keeps a list of debts from asking whether a T can be copied.
        std::unique_ptr<std::vector<T>> events = std::make_unique<std::vector<T>>();
    };

    static void move_to(std::vector<T>& list, std::span<T> events) {
        for (T& event : events) list.push_back(std::move(event));
    }
    [[nodiscard]] std::span<const T> span_of(const Debt& debt) const {
        return std::span{current}.subspan(debt.first, debt.count);
    }
    void pay(std::string_view system) {
        for (Debt& debt : due_) {
            if (debt.system != system) continue;
            paid_ = debt.events->size();
            move_to(*debt.events, current);
            current.swap(*debt.events);
            debt.system.clear();
        }
    }
    void outgrow() {
        std::vector<T>& outgrown = outgrown_.emplace_back();
        outgrown.swap(current);
        current.reserve(2 * (outgrown.size() + held_.size()));
        move_to(current, outgrown);
    }

    bool is_lent_ = false;
    std::vector<T> held_;
    /// Those made in this tick, and those that are paid in it.
    std::vector<Debt> debts_, due_;
    /// How many at the front of `current` are only for the running system.
    std::size_t paid_ = 0;
    /// Earlier spans still point here.
    std::vector<std::vector<T>> outgrown_;
};

}  // namespace tickwell::detail
