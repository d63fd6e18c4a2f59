#include "npc/listeners.hpp"

#include <cmath>

namespace tickwell::detail {

double Listeners::width_of(Band band) { return static_cast<double>(std::uint64_t{8} << (band % scales)); }

Listeners::Band Listeners::band_for(Vicinity vicinity) {
    // The hundredth leaves room for the rounding of distances.
    constexpr double least_widths = 2.01;
    Band scale = 0;
    while (scale + 1 < scales && width_of(scale) < least_widths * vicinity.radius) ++scale;
    return static_cast<Band>(scale + (vicinity.has_npcs ? scales : 0));
}

std::uint32_t Listeners::list_at(Band band, double x, double z) const {
    const auto square = [&](double coordinate) -> std::uint64_t {
        constexpr double farthest = 1e15;
        if (band % scales == scales - 1) return 0;
        return static_cast<std::uint64_t>(std::clamp(std::floor(coordinate / width_of(band)), -farthest, farthest) +
                                          farthest);
    };
    return static_cast<std::uint32_t>(random_word(random_word(band, square(x)), square(z)) & (heads_.size() - 1));
}

void Listeners::grow(Slot slots) {
    constexpr std::size_t fewest_lists = 256;
    heads_.assign(std::max(fewest_lists, 2 * std::bit_ceil(std::size_t{slots})), no_index);
}

void Listeners::add(Slot slot, Position position, Vicinity vicinity) {
    const Band band = band_for(vicinity);
    const std::uint32_t list = list_at(band, position.x, position.z);
    const Slot next = heads_[list];
    links_.at(slot) = {no_index, next, list, vicinity};
    heads_[list] = slot;
    if (next != no_index) links_.at(next).previous = slot;
    ++counts_by_band_.at(band);
    ++count_;
}

void Listeners::remove(Slot slot) {
    const Link link = links_.get(slot);
    if (link.list == no_index) return;
    (link.previous == no_index ? heads_[link.list] : links_.at(link.previous).next) = link.next;
    if (link.next != no_index) links_.at(link.next).previous = link.previous;
    links_.reset(slot);
    --counts_by_band_.at(band_for(link.vicinity));
    --count_;
}

void Listeners::wake_near(Position position, bool is_player, const std::function<void(Slot)>& wake) {
    for (Band band = is_player ? 0 : scales; band < 2 * scales; ++band) {
        if (counts_by_band_.at(band) == 0) continue;
        const double reach = width_of(band) / 2;
        for (const double x : {position.x - reach, position.x + reach})
            for (const double z : {position.z - reach, position.z + reach})
                for (const Slot& head = heads_[list_at(band, x, z)]; head != no_index;) wake(head);
    }
}

}  // namespace tickwell::detail
