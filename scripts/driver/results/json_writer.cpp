#include "results/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace tensorbench::driver::json {

std::string quoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void Writer::open(char bracket) {
  text_ += bracket;
  ++depth_;
  first_ = true;
}

void Writer::close(char bracket) {
  if (!first_) {
    break_line(depth_ - 1);
  }
  text_ += bracket;
  --depth_;
  first_ = false;
}

void Writer::begin_item() {
  text_ += first_ ? "" : ",";
  first_ = false;
  break_line(depth_);
}

void Writer::begin_member(const std::string& name) {
  begin_item();
  text_.append(json::quoted(name)).append(depth_ <= broken_levels_ ? ": " : ":");
}

void Writer::break_line(int indent) {
  if (depth_ <= broken_levels_) {
    text_.append("\n").append(2 * static_cast<std::size_t>(indent), ' ');
  }
}

}  // namespace tensorbench::driver::json
