#include "stats/armed_rows.hpp"

namespace tickwell::detail {
namespace {

// Where the lists stop paying, by measurement.
std::size_t most_armed_if_busy(Block block) { return 8 + block.words * 4; }
/// A small world that is left alone may have more, since only lists let it jump.
std::size_t most_armed(Block block) { return 56 + most_armed_if_busy(block); }
constexpr std::uint32_t busy_from_ticks = 4;
constexpr std::size_t most_stirred_words = 64;
constexpr std::uint32_t pays_from_ticks = 64, longest_wait = 1024;

void add_reader(const MaskTest& test, Readers reader) {
    if (test.readers) *test.readers |= reader;
    for (const MaskTest& part : test.parts) add_reader(part, reader);
}

template <class Visit>
void for_each_reader(Readers readers, std::size_t rule_count, const Visit& visit) {
    for_each_bit(readers, 0, [&](std::size_t first) {
        for (std::size_t rule = first; rule < rule_count; rule += word_bits) visit(rule);
    });
}

void fetch(const ArmedRows::Entry& entry, std::size_t word) {
    const auto slot = static_cast<Slot>(word * word_bits);
    entry.countdowns->fetch(word);
    entry.within_bounds->fetch(slot);
    for (const MaskTest& part : entry.compiled->cached.parts)
        if (part.bits) part.bits->fetch(slot);
}

}  // namespace

// A bit that an earlier numbering has left on some bitset only has a rule look at a word for nothing.
void ArmedRows::set_rules(std::span<RuleGroup* const> groups) {
    rules_.clear();
    for (Lists& lists : blocks_) lists.is_stale = lists.is_sparse;
    for (RuleGroup* group : groups) {
        for (const RuleGroup::CompiledRule& compiled : group->rules) {
            const Readers reader = bit_of(static_cast<Slot>(rules_.size()));
            auto& [countdowns, room] = group->timers[compiled.timer];
            *room.readers |= reader;
            add_reader(compiled.cached, reader);
            if (group->set) facts_.readers(group->set->mark) |= reader;
            for (const Doubt* doubt : compiled.doubts)
                for (const Mark answer : doubt->answers) facts_.readers(answer) |= reader;

            rules_.push_back({group->stat, &compiled, &countdowns, room.rows,
                              group->set ? &facts_.bits(group->set->mark) : nullptr});
        }
    }
}

void ArmedRows::begin_tick(bool allowed) {
    constexpr std::int64_t longest_period = std::int64_t{1} << (word_bits - row_bits - 1);
    blocks_.resize(Block::count_for(entities_.words()));
    allowed_ = allowed;
    stirs_.is_on = false;
    if (std::ranges::all_of(blocks_, [](const Lists& lists) { return !lists.is_sparse && lists.wait > 0; })) return;

    bool keeps_pace = true;
    for (Entry& entry : rules_) {
        keeps_pace &= std::exchange(entry.pace, entry.countdowns->pace()) == entry.countdowns->pace();
        allowed_ &= entry.pace.period < longest_period;
    }
    for (Lists& lists : blocks_) lists.is_stale |= lists.is_sparse && !(keeps_pace && allowed_);
    stirs_.is_on = allowed_;
    if (stirs_.is_on) stirs_.cover(entities_.words());
}

void ArmedRows::put_off(Lists& lists) {
    const bool has_paid = lists.is_sparse && lists.age == pays_from_ticks;
    lists.patience = has_paid ? 0 : std::min(2 * lists.patience + 1, longest_wait);
    lists.wait = lists.patience;
    lists.is_sparse = lists.is_stale = false;
    lists.age = lists.busy_ticks = 0;
}

ArmedRows::Mode ArmedRows::update(Block block) {
    Lists& lists = blocks_[block.index()];
    if (!lists.is_sparse && (lists.wait > 0 || !allowed_)) {
        lists.wait -= lists.wait > 0 ? 1 : 0;
        return Mode::Dense;
    }
    if (!lists.is_sparse && !is_worth_listing(block)) {
        put_off(lists);
        return Mode::Dense;
    }
    if (!lists.is_sparse) {
        rebuild(lists, block);
    } else if (lists.is_stale || !follow_stirs(lists, block)) {
        put_off(lists);
        return Mode::DenseAfresh;
    }
    lists.is_sparse = true;
    lists.age = std::min(lists.age + 1, pays_from_ticks);
    return Mode::Sparse;
}

Word ArmedRows::unanswered(const Doubt& doubt, std::size_t word, Word candidates) const {
    for (const Mark answer : doubt.answers) candidates &= ~facts_.bits(answer).word(word);
    return candidates;
}

Word ArmedRows::running_in(const Entry& entry, std::size_t word) const {
    const Word running = entities_.live().data()[word] & entry.within_bounds->data()[word];
    return entry.worn ? running & entry.worn->word(word) : running;
}

Word ArmedRows::armed_in(const Entry& entry, std::size_t word, Word running) const {
    if (running == 0) return 0;
    Word armed = masks_.passing(entry.compiled->cached, word, running);
    for (const Doubt* doubt : entry.compiled->doubts) armed |= unanswered(*doubt, word, running);
    return armed;
}

bool ArmedRows::is_worth_listing(Block block) const {
    std::size_t total = 0;
    for (std::size_t word = block.first; word < block.first + block.words; ++word)
        for (const Entry& entry : rules_) {
            const Word running = running_in(entry, word);
            total += static_cast<std::size_t>(std::popcount(armed_in(entry, word, running)));
            if (total > most_armed(block) || !entry.countdowns->have_phases(word, running)) return false;
        }
    return true;
}

void ArmedRows::rebuild(Lists& lists, Block block) {
    stirs_.take(block, [](std::size_t /*word*/, Readers /*readers*/) {});
    lists.by_rule.resize(rules_.size());
    lists.total = 0;
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
        const Entry& entry = rules_[rule];
        std::vector<Key>& keys = lists.by_rule[rule].keys;
        auto& words = lists.by_rule[rule].words;
        keys.clear();
        words.reset();
        for (std::size_t word = block.first; word < block.first + block.words; ++word) {
            const Word running = running_in(entry, word);
            entry.countdowns->set_running(word, running);
            const Word armed = armed_in(entry, word, running);
            words[word - block.first] = armed != 0;
            for_each_bit(armed, word, [&](Slot slot) { keys.push_back(key_of(entry, block, slot)); });
        }
        std::ranges::sort(keys);
        lists.total += keys.size();
    }
}

bool ArmedRows::follow_stirs(Lists& lists, Block block) {
    const std::size_t stirred = stirs_.count(block);
    lists.busy_ticks = stirred == 0 ? 0 : std::min(lists.busy_ticks + 1, busy_from_ticks);
    if (stirred == 0) return true;
    if (stirred > most_stirred_words) return false;
    if (lists.busy_ticks == busy_from_ticks && lists.total > most_armed_if_busy(block)) return false;
    // The words lie scattered, so all are asked for before the first is needed.
    struct Stirred {
        std::size_t word;
        Readers readers;
    };
    std::array<Stirred, most_stirred_words> words;
    auto* last = words.data();
    stirs_.take(block, [&](std::size_t word, Readers readers) {
        *last++ = {word, readers};
        for_each_reader(readers, rules_.size(), [&](std::size_t rule) { fetch(rules_[rule], word); });
    });
    bool stays_sparse = true;
    for (const auto& [word, readers] : std::span{words.data(), last})
        for_each_reader(readers, rules_.size(), [&, word = word](std::size_t rule) {
            stays_sparse = stays_sparse && rearm(lists, rule, block, word);
        });
    return stays_sparse;
}

bool ArmedRows::rearm(Lists& lists, std::size_t rule, Block block, std::size_t word) {
    const Entry& entry = rules_[rule];
    const Word running = running_in(entry, word);
    if (!entry.countdowns->have_phases(word, running)) return false;
    entry.countdowns->set_running(word, running);

    List& list = lists.by_rule[rule];
    const std::size_t own_word = word - block.first, size_before = list.keys.size();
    const Word armed = armed_in(entry, word, running);
    if (list.words[own_word])
        std::erase_if(list.keys, [&](Key key) { return static_cast<std::uint16_t>(key) / word_bits == own_word; });
    list.words[own_word] = armed != 0;
    for_each_bit(armed, word, [&](Slot slot) {
        const Key key = key_of(entry, block, slot);
        list.keys.insert(std::ranges::lower_bound(list.keys, key), key);
    });
    lists.total += list.keys.size() - size_before;
    return lists.total <= most_armed(block);
}

void ArmedRows::list_due(Block block, std::size_t rule, std::vector<std::uint16_t>& rows) {
    List& list = blocks_[block.index()].by_rule[rule];
    const std::vector<Key>& keys = list.keys;
    if (keys.empty()) return;
    const auto add_phases = [&](std::int64_t first, std::int64_t end) {
        std::size_t next = first == 0 ? 0 : std::min(list.hint, keys.size());
        while (next > 0 && keys[next - 1] >= key_of(first)) --next;
        while (next < keys.size() && keys[next] < key_of(first)) ++next;
        for (; next < keys.size() && keys[next] < key_of(end); ++next)
            rows.push_back(static_cast<std::uint16_t>(keys[next]));
        list.hint = next;
    };
    const auto start = std::ssize(rows);
    const auto [first, count] = rules_[rule].countdowns->due();
    const std::int64_t past_the_turn = first + count - rules_[rule].pace.period;
    add_phases(first, first + count);
    if (past_the_turn > 0) add_phases(0, past_the_turn);
    if (count > 1) std::sort(rows.begin() + start, rows.end());
}

std::uint64_t ArmedRows::quiet_ticks(Duration dt, std::uint64_t most) const {
    const std::size_t words = entities_.words();
    if (blocks_.size() != Block::count_for(words)) return 0;
    for (std::size_t index = 0; index < blocks_.size(); ++index)
        if (!blocks_[index].is_sparse || blocks_[index].is_stale ||
            stirs_.count({index * Block::max_words, Block::max_words}) > 0)
            return 0;

    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
        const Entry& entry = rules_[rule];
        if (!entry.countdowns->is_set_for(dt, words) || entry.countdowns->pace() != entry.pace) return 0;
        const auto [cursor, step] = entry.countdowns->due();
        for (const Lists& lists : blocks_) {
            const std::vector<Key>& keys = lists.by_rule[rule].keys;
            if (keys.empty()) continue;
            const auto next = std::ranges::lower_bound(keys, key_of(cursor));
            const Key phase =
                next != keys.end() ? *next >> row_bits : (keys[0] >> row_bits) + static_cast<Key>(entry.pace.period);
            most = std::min(most, (phase - static_cast<Key>(cursor)) / static_cast<Key>(step));
        }
    }
    return most;
}

void ArmedRows::skip() {
    for (Lists& lists : blocks_) lists.busy_ticks = 0;
}

std::size_t ArmedRows::sparse_blocks() const {
    return static_cast<std::size_t>(std::ranges::count_if(blocks_, &Lists::is_sparse));
}

}  // namespace tickwell::detail
