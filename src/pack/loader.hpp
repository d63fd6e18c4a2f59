#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "pack/asset_data.hpp"
#include "pack/near_miss.hpp"

namespace tickwell::detail {

class Fields;

/// Whether Tickwell knows all of an object's keys (Closed), or only those that concern it (Open).
enum class Keys : std::uint8_t { Closed, Open };

/// What the modules share while they turn a Library into assets: Parents, references, and findings.
class Loader {
public:
    Loader(std::shared_ptr<const Library> library, std::shared_ptr<const Registry> registry);
    /// To build the files of `earlier` again.
    explicit Loader(std::shared_ptr<const AssetData> earlier) : Loader(earlier->library, earlier->registry) {
        earlier_ = std::move(earlier);
    }

    [[nodiscard]] AssetData& data() { return *data_; }
    [[nodiscard]] const Shelf& shelf(AssetKind kind) const { return data_->library->shelf(kind); }
    [[nodiscard]] const Registry& registry() const { return *data_->registry; }
    /// A module's part of the finished assets.
    template <class Catalogue>
    Catalogue& catalogue() {
        return data_->catalogues.obtain<Catalogue>();
    }
    /// What a module needs only while loading.
    template <class T>
    T& scratch() {
        return scratch_.obtain<T>();
    }

    /// Has `for_each_file` leave these files of a kind out, by index. The assets are then good only for their findings.
    void pass_over(AssetKind kind, std::vector<bool> files) { passed_over_[kind] = std::move(files); }
    /// Calls `read` for each file of a kind that parsed. An error while it runs leaves that asset out.
    void for_each_file(AssetKind kind, const std::function<void(AssetIndex, const Json&)>& read);
    /// The same, with the file merged over its Parent and its keys checked afterwards.
    void read_each(AssetKind kind, Keys keys, const std::function<void(AssetIndex, Fields&)>& read);
    /// Reads each usable file once more, for a later module's fields. It does so `leniently`, and what `read` assumes
    /// outside an `assuming` of its own is added to what the asset does.
    void read_each_again(AssetKind kind, const std::function<void(AssetIndex, Fields&)>& read);
    /// `object` merged over the asset that its Parent names, as that kind does it or else as `merging` says.
    const Json& inherit(AssetKind kind, const Json& object, std::optional<Merging> merging = {});
    /// The same for a whole file.
    const Json& inherit_file(AssetKind kind, AssetIndex index, Merging merging);

    /// Runs `read` with every error as a warning. Release 1 did not read these fields, and an asset that it loaded
    /// must still load. The wrong value is passed over, which is one more thing that is assumed.
    void leniently(const std::function<void()>& read);
    /// Runs `read` as a part of reading that file.
    void in_file(const AssetFile& file, const std::function<void()>& read);

    /// Runs `read`, and returns what it assumed outside any `assuming` inside it, added to `earlier`.
    template <class Read>
    Assumed assuming(const Read& read, Assumed earlier = Assumed::Nothing) {
        const std::size_t start = assumed_.size();
        read();
        return gather_assumed(start, earlier);
    }
    void assume(const AssumptionSite& site) { assumed_.push_back(site); }
    /// Runs `read`, and has what it assumes count in that edition alone.
    template <class Read>
    void in_edition(int edition, const Read& read) {
        const std::size_t start = assumed_.size();
        read();
        for (AssumptionSite& site : std::span{assumed_}.subspan(start))
            if (site.edition == 0) site.edition = edition;
    }
    /// What using this asset assumes, once it has been read. If it was left out, it is just that.
    Assumed assumed_by(AssetKind kind, AssetIndex index);
    /// The file that `for_each_file` is at.
    [[nodiscard]] const AssetFile& current_file() const { return *current_file_; }

    /// Looks up the asset that `name` at `where` refers to. If there is none, that is reported and assumed, and
    /// `effect` says what Tickwell does then.
    std::optional<AssetIndex> refer(AssetKind kind, std::string_view name, const Span& where,
                                    std::string_view effect = {});
    std::optional<AssetIndex> refer(AssetKind kind, const Json& name) { return refer(kind, name.text, name.span); }

    /// Runs `read`, and returns the names that `refer` did not find meanwhile, in order of the alphabet.
    std::vector<std::string> missing_in(const std::function<void()>& read);

    /// The id that `name` is probably a slip for, or nothing.
    std::string nearest_id(AssetKind kind, std::string_view name);

    /// Calls a host's factory on `object`, unless the earlier assets did and its result still holds.
    const FactoryOutcome& call_factory(const Json& object, const std::function<std::any(const Node&)>& factory);

    void error(const Span& where, Code code, std::string message, std::string fix = {});
    /// The error for a value that is not `wanted`, or that is an expression which failed.
    void wrong_type(const Json& value, std::string_view wanted);
    void warn(const Span& where, Code code, std::string message, std::string fix = {});
    void note(const Span& where, Code code, std::string message);
    /// Warns that only Tickwell takes what stands at `where`, and that the game needs `fix`.
    void warn_of_spelling(const Span& where, std::string_view fix);

    std::shared_ptr<AssetData> finish();

private:
    struct Merged {
        const Json* json;
        /// How many Parents it has above it.
        std::size_t ancestors;
        /// The name of the one among them that no pack has.
        const Json* missing = nullptr;
    };

    Merged merged_file(AssetKind kind, AssetIndex index, const Span& named_at, Merging merging);
    Merged merged_object(AssetKind kind, const Json& object, Merging merging);
    /// Reports a cycle if the file is one of those that are waiting for their Parent.
    bool closes_cycle(const AssetFile& file, const Span& named_at);
    const Json& assume_missing_parent(const Merged& merged);
    void report_missing(AssetKind kind, std::string_view name, const Span& where, std::string_view effect);
    /// Takes the sites from `start` on, and adds them to `earlier`.
    Assumed gather_assumed(std::size_t start, Assumed earlier);
    void summarize_external_references();
    [[nodiscard]] const FactoryOutcome* reusable_outcome(const Json& object);

    std::shared_ptr<AssetData> data_;
    std::shared_ptr<const AssetData> earlier_;
    TypeMap<void> scratch_;
    Findings findings_;
    const AssetFile* current_file_ = nullptr;
    std::optional<Diagnostic>* current_fault_ = nullptr;
    std::size_t error_count_ = 0;
    std::vector<const AssetFile*> inheriting_;
    bool lenient_ = false;
    std::vector<AssumptionSite> assumed_;
    PerKind<std::map<std::pair<AssetIndex, Merging>, Merged>> merged_{};
    PerKind<std::optional<SlipIndex>> slip_indices_{};
    PerKind<std::set<std::string>> external_{};
    std::set<std::string> not_found_;
    PerKind<std::vector<bool>> passed_over_{};
};

}  // namespace tickwell::detail
