// The forms of adapter method that operation_list.hpp names. Each has `bind<A, T, Method>`, which
// fills in a binding if adapter A has that method for element type T.
#pragma once

#include <tensorbench/detail/operands.hpp>
#include <type_traits>
#include <utility>

namespace tensorbench::detail {

/// Calls an operation's method with the input tensors of the given ranks, then `rest`.
template <std::size_t... Ranks>
struct Inputs {
  template <class A, class T, class Method, class... Rest>
  static constexpr bool accepted =
      requires(A& adapter, const TensorOf<A, T, Ranks>&... inputs, Rest... rest) {
        Method::template call<T>(adapter, inputs..., rest...);
      };

  template <class A, class T, class Method, class... Rest>
  static decltype(auto) call(Backend& backend, Arguments& arguments, Rest&... rest) {
    return call_indexed<A, T, Method>(std::make_index_sequence<sizeof...(Ranks)>{},
                                      adapter_of<A>(backend), arguments, rest...);
  }

  template <class A, class T>
  static std::vector<Binding::MakeOperand> makers() {
    return {&make_operand<LibraryOperand<A, T, Ranks>>...};
  }

 private:
  template <class A, class T, class Method, std::size_t... Index, class... Rest>
  static decltype(auto) call_indexed(std::index_sequence<Index...> /*indices*/, A& adapter,
                                     [[maybe_unused]] Arguments& arguments, Rest&... rest) {
    return Method::template call<T>(
        adapter,
        std::as_const(static_cast<LibraryOperand<A, T, Ranks>&>(*arguments.inputs[Index]).get())...,
        rest...);
  }
};

template <class A, class T, std::size_t Rank>
concept HasTensor = requires { typename TensorOf<A, T, Rank>; };

template <class A, class T, std::size_t... Ranks>
concept HasTensors = (HasTensor<A, T, Ranks> && ...);

/// Binds a method whose last parameters are `Extra...` and a library tensor for the output.
template <std::size_t Out, std::size_t... In>
struct Fills {
  template <class A, class T, class Method, class... Extra>
  static void bind(Binding& binding) {
    if constexpr (HasTensors<A, T, Out, In...>) {
      if constexpr (Inputs<In...>::template accepted<A, T, Method, Extra...,
                                                     TensorOf<A, T, Out>&>) {
        using Output = LibraryOperand<A, T, Out>;
        binding.make_inputs = Inputs<In...>::template makers<A, T>();
        binding.make_output = &make_operand<Output>;
        binding.call = [](Backend& backend, Arguments& arguments) {
          Inputs<In...>::template call<A, T, Method>(backend, arguments,
                                                     static_cast<Extra>(arguments.window)...,
                                                     static_cast<Output&>(*arguments.output).get());
        };
      }
    }
  }
};

template <std::size_t Out, std::size_t... In>
struct Slides {
  template <class A, class T, class Method>
  static void bind(Binding& binding) {
    Fills<Out, In...>::template bind<A, T, Method, const Window&>(binding);
  }
};

template <std::size_t... In>
struct Reduces {
  template <class A, class T, class Method>
  static void bind(Binding& binding) {
    Fills<1, In...>::template bind<A, T, Method>(binding);
    if constexpr (HasTensors<A, T, In...>) {
      if constexpr (Inputs<In...>::template accepted<A, T, Method>) {
        binding.make_inputs = Inputs<In...>::template makers<A, T>();
        binding.make_output = &make_operand<HostOperand<T>>;
        binding.call = [](Backend& backend, Arguments& arguments) {
          // Every library's 16-bit types convert to float.
          using Wide = std::conditional_t<Half<T>, float, T>;
          const auto value = Inputs<In...>::template call<A, T, Method>(backend, arguments);
          static_cast<HostOperand<T>&>(*arguments.output).get()[0] = T(static_cast<Wide>(value));
        };
      }
    }
  }
};

template <std::size_t Out, std::size_t... In>
struct Returns {
  template <class A, class T, class Method, class... Extra>
  static void bind(Binding& binding) {
    if constexpr (HasTensors<A, T, Out, In...>) {
      if constexpr (Inputs<In...>::template accepted<A, T, Method, const Extra&...>) {
        using Output = LibraryOperand<A, T, Out>;
        binding.make_inputs = Inputs<In...>::template makers<A, T>();
        binding.make_output = &make_operand<Output>;
        binding.call = [](Backend& backend, Arguments& arguments) {
          [[maybe_unused]] const auto extents = to_extents<Out>(arguments.output_shape);
          static_cast<Output&>(*arguments.output).replace([&] {
            return Inputs<In...>::template call<A, T, Method>(
                backend, arguments, static_cast<const Extra&>(extents)...);
          });
        };
      }
    }
  }
};

template <std::size_t Out>
struct Creates {
  template <class A, class T, class Method>
  static void bind(Binding& binding) {
    Returns<Out>::template bind<A, T, Method, Extents<Out>>(binding);
  }
};

template <class A>
concept TimesTransfers = requires { requires A::times_transfers; };

template <std::size_t Rank, bool ToDevice>
struct Transfers {
  template <class A, class T, class /*Method*/>
  static void bind(Binding& binding) {
    if constexpr (TimesTransfers<A> && HasTensor<A, T, Rank>) {
      using Far = LibraryOperand<A, T, Rank>;
      using From = std::conditional_t<ToDevice, HostOperand<T>, Far>;
      using To = std::conditional_t<ToDevice, Far, HostOperand<T>>;
      binding.make_inputs = {&make_operand<From>};
      binding.make_output = &make_operand<To>;
      binding.call = [](Backend& backend, Arguments& arguments) {
        auto& from = static_cast<From&>(*arguments.inputs[0]);
        auto& to = static_cast<To&>(*arguments.output);
        if constexpr (ToDevice) {
          adapter_of<A>(backend).template upload<T, Rank>(std::span<const T>(from.get()), to.get());
        } else {
          adapter_of<A>(backend).template download<T, Rank>(from.get(), to.get());
        }
      };
    }
  }
};

template <std::size_t Rank>
using Uploads = Transfers<Rank, true>;
template <std::size_t Rank>
using Downloads = Transfers<Rank, false>;

}  // namespace tensorbench::detail
