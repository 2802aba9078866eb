#include "results/json_reader.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace tensorbench::driver::json {
namespace {

constexpr int max_depth = 64;

void check_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > max_depth) {
      throw UsageError("nested deeper than the limit of " + std::to_string(max_depth) + " levels");
    }
  }
}

}  // namespace

Value parse_object(std::string_view text) {
  if (trimmed(text).empty()) {
    throw UsageError("it is empty");
  }
  check_depth(text);
  Value value;
  try {
    value = Value::parse(text.data(), text.data() + text.size());
  } catch (const Value::exception& error) {
    // The message starts with the library's own error code, and may end with a very long token.
    const std::string message = error.what();
    throw UsageError("not valid JSON:" + message.substr(message.find(']') + 1, 200));
  }
  if (!value.is_object()) {
    throw UsageError("not a JSON object");
  }
  return value;
}

Value parse_stored(std::string_view text) {
  Value document = parse_object(text);
  const Reader reader(document);
  int format = 0;
  reader("format", format);
  if (format == 0) {
    throw UsageError("not tensorbench results: it has no format number");
  }
  if (format > results_format) {
    throw UsageError(fmt::format("format {} is newer than format {}, which this tensorbench reads",
                                 format, results_format));
  }
  return document;
}

void Reader::any_sign(const char* name, std::optional<double>& field) const {
  if (const Value* member = find(name)) {
    field = Reader(*member, this, name).finite_number();
  }
}

void Reader::read(std::string& text) const {
  if (!value_.is_null()) {
    expect(value_.is_string(), "must be a string");
    text = value_.get_ref<const std::string&>();
  }
}

void Reader::read(bool& flag) const {
  expect(value_.is_boolean(), "must be true or false");
  flag = value_.get<bool>();
}

void Reader::read(Status& status) const {
  std::string word;
  read(word);
  const auto known = status_of_word(word);
  expect(known.has_value(), "must be ok, wrong, failed, unsupported or skipped");
  status = *known;
}

void Reader::read(double& number) const {
  number = finite_number();
  expect(number >= 0, "is negative");
}

const Value* Reader::find(const char* name) const {
  const auto member = value_.find(name);
  return member == value_.end() || member->is_null() ? nullptr : &*member;
}

double Reader::finite_number() const {
  expect(value_.is_number() && std::isfinite(value_.get<double>()), "must be a finite number");
  return value_.get<double>();
}

std::uint64_t Reader::whole_number(std::uint64_t most) const {
  double real = 0;
  read(real);
  expect(real == std::floor(real), "must be a whole number");
  expect(value_.is_number_unsigned() || real < 0x1p64, "is too large");
  const auto number = value_.get<std::uint64_t>();
  expect(number <= most, "is too large");
  return number;
}

std::string Reader::path() const {
  if (parent_ == nullptr) {
    return {};
  }
  const std::string above = parent_->path();
  if (parent_->value_.is_array()) {
    return above + '[' + std::to_string(index_) + ']';
  }
  return above + (above.empty() ? "" : ".") + std::string(key_);
}

void Reader::expect(bool holds, const char* demand) const {
  if (!holds) {
    refuse(demand);
  }
}

void Reader::refuse(const std::string& cause) const { throw UsageError(path() + ' ' + cause); }

}  // namespace tensorbench::driver::json
