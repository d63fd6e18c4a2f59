#include "pack/assumption_log.hpp"

#include <fmt/format.h>

namespace tickwell {
namespace detail {
namespace {

std::string sentence_for(const AssumptionSite& site) {
    const std::string subject = quote(site.subject);
    const std::string so = site.consequence.empty() ? "" : fmt::format(", so {}", site.consequence);
    switch (site.kind) {
        case Assumption::Kind::Host: return fmt::format("the {} {} was not performed{}", site.noun, subject, so);
        case Assumption::Kind::StandIn: return fmt::format("nobody set the stand-in {}{}", subject, so);
        case Assumption::Kind::Field: return fmt::format("{} was not followed{}", subject, so);
        case Assumption::Kind::Missing: break;
    }
    const bool is_broken = site.remedy == Assumption::Remedy::None;
    return is_broken ? fmt::format("the {} {} has an error and was left out{}", site.noun, subject, so)
                     : fmt::format("no pack has the {} {}{}", site.noun, subject, so);
}

}  // namespace

void AssumptionLog::bind(const Setup& setup) {
    earlier_ = merged();
    data_ = AssetData::share(setup.assets);
    edition_ = setup.options.edition;
    counts_.assign(data_->assumptions.size(), 0);
    if (const auto config = data_->find(AssetKind::Config, setup.options.config))
        note(data_->assumed[AssetKind::Config][*config]);
}

void AssumptionLog::add(BySubject& all, const AssumptionSite& site, std::uint64_t count) {
    const auto [entry, fresh] = all.try_emplace({site.kind, fold(site.subject)});
    if (fresh)
        entry->second = {site.kind, site.remedy, std::string{site.subject}, sentence_for(site), site.where.location()};
    entry->second.count += count;
}

AssumptionLog::BySubject AssumptionLog::merged() const {
    BySubject all = earlier_;
    for (std::size_t index = 0; index < counts_.size(); ++index) {
        if (counts_[index] == 0) continue;
        for (const AssumptionSite& site : data_->assumptions[index])
            if (site.edition == 0 || site.edition == edition_) add(all, site, counts_[index]);
    }
    return all;
}

std::vector<Assumption> AssumptionLog::list() const {
    std::vector<Assumption> all;
    for (auto& [key, assumption] : merged()) all.push_back(std::move(assumption));
    return all;
}

}  // namespace detail

std::vector<Assumption> assumptions(const Store& store) { return store.resource<detail::AssumptionLog>().list(); }

}  // namespace tickwell
