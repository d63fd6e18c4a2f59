#include "effects/inline_effects.hpp"

#include <fmt/format.h>

#include <set>

namespace tickwell::detail {
namespace {

constexpr std::string_view lost_mark = "/#";

std::string inline_id(const std::string& file, std::size_t index) { return fmt::format("{}/{}", file, index + 1); }
std::string lost_id(const std::string& file, std::uint64_t fingerprint) {
    return fmt::format("{}{}{:016x}", file, lost_mark, fingerprint);
}

}  // namespace

InlineEffects::Fingerprints InlineEffects::fingerprints_in(const std::string& file) const {
    Fingerprints all;
    while (const auto effect = catalogue_.effect_ids.find(inline_id(file, all.size())))
        all.push_back(catalogue_.effects[*effect].fingerprint);
    return all;
}

void InlineEffects::save(Saving& out) const {
    std::set<std::string> files;
    for (const Slot slot : out.slots)
        for (const ActiveEffects::Instance& instance : effects_.of(slot))
            if (const EffectDef& effect = catalogue_.effects[instance.effect]; effect.fingerprint != 0)
                files.insert(effect.id.substr(0, effect.id.rfind('/')));
    FilesByName rows;
    for (const std::string& file : files) rows.emplace_back(file, fingerprints_in(file));
    if (!rows.empty()) out(rows);
}

void InlineEffects::check(Loading& in) const { in.read<FilesByName>(); }

void InlineEffects::restore(Loading& in, Restoring& /*restoring*/) {
    has_hint_ = true;
    for (const auto& [file, before] : in.read<FilesByName>()) match(file, before);
}

void InlineEffects::match(const std::string& file, const Fingerprints& before) {
    const Fingerprints now = fingerprints_in(file);
    std::multimap<std::uint64_t, std::size_t> unclaimed;
    for (std::size_t index = 0; index < now.size(); ++index)
        if (index >= before.size() || now[index] != before[index]) unclaimed.emplace(now[index], index);

    bool any_moved = now.size() != before.size();
    std::vector<std::size_t> unmatched;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (index < now.size() && now[index] == before[index]) continue;
        if (const auto moved = unclaimed.extract(before[index])) {
            renamed_[inline_id(file, index)] = inline_id(file, moved.mapped());
            any_moved = true;
        } else {
            unmatched.push_back(index);
        }
    }
    if (!any_moved) return;
    for (const std::size_t index : unmatched) renamed_[inline_id(file, index)] = lost_id(file, before[index]);
}

std::string InlineEffects::look_for_lost(const std::string& id) const {
    const std::string file = id.substr(0, id.rfind(lost_mark));
    const Fingerprints now = fingerprints_in(file);
    for (std::size_t index = 0; index < now.size(); ++index)
        if (lost_id(file, now[index]) == id) return inline_id(file, index);
    return id;
}

std::string InlineEffects::present_id(const std::string& saved_id, Restoring& restoring) {
    if (!restoring.packs_changed || saved_id.find('/') == std::string::npos) return saved_id;
    const auto [entry, fresh] = renamed_.try_emplace(saved_id, saved_id);
    if (!fresh) return entry->second;
    if (saved_id.find(lost_mark) != std::string::npos)
        entry->second = look_for_lost(saved_id);
    else if (const auto effect = catalogue_.effect_ids.find(saved_id); effect && !has_hint_)
        restoring.warnings.push_back(catalogue_.effects[*effect].source->span.diagnostic(
            Severity::Warning, "kept-data",
            fmt::format("the save knows the inline effect {} only by its position in the file, and the packs have "
                        "changed; it is taken to be this one",
                        quote(saved_id))));
    return entry->second;
}

}  // namespace tickwell::detail
