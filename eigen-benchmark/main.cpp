#include <tensorbench/library.hpp>

namespace tensorbench::eigen {
// Each is in a source file of its own, so that they compile side by side.
Variant matrix_variant();
Variant tensor_variant();
}  // namespace tensorbench::eigen

int main(int argc, char** argv) {
  using namespace tensorbench::eigen;
  return tensorbench::run({"eigen", {matrix_variant(), tensor_variant()}}, argc, argv);
}
