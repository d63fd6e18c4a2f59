#pragma once

#include <array>
#include <deque>
#include <limits>

#include "stats/pending_rows.hpp"
#include "stats/stand_ins.hpp"
#include "stats/stirs.hpp"

namespace tickwell::detail {

/// Far enough back for any delay to have passed, and near enough for `now` minus it to fit.
inline constexpr Duration long_ago{std::numeric_limits<std::int64_t>::min() / 2};

/// What conditions read besides stats: marks, stamps and positions.
class Facts {
public:
    struct Stamps {
        Column<Duration> times{long_ago};
        /// Stamped since the last regeneration pass.
        PendingRows fresh;
        Duration oldest_fresh = Duration::max(), newest_fresh = long_ago;
    };

    Facts(MarkNames names, Stirs& stirs) : stirs_(stirs), names_(std::move(names)) { add_named_marks(); }

    [[nodiscard]] const Bitset& bits(Mark mark) const { return marks_[static_cast<std::size_t>(mark)]->bits; }
    [[nodiscard]] Readers& readers(Mark mark) { return marks_[static_cast<std::size_t>(mark)]->readers; }
    [[nodiscard]] bool has(Slot slot, Mark mark) const { return bits(mark).test(slot); }
    void set(Slot slot, Mark mark, bool on) {
        Marked& marked = *marks_[static_cast<std::size_t>(mark)];
        if (stirs_.is_on && marked.bits.test(slot) != on) stirs_.note(slot, marked.readers);
        marked.bits.assign(slot, on);
    }
    /// Asks for the memory of the marks that an Actor's calls read most.
    void fetch(Slot slot) const {
        for (const Mark mark : {Mark::Dead, Mark::Player, Mark::Sprinting}) bits(mark).fetch(slot);
    }
    /// The same for a mark that NPCs' sensors read.
    void set_sensed(Slot slot, Mark mark, bool on) {
        if (has(slot, mark) != on) on_sensed_change(slot);
        set(slot, mark, on);
    }
    /// For one of the three causes of invulnerability.
    void set_invulnerable(Slot slot, Mark cause, bool on);

    [[nodiscard]] const MarkNames& names() const { return names_; }
    /// Makes the mark if no condition names it, since packs that are loaded later might.
    Mark named(MarkKind kind, std::string_view id);
    [[nodiscard]] bool stand_in(Slot slot, std::string_view name) const;
    void set_stand_in(Slot slot, std::string_view name, bool on);
    struct Answer {
        bool holds;
        /// Whether somebody said so. Otherwise it is only how the stand-in starts.
        bool given;
    };
    [[nodiscard]] Answer answer(Slot slot, const StandInUse& use) const;
    [[nodiscard]] std::string environment(Slot slot) const;
    void set_environment(Slot slot, std::string_view id);

    [[nodiscard]] Stamps& stamps(Stamp stamp) { return stamps_[static_cast<std::size_t>(stamp)]; }
    [[nodiscard]] Duration time_of(Slot slot, Stamp stamp) const {
        return stamps_[static_cast<std::size_t>(stamp)].times.get(slot);
    }
    void stamp(Slot slot, Stamp stamp, Duration time) {
        Stamps& all = stamps(stamp);
        all.times.at(slot) = time;
        all.fresh.set(slot);
        all.oldest_fresh = std::min(all.oldest_fresh, time);
        all.newest_fresh = std::max(all.newest_fresh, time);
    }

    [[nodiscard]] const Position& position(Slot slot) const { return positions_.get(slot); }
    void move(Slot slot, Position position);
    /// Changes whenever something moves.
    [[nodiscard]] std::uint64_t moves() const { return moves_; }

    void release(Slot slot);

    /// Entities whose life, role, state or appearance has changed. The tracker clears it.
    Bitset restyled;
    /// Something that NPCs can sense is changing: its life, place, gear or stand-ins. A move calls it at both places.
    std::function<void(Slot)> on_sensed_change = [](Slot /*slot*/) {};

private:
    struct Marked {
        Bitset bits;
        Readers readers = 0;
    };
    /// A narrowed stand-in that some entity has had set.
    struct Narrowed {
        std::string name;
        Mark on, off;
    };

    void add_named_marks();
    const Narrowed& narrowed(std::string_view name);

    Stirs& stirs_;
    std::vector<Narrowed> narrowed_;

    MarkNames names_;
    std::vector<std::unique_ptr<Marked>> marks_;
    std::array<Stamps, stamp_count> stamps_;
    Column<Position> positions_;
    std::uint64_t moves_ = 0;
};

}  // namespace tickwell::detail
