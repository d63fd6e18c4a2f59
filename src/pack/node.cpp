#include <cmath>
#include <tickwell/node.hpp>

#include "pack/factory_call.hpp"

namespace tickwell {
namespace {

using detail::Json;

/// The value, if it has that type; null if it is absent and may be.
const Json* typed(const Node& node, const Json* value, Json::Type type, bool optional) {
    if (!value && !optional) node.reject(detail::quote(node.key()) + " is missing here");
    if (value && !value->is(type)) node.reject(wrong_type_message(*value, describe(type)));
    return value;
}

}  // namespace

Node Node::operator[](std::string_view key) const {
    if (call_ && call_->running && value_ == call_->object) call_->asked.emplace_back(key);
    if (typed(*this, value_, Json::Type::Object, true))
        if (const Json* member = value_->find(key)) return Node{member, call_};
    Node absent;
    absent.owner_ = value_ ? value_ : owner_;
    absent.absent_key_ = key;
    return absent;
}

std::vector<Node> Node::children() const {
    std::vector<Node> nodes;
    if (!value_) return nodes;
    if (!value_->is(Json::Type::Object)) typed(*this, value_, Json::Type::List, true);
    if (call_ && call_->running && value_ == call_->object) call_->listed_children = true;
    for (const Json* child : value_->children)
        if (!child->is(Json::Type::Null)) nodes.emplace_back(child, call_);
    return nodes;
}

std::string_view Node::key() const { return value_ ? value_->key : std::string_view{absent_key_}; }

double Node::number(std::optional<double> fallback) const {
    const Json* value = typed(*this, value_, Json::Type::Number, fallback.has_value());
    if (value && !std::isfinite(value->number)) reject("this number is too large");
    return value ? value->number : fallback.value_or(0);
}

bool Node::boolean(std::optional<bool> fallback) const {
    const Json* value = typed(*this, value_, Json::Type::Boolean, fallback.has_value());
    return value ? value->boolean : fallback.value_or(false);
}

std::string Node::text(std::optional<std::string_view> fallback) const {
    const Json* value = typed(*this, value_, Json::Type::Text, fallback.has_value());
    return std::string{value ? value->text : fallback.value_or("")};
}

Duration Node::seconds(std::optional<Duration> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double amount = number();
    if (amount < 0) reject(detail::quote(key()) + " must be 0 or more seconds");
    return from_seconds(amount);
}

StatId Node::stat() const {
    const std::string id = text();
    if (!call_ || !call_->running) throw UsageError("Node::stat works only in a factory: use Assets::find_stat");
    const auto index = call_->stat_indices->find(id);
    if (!index || !call_->stat_files->find(id))
        reject("no pack has the stat " + detail::quote(id) +
               detail::did_you_mean(nearest_name(id, call_->stat_files->all())));
    return call_->named_stats.emplace_back(id, StatId{*index}).second;
}

Location Node::where() const {
    const Json* place = value_ ? value_ : owner_;
    return place ? place->span.location() : Location{};
}

void Node::reject(const std::string& message) const {
    const Json* place = value_ ? value_ : owner_;
    throw detail::NodeError{place ? place->span : detail::Span{}, message};
}

}  // namespace tickwell
