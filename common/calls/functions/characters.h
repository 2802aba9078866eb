// Character classes of the C locale, for any unsigned char or EOF.

// In ASCII, bit 5 is all that parts a capital from its small letter. An unsigned difference checks
// both ends of a range at once.
DEVICE_FUNCTION int portable_isalpha(int c) { return ((uint)c | 0x20) - 'a' < 26 ? 1 : 0; }

DEVICE_FUNCTION int portable_isalnum(int c) {
  return portable_isalpha(c) | ((uint)c - '0' < 10 ? 1 : 0);
}
