#include "report/trail.hpp"

#include <algorithm>
#include <bit>

namespace tickwell::workbench {
namespace {

std::uint64_t digest_with(std::uint64_t digest, std::uint64_t item) {
    const std::uint64_t product = (digest + item + 1) * 0x9E3779B97F4A7C15U;
    return product ^ (product >> 29U);
}

}  // namespace

// Adding 0 makes -0 the same as 0.
void Trail::add(double time, double value) { add_item(time, std::bit_cast<std::uint64_t>(value + 0.0)); }

void Trail::add(double time, std::string_view text) {
    std::uint64_t item = 0;
    for (const char letter : text) item = digest_with(item, static_cast<unsigned char>(letter));
    add_item(time, item);
}

void Trail::add_item(double time, std::uint64_t item) {
    constexpr std::size_t most_marks = 16'384;
    end_ = {time, digest_with(digest_with(end_.digest, std::bit_cast<std::uint64_t>(time)), item)};
    if ((++size_ & (stride_ - 1)) != 0) return;
    marks_.push_back(end_);
    if (marks_.size() < most_marks) return;

    for (std::size_t kept = 0; kept < most_marks / 2; ++kept) marks_[kept] = marks_[2 * kept + 1];
    marks_.resize(most_marks / 2);
    stride_ *= 2;
}

Trail::Mark Trail::mark_after(std::uint64_t items) const {
    if (items == 0) return {};
    return items > size_ ? end_ : marks_[static_cast<std::size_t>(items / stride_ - 1)];
}

std::optional<Parting> Trail::parting_from(const Trail& other) const {
    if (size_ == other.size_ && end_.digest == other.end_.digest) return std::nullopt;
    const std::uint64_t stride = std::max(stride_, other.stride_), common = std::min(size_, other.size_);
    std::uint64_t agreed = 0;
    while (agreed + stride <= common && mark_after(agreed + stride).digest == other.mark_after(agreed + stride).digest)
        agreed += stride;

    // By the time of a list's next mark, they have parted. A list with no further mark shows nothing by ending.
    const std::uint64_t next = agreed + stride;
    const double own_time = mark_after(next).time, other_time = other.mark_after(next).time;
    double latest = std::max(own_time, other_time);
    if (next <= size_) latest = std::min(latest, own_time);
    if (next <= other.size_) latest = std::min(latest, other_time);
    if (stride == 1) return Parting{latest, latest, static_cast<std::size_t>(agreed)};
    return Parting{mark_after(agreed).time, latest};
}

}  // namespace tickwell::workbench
