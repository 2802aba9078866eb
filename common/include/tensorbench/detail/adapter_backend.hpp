// Turns an adapter into a Backend: binds the methods that it has, and defaults the optional ones.
#pragma once

#include <tensorbench/detail/forms.hpp>
#include <tensorbench/operation_list.hpp>

namespace tensorbench::detail {

// A method's name cannot be a template argument, so each operation gets a type that calls it.
#define TENSORBENCH_METHOD(op, ...)                                                            \
  struct Method_##op {                                                                         \
    template <class T, class A, class... Args>                                                 \
    static auto call(A& adapter, Args&... args) -> decltype(adapter.template op<T>(args...)) { \
      return adapter.template op<T>(args...);                                                  \
    }                                                                                          \
  };
TENSORBENCH_OPERATIONS(TENSORBENCH_METHOD)
#undef TENSORBENCH_METHOD

template <class A>
class AdapterBackend final : public Holder<A> {
 public:
  explicit AdapterBackend(const Settings& settings) : Holder<A>(settings) {
#define TENSORBENCH_BIND(op, Types, ...) bind<Method_##op, __VA_ARGS__>(#op, Types());
    TENSORBENCH_OPERATIONS(TENSORBENCH_BIND)
#undef TENSORBENCH_BIND
  }

  [[nodiscard]] const std::vector<Binding>& bindings() const override { return bindings_; }
  [[nodiscard]] Layout layout() const override { return A::layout; }
  Description describe() override { return this->adapter.describe(); }
  void synchronize() override { this->adapter.synchronize(); }

  std::optional<std::string> unsupported([[maybe_unused]] std::string_view op,
                                         [[maybe_unused]] DType dtype) override {
    if constexpr (requires { this->adapter.unsupported(op, dtype); }) {
      return this->adapter.unsupported(op, dtype);
    } else {
      return std::nullopt;
    }
  }

  Precision precision([[maybe_unused]] std::string_view op, DType dtype) override {
    if constexpr (requires { this->adapter.precision(op, dtype); }) {
      return this->adapter.precision(op, dtype);
    } else {
      return {dtype, std::nullopt};
    }
  }

  std::optional<std::int64_t> workspace_bytes([[maybe_unused]] std::string_view op) override {
    if constexpr (requires { this->adapter.workspace_bytes(op); }) {
      return this->adapter.workspace_bytes(op);
    } else {
      return std::nullopt;
    }
  }

  std::optional<double> device_time_ns(
      [[maybe_unused]] std::string_view op,
      [[maybe_unused]] const std::function<void()>& enqueue) override {
    if constexpr (requires { this->adapter.device_time_ns(op, enqueue); }) {
      return this->adapter.device_time_ns(op, enqueue);
    } else {
      return std::nullopt;
    }
  }

  bool evict_cache() override {
    if constexpr (requires { this->adapter.evict_cache(); }) {
      return this->adapter.evict_cache();
    } else {
      return false;
    }
  }

 private:
  template <class Method, class Form, class... Ts>
  void bind(std::string_view op, TypeList<Ts...> /*types*/) {
    (Form::template bind<A, Ts, Method>(add_binding(op, dtype_of<Ts>)), ...);
  }

  /// A binding that no form fills in keeps a null `call`, which means unsupported.
  [[gnu::noinline]] Binding& add_binding(std::string_view op, DType dtype) {
    Binding& binding = bindings_.emplace_back();
    binding.op = op;
    binding.dtype = dtype;
    return binding;
  }

  std::vector<Binding> bindings_;
};

}  // namespace tensorbench::detail
