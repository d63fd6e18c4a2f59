// Chains in flight. A chain is what one start makes; a strand is its main line, or one of its forks.
#pragma once

#include "core/recycler.hpp"
#include "damage/pipeline.hpp"
#include "interactions/agenda.hpp"
#include "interactions/trace.hpp"

namespace tickwell::detail {

/// What the strands of one start share.
struct Chain {
    /// The item, or the role's action, that it runs for.
    struct Tool {
        const VarSet* vars = nullptr;
        bool broken = false;
    };
    struct Press {
        Button button{};
        GearSlot hand{};
    };

    Slot user = 0;
    std::uint32_t strands = 0;
    Tool tool{};
    Duration released_at{};
    std::optional<Press> press{};
    std::vector<Identity> targets{};
    std::shared_ptr<Trace> trace{};
    /// While the call that started it wants to know.
    std::shared_ptr<ChainOutcome> outcome{};
};

/// One run of a Selector, which its hits share.
struct Sweep {
    std::uint32_t hits = 0, strands = 0;
};

/// What a strand keeps its entity from starting.
enum class Occupation : std::uint8_t { None, Press, NpcAttack };
enum class Stance : std::uint8_t { None, Charging, Guarding };

/// A step that a strand is in.
struct Frame {
    const Step* step = nullptr;
    /// The step's own count of how far it has come.
    std::uint32_t position = 0;
    Trace::Index node = Trace::none;
    bool begun = false;
    /// It is over, and kept only so that edition 1 can tell a loop.
    bool passed = false;
};

struct Strand : Ticket {
    /// What a fork takes over from its maker, unless it is told otherwise.
    struct Context {
        /// The root whose timer the cooldown steps mean.
        const Step* root = nullptr;
        /// A serial of 0 is nobody.
        Identity target{};
        Sweep* sweep = nullptr;
        float bearing = 0;
        Occupation occupation{};
        bool of_projectile = false;
    };

    Chain* chain = nullptr;
    Frame frame{};
    /// The lists that the present step is inside, the outermost first.
    std::vector<Frame> outer{};
    Context context{};
    /// When the present step began, and when the strand last ran.
    Duration began{}, ran_at{};
    /// At that moment: its steps, and how many forks or starts led to it.
    std::uint16_t steps = 0, generation = 0;
    Stance stance{};
    bool is_fork = false;
    /// Of the last step that it ran. For a Repeat that waits, of its round.
    bool failed = false;
    bool running = false, ended = false;
    /// The Repeat that this is a round of, and the round that this waits for.
    Strand *repeat = nullptr, *round = nullptr;
    /// The other strands of its entity.
    Strand *newer = nullptr, *older = nullptr;
};

/// Makes and ends strands, and keeps what follows from them: who is busy, charging or guarding.
class Strands {
public:
    /// What one entity has in flight.
    struct Load {
        Strand* newest = nullptr;
        std::uint16_t chains = 0, forks = 0;
        /// How many strands there are, by Occupation and by Stance.
        std::array<std::uint16_t, 3> occupations{}, stances{};
    };

    /// Strands that never outlast a call, as in edition 1, need no row for each entity.
    Strands(StatsModule& stats, Pipeline& pipeline, Agenda& agenda, bool may_wait);

    /// Give it a strand before anything else is done.
    Chain& add_chain(Slot user);
    /// It is not scheduled yet.
    Strand& add(Chain& chain, const Step& first, const Strand::Context& context, bool is_fork);
    Sweep& add_sweep() { return sweeps_.take() = {}; }
    /// Takes one from its count of strands.
    void leave(Sweep& sweep);

    /// A strand that is running is only marked, and whoever runs it calls `dispose`.
    void finish(Strand& strand);
    void cancel(Strand& strand);
    void dispose(Strand& strand);
    template <class Match>
    void cancel_if(Slot slot, const Match& matches) {
        for_each(slot, [&](Strand& strand) {
            if (matches(strand)) cancel(strand);
        });
    }
    /// Drops an entity's strands with no consequence, not even for its flags.
    void forget(Slot slot);

    /// Newest first. `visit` may end the strand that it is given.
    template <class Visit>
    void for_each(Slot slot, const Visit& visit) const {
        for (Strand* next = load(slot).newest; next;) visit(*std::exchange(next, next->older));
    }
    [[nodiscard]] const Load& load(Slot slot) const { return loads_.get(slot); }
    void fetch(Slot slot) const { loads_.fetch(slot); }
    /// The most that there have been at once.
    [[nodiscard]] std::size_t capacity() const { return strands_.capacity(); }
    [[nodiscard]] bool is_occupied(Slot slot, Occupation occupation) const {
        return load(slot).occupations.at(static_cast<std::size_t>(occupation)) > 0;
    }

    void take_stance(Strand& strand, Stance stance);
    /// The same for a strand from a save, which has the flags as they were.
    void resume_stance(Strand& strand, Stance stance);
    void leave_stance(Strand& strand);
    /// The newest strand that guards. Null if none does.
    [[nodiscard]] const Strand* guard_of(Slot slot) const;

    /// An entity has stopped being busy.
    std::function<void(Slot)> on_idle = [](Slot) {};

private:
    Load& load_to_write(Slot slot) { return may_wait_ ? loads_.at(slot) : scratch_load_; }
    void unlink(Strand& strand);
    void update_guard(Slot slot);

    Vitals& vitals_;
    const TimeModule& time_;
    Pipeline& pipeline_;
    Agenda& agenda_;
    bool may_wait_;
    Column<Load> loads_;
    Load scratch_load_;
    Recycler<Chain> chains_;
    Recycler<Strand> strands_;
    Recycler<Sweep> sweeps_;
};

constexpr Flag flag_of(Stance stance) { return stance == Stance::Charging ? Flag::Charging : Flag::Guarding; }

}  // namespace tickwell::detail
