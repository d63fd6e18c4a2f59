#include "pack/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scoped.hpp"
#include "pack/fields.hpp"
#include "pack/limits.hpp"
#include "pack/merge.hpp"

namespace tickwell::detail {

Loader::Loader(std::shared_ptr<const Library> library, std::shared_ptr<const Registry> registry)
    : data_(std::make_shared<AssetData>()), findings_(library->findings()) {
    data_->library = std::move(library);
    data_->registry = std::move(registry);
    for (const KindInfo& kind : asset_kinds) {
        for (const AssetFile& file : shelf(kind.kind).files) data_->faults[kind.kind].push_back(file.parse_error);
        data_->assumed[kind.kind].resize(shelf(kind.kind).files.size());
    }
}

void Loader::for_each_file(AssetKind kind, const std::function<void(AssetIndex, const Json&)>& read) {
    const std::vector<AssetFile>& files = shelf(kind).files;
    for (AssetIndex index = 0; index < files.size(); ++index) {
        const bool is_passed_over = index < passed_over_[kind].size() && passed_over_[kind][index];
        if (!files[index].root || is_passed_over) continue;
        const Scoped file{current_file_, &files[index]};
        const Scoped fault{current_fault_, &data_->faults[kind][index]};
        const std::size_t first_site = assumed_.size();
        read(index, *files[index].root);
        data_->assumed[kind][index] = gather_assumed(first_site, data_->assumed[kind][index]);
    }
}

void Loader::read_each(AssetKind kind, Keys keys, const std::function<void(AssetIndex, Fields&)>& read) {
    for_each_file(kind, [&](AssetIndex index, const Json& root) {
        const Merging merging = info(kind).merging;
        Fields fields{*this, merging == Merging::None ? root : inherit_file(kind, index, merging), keys};
        fields.accept_parent();
        read(index, fields);
        fields.check_keys();
    });
}

void Loader::read_each_again(AssetKind kind, const std::function<void(AssetIndex, Fields&)>& read) {
    for_each_file(kind, [&](AssetIndex index, const Json& root) {
        if (!data_->usable(kind, index)) return;
        Fields fields{*this, *merged_file(kind, index, root.span, info(kind).merging).json, Keys::Open};
        leniently([&] { read(index, fields); });
        fields.check_keys();
    });
}

void Loader::leniently(const std::function<void()>& read) {
    const Scoped lenient{lenient_, true};
    read();
}

void Loader::in_file(const AssetFile& file, const std::function<void()>& read) {
    const Scoped current{current_file_, &file};
    read();
}

Assumed Loader::assumed_by(AssetKind kind, AssetIndex index) {
    if (data_->usable(kind, index)) return data_->assumed[kind][index];
    const AssetFile& file = shelf(kind).files[index];
    return assuming([&] {
        assume({Assumption::Kind::Missing, Assumption::Remedy::None, file.id, file.start(), info(kind).noun,
                "it does nothing"});
    });
}

Assumed Loader::gather_assumed(std::size_t start, Assumed earlier) {
    if (start == assumed_.size()) return earlier;
    AssumptionTable& table = data_->assumptions;
    if (earlier == Assumed::Nothing) {
        earlier = Assumed{static_cast<std::uint32_t>(table.size())};
        table.emplace_back();
    }
    std::ranges::copy(std::span{assumed_}.subspan(start), std::back_inserter(table[static_cast<std::size_t>(earlier)]));
    assumed_.resize(start);
    return earlier;
}

bool Loader::closes_cycle(const AssetFile& file, const Span& named_at) {
    const auto start = std::ranges::find(inheriting_, &file);
    if (start == inheriting_.end()) return false;
    std::string cycle;
    for (auto step = start; step != inheriting_.end(); ++step) cycle += (*step)->id + " -> ";
    const bool is_own_parent = start + 1 == inheriting_.end();
    error(named_at, "cycle",
          "Parents form a cycle: " + cycle + file.id +
              (is_own_parent ? " (a file replaces any earlier one with its id, so it cannot build on it)" : ""));
    return true;
}

// Inheritance is done on the JSON, before any field is read. A file is laid over its merged Parent, depth first, and
// `inheriting_` has the files on the way. Each result is remembered, so a Parent is merged once for all its children.
Loader::Merged Loader::merged_file(AssetKind kind, AssetIndex index, const Span& named_at, Merging merging) {
    static constexpr Json empty{.type = Json::Type::Object};
    constexpr Merged nothing{&empty, 0};
    const AssetFile& file = shelf(kind).files[index];
    if (!file.root) {
        error(named_at, "broken-asset", fmt::format("the Parent {} does not load", quote(file.id)));
        return nothing;
    }
    if (!file.root->find("Parent")) return {file.root, 0};
    if (closes_cycle(file, named_at)) return nothing;
    // What was merged earlier counts with its whole length, so that the order of the files makes no difference.
    const auto known = merged_[kind].find({index, merging});
    const std::size_t length = inheriting_.size() + (known == merged_[kind].end() ? 1 : known->second.ancestors);
    if (length > limits::parent_chain) {
        error(inheriting_[0]->root->find("Parent")->span, "limit",
              fmt::format("a chain of Parents may be at most {} long", limits::parent_chain));
        return nothing;
    }
    if (known != merged_[kind].end()) return known->second;
    const std::size_t errors_before = error_count_;
    inheriting_.push_back(&file);
    const Merged merged = merged_object(kind, *file.root, merging);
    inheriting_.pop_back();
    // A failed merge is not remembered, so that it also fails for every child.
    if (error_count_ == errors_before) merged_[kind].emplace(std::pair{index, merging}, merged);
    return merged;
}

Loader::Merged Loader::merged_object(AssetKind kind, const Json& object, Merging merging) {
    const Json* name = object.find("Parent");
    if (!name) return {&object, 0};
    if (!name->is(Json::Type::Text)) {
        wrong_type(*name, "an id in quotes");
        return {&object, 0};
    }
    const auto index = shelf(kind).ids.find(name->text);
    if (!index) {
        report_missing(kind, name->text, name->span, "nothing is inherited");
        return {&object, 1, name};
    }
    const Merged parent = merged_file(kind, *index, name->span, merging);
    return {&merge(data_->arena, *parent.json, object, merging), parent.ancestors + 1, parent.missing};
}

const Json& Loader::assume_missing_parent(const Merged& merged) {
    if (const Json* name = merged.missing; name && !name->text.empty())
        assume({Assumption::Kind::Missing, Assumption::Remedy::Base, name->text, name->span, "Parent",
                "nothing is inherited from it"});
    return *merged.json;
}

const Json& Loader::inherit(AssetKind kind, const Json& object, std::optional<Merging> merging) {
    return assume_missing_parent(merged_object(kind, object, merging.value_or(info(kind).merging)));
}

const Json& Loader::inherit_file(AssetKind kind, AssetIndex index, Merging merging) {
    return assume_missing_parent(merged_file(kind, index, shelf(kind).files[index].start(), merging));
}

std::string Loader::nearest_id(AssetKind kind, std::string_view name) {
    const std::vector<std::string>& ids = shelf(kind).ids.all();
    if (name.ends_with(".json"))
        if (const auto file = shelf(kind).ids.find(name.substr(0, name.rfind('.')))) return ids[*file];
    // Comparing with every id finds more, but its cost would grow with the square of a pack's size.
    constexpr std::size_t few = 200;
    const bool surely_missing = kind == AssetKind::Stat || data_->library->has_base();
    if (surely_missing && ids.size() <= few) return nearest_name(name, ids);
    std::optional<SlipIndex>& index = slip_indices_[kind];
    if (!index) index.emplace(ids);
    return index->find(name);
}

std::optional<AssetIndex> Loader::refer(AssetKind kind, std::string_view name, const Span& where,
                                        std::string_view effect) {
    const auto index = shelf(kind).ids.find(name);
    if (index || name.empty()) return index;
    assume({Assumption::Kind::Missing, Assumption::Remedy::Base, name, where, info(kind).noun, effect});
    report_missing(kind, name, where, effect);
    not_found_.emplace(name);
    return std::nullopt;
}

std::vector<std::string> Loader::missing_in(const std::function<void()>& read) {
    not_found_.clear();
    read();
    return {not_found_.begin(), not_found_.end()};
}

void Loader::report_missing(AssetKind kind, std::string_view name, const Span& where, std::string_view effect) {
    if (name.empty() || !where.source || where.source->quiet) return;
    std::string nearest = nearest_id(kind, name);
    // A file that builds on the game's asset is often named much like it.
    if (current_file_ && nearest == current_file_->id && kind != AssetKind::Stat) nearest.clear();
    if (nearest.empty() && kind != AssetKind::Stat && !data_->library->has_base()) {
        external_[kind].emplace(name);
        return;
    }
    warn(where, "missing-reference",
         fmt::format("no pack has the {} {}{}{}{}", info(kind).noun, quote(name), effect.empty() ? "" : ", so ", effect,
                     did_you_mean(nearest)),
         nearest.empty() ? "" : fmt::format("\"{}\"", nearest));
}

void Loader::summarize_external_references() {
    constexpr std::size_t shown = 5;
    std::string summary;
    for (const KindInfo& kind : asset_kinds) {
        const std::set<std::string>& names = external_[kind.kind];
        if (names.empty()) continue;
        summary += fmt::format("{}{} {}{} (", summary.empty() ? "" : ", ", names.size(), kind.noun,
                               names.size() == 1 ? "" : "s");
        auto name = names.begin();
        for (std::size_t count = 0; count < shown && name != names.end(); ++count, ++name)
            summary += (count == 0 ? "" : ", ") + quote(*name);
        summary += name == names.end() ? ")" : ", ...)";
    }
    if (summary.empty()) return;
    findings_.add({Severity::Note, "external-references",
                   "these are named but not in the packs, and are probably the game's: " + summary +
                       "; give the game's Assets.zip as a base to resolve them"});
}

void Loader::error(const Span& where, Code code, std::string message, std::string fix) {
    ++error_count_;
    if (lenient_) {
        assume({Assumption::Kind::Field, Assumption::Remedy::None, where.text(), where, "",
                "see what `check` says of it"});
        return warn(where, code, std::move(message), std::move(fix));
    }
    if (current_fault_ && !*current_fault_) *current_fault_ = where.diagnostic(Severity::Error, code.text(), message);
    // A user's file can break by what it sets in a base's, and must not then vanish without a word.
    if (current_file_ && where.source && where.source->quiet) {
        const Location place = where.location();
        findings_.add(current_file_->start(), Severity::Error, code,
                      fmt::format("{} (at {}:{}:{})", message, place.file, place.line, place.column));
        return;
    }
    findings_.add(where, Severity::Error, code, std::move(message), std::move(fix));
}

void Loader::wrong_type(const Json& value, std::string_view wanted) {
    if (value.is(Json::Type::Invalid))
        error(value.span, "expression", std::string{value.text});
    else
        error(value.span, "wrong-type", wrong_type_message(value, wanted));
}

void Loader::warn(const Span& where, Code code, std::string message, std::string fix) {
    findings_.add(where, Severity::Warning, code, std::move(message), std::move(fix));
}

void Loader::note(const Span& where, Code code, std::string message) {
    findings_.add(where, Severity::Note, code, std::move(message));
}

void Loader::warn_of_spelling(const Span& where, std::string_view fix) {
    warn(where, "game-spelling", fmt::format("Tickwell reads {}, but the game needs {}", where.text(), fix),
         std::string{fix});
}

std::shared_ptr<AssetData> Loader::finish() {
    summarize_external_references();
    data_->diagnostics = findings_.sorted();
    if (!data_->library->options().built_in)
        std::erase_if(data_->diagnostics, [](const Diagnostic& found) { return found.code == "game-spelling"; });
    return std::move(data_);
}

}  // namespace tickwell::detail
