// An adapter with its types erased: all that the compiled harness sees of it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tensorbench/description.hpp>
#include <tensorbench/shape.hpp>
#include <vector>

namespace tensorbench::detail {

/// A base for interfaces, which are used through pointers and never copied.
class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  virtual ~Interface() = default;
};

/// One input or output, held by the library. The bytes are in the adapter's layout.
class Operand : public Interface {
 public:
  virtual void write(std::span<const std::byte> bytes) = 0;
  virtual void read(std::span<std::byte> bytes) = 0;
};

struct Arguments {
  std::vector<std::unique_ptr<Operand>> inputs;
  std::unique_ptr<Operand> output;
  Shape output_shape;
  Window window;
};

class Backend;

/// One adapter method at one element type.
struct Binding {
  using MakeOperand = std::unique_ptr<Operand> (*)(Backend&, const Shape&);

  std::string_view op;
  DType dtype{};
  std::vector<MakeOperand> make_inputs;
  MakeOperand make_output = nullptr;
  void (*call)(Backend&, Arguments&) = nullptr;  ///< Does not wait for a device.
};

class Backend : public Interface {
 public:
  [[nodiscard]] virtual const std::vector<Binding>& bindings() const = 0;
  [[nodiscard]] virtual Layout layout() const = 0;
  virtual Description describe() = 0;
  virtual void synchronize() = 0;
  virtual std::optional<std::string> unsupported(std::string_view op, DType dtype) = 0;
  virtual Precision precision(std::string_view op, DType dtype) = 0;
  virtual std::optional<std::int64_t> workspace_bytes(std::string_view op) = 0;
  virtual std::optional<double> device_time_ns(std::string_view op,
                                               const std::function<void()>& enqueue) = 0;
  /// False when the adapter leaves it to the harness, which evicts the CPU's caches.
  virtual bool evict_cache() = 0;
};

}  // namespace tensorbench::detail
