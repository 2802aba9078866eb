// Writes the structs of json_fields.hpp with their fields in order. The outer levels take a line
// an item and the inner ones none, so that a result is one line for grep and diff.
#pragma once

#include <string>

#include "results/json_fields.hpp"
#include "results/names.hpp"
#include "support/units.hpp"

namespace tensorbench::driver::json {

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string quoted(const std::string& text);

class Writer {
 public:
  explicit Writer(int broken_levels) : broken_levels_(broken_levels) {}

  /// The document: an object whose members `write_members` visits.
  std::string document(const auto& write_members) {
    open('{');
    write_members();
    close('}');
    return text_ + '\n';
  }

  void operator()(const char* name, const auto& field) {
    begin_member(name);
    write(field);
  }
  void required(const char* name, const auto& field) { (*this)(name, field); }
  void required(const char* name, const std::string& field) {
    begin_member(name);
    text_ += json::quoted(field);
  }
  void any_sign(const char* name, const std::optional<double>& field) { (*this)(name, field); }

 private:
  void write(const std::string& text) { text_ += text.empty() ? "null" : json::quoted(text); }
  void write(bool flag) { text_ += flag ? "true" : "false"; }
  void write(Status status) { write(status_word(status)); }
  void write(double number) {
    const std::string digits = format_exact(number);
    text_ += digits.empty() ? "null" : digits;
  }
  template <std::integral T>
  void write(T number) {
    text_ += std::to_string(number);
  }
  template <class T>
  void write(const std::optional<T>& field) {
    if (field) {
      write(*field);
    } else {
      text_ += "null";
    }
  }
  template <class T>
  void write(const std::vector<T>& items) {
    open('[');
    for (const T& item : items) {
      begin_item();
      write(item);
    }
    close(']');
  }
  template <class T>
  void write(const std::map<std::string, T>& items) {
    open('{');
    for (const auto& [key, item] : items) {
      begin_member(key);
      write(item);
    }
    close('}');
  }
  template <class T>
    requires std::is_aggregate_v<T>
  void write(const T& object) {
    open('{');
    fields(*this, object);
    close('}');
  }

  void open(char bracket);
  void close(char bracket);
  void begin_item();
  void begin_member(const std::string& name);
  void break_line(int indent);

  std::string text_;
  int broken_levels_;
  int depth_ = 0;
  bool first_ = true;
};

}  // namespace tensorbench::driver::json
