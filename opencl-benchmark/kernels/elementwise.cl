// Element-wise operations on `count` wide vectors.

#define OUTPUT long count, int stream, global stored *restrict out
#define INPUT const global stored* restrict
#define AT(tensor) load_wide(tensor, i)
#define ASSIGN(expression)             \
  FOR_EACH(i, count) {                 \
    const wide value = expression;     \
    store_wide(value, out, i, stream); \
  }

KERNEL add(OUTPUT, INPUT a, INPUT b) { ASSIGN(AT(a) + AT(b)); }

KERNEL multiply(OUTPUT, INPUT a, INPUT b) { ASSIGN(AT(a) * AT(b)); }

KERNEL fused(OUTPUT, INPUT a, INPUT b, INPUT c, INPUT d) { ASSIGN(AT(a) * AT(b) + AT(c) * AT(d)); }

KERNEL sine(OUTPUT, INPUT a) { ASSIGN(sin(AT(a))); }

KERNEL arctangent(OUTPUT, INPUT y, INPUT x) { ASSIGN(atan2(AT(y), AT(x))); }
