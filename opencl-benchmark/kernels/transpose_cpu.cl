// The matrix goes through a buffer in the L2 cache, TILE x TILE words at a time. Memory then sees
// only long runs, and rows a power of two apart do not evict each other.

// Words in 16 bytes, within which every SIMD unit shuffles cheaply, and in a cache line.
#define QUAD (16 / WORD_BYTES)
#define LINE (64 / WORD_BYTES)

// A block is BLOCK_ROWS x QUAD words. Transposed, each of its rows is a `pair` of quads.
#define BLOCK_ROWS (2 * QUAD)

// The buffer's row length. The extra line lets tiles overlap, for `write_row` to shift within.
#define PITCH (TILE + LINE)

#if WORD_BYTES == 2
typedef ushort8 quad;
typedef ushort16 pair;
#define ZIP_LOW 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27
#define ZIP_HIGH 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14, 30, 15, 31
#elif WORD_BYTES == 4
typedef uint4 quad;
typedef uint8 pair;
#define ZIP_LOW 0, 8, 1, 9, 4, 12, 5, 13
#define ZIP_HIGH 2, 10, 3, 11, 6, 14, 7, 15
#else
typedef ulong2 quad;
typedef ulong4 pair;
#define ZIP_LOW 0, 4, 2, 6
#define ZIP_HIGH 1, 5, 3, 7
#endif
typedef quad unaligned_quad __attribute__((aligned(WORD_BYTES)));
typedef ulong8 unaligned_line __attribute__((aligned(WORD_BYTES)));

INLINE void load_transposed(const global word* from, long cols, pair block[QUAD]) {
  UNROLLED(i, QUAD) {
    block[i] = (pair)(*(const global unaligned_quad*)(from + i * cols) ^ CONJUGATE,
                      *(const global unaligned_quad*)(from + (i + QUAD) * cols) ^ CONJUGATE);
  }
  // Interleaving the first half of the rows with the second, log2(QUAD) times, transposes them.
  UNROLLED(pass, QUAD == 8 ? 3 : QUAD / 2) {
    pair zipped[QUAD];
    UNROLLED(i, QUAD) {
      const pair a = block[i / 2], b = block[i / 2 + QUAD / 2];
      zipped[i] = i % 2 == 0 ? __builtin_shufflevector(a, b, ZIP_LOW)
                             : __builtin_shufflevector(a, b, ZIP_HIGH);
    }
    UNROLLED(i, QUAD) { block[i] = zipped[i]; }
  }
}

// Transposes `height` rows, at most BLOCK_ROWS, of `width` words.
INLINE void move_to_buffer(const global word* from, long cols, long height, long width, word* to) {
  long c = 0;
  for (; height == BLOCK_ROWS && c + QUAD <= width; c += QUAD) {
    pair block[QUAD];
    load_transposed(from + c, cols, block);
    UNROLLED(i, QUAD) { *(pair*)(to + (c + i) * PITCH) = block[i]; }
  }
  for (; c < width; ++c) {
#pragma nounroll
    for (long r = 0; r < height; ++r) {
      to[c * PITCH + r] = from[r * cols + c] ^ CONJUGATE;
    }
  }
}

typedef struct {
  long top, left, height, width;
} Tile;

// A streaming store is fast only if it fills an aligned line, and an output row may start anywhere
// in one. So each row shifts its part of the tile along to its own first line boundary.
INLINE void write_row(const word* row, Tile tile, long c, long rows, int stream, global word* out) {
  global word* to = out + (tile.left + c) * rows + tile.top;
  const long shift = stream ? -((tile.left + c) * rows) & (LINE - 1) : 0;
  const long end = min(shift + TILE, tile.height);
  long r = tile.top == 0 ? 0 : shift;
#pragma nounroll
  for (; r < min(shift, end); ++r) {
    to[r] = row[r];
  }
  for (; r + LINE <= end; r += LINE) {
    const ulong8 line = *(const unaligned_line*)(row + r);
    if (stream) {
      __builtin_nontemporal_store(line, (global ulong8*)(to + r));
    } else {
      *(volatile global unaligned_line*)(to + r) = line;
    }
  }
#pragma nounroll
  for (; r < end; ++r) {
    to[r] = row[r];
  }
}

// Moves the tile's rows from `r` on, one block high, and asks for the rows that come next.
INLINE void read_rows(const global word* a, long cols, Tile tile, long r, word* buffer) {
  const global word* from = a + (tile.top + r) * cols + tile.left;
  const global word* next =
      r + BLOCK_ROWS < tile.height ? from + BLOCK_ROWS * cols : from - r * cols + TILE;
  const long height = min((long)BLOCK_ROWS, tile.height - r);
  long c = 0;
  for (; height == BLOCK_ROWS && c + LINE <= tile.width; c += LINE) {
    UNROLLED(i, BLOCK_ROWS) { __builtin_prefetch(next + i * cols + c + LINE - 1); }
    move_to_buffer(from + c, cols, BLOCK_ROWS, LINE, buffer + c * PITCH + r);
  }
  move_to_buffer(from + c, cols, height, tile.width - c, buffer + c * PITCH + r);
}

// One tile is written while the next is read, so that memory is busy in both directions.
KERNEL transpose(const global word* restrict a, long rows, long cols, int stream,
                 global word* restrict out) {
  word buffers[2][TILE * PITCH] __attribute__((aligned(64)));
  const long across = (cols + TILE - 1) / TILE;
  const long tiles = (rows + TILE - 1) / TILE * across;
  const long height = stream && rows % LINE != 0 ? PITCH : TILE;
  const long end = END(tiles);

  Tile writing = {0, 0, 0, 0};
  for (long i = FIRST(tiles); i <= end; ++i) {
    Tile reading = {i / across * TILE, i % across * TILE, 0, 0};
    if (i < end) {
      reading.height = min(height, rows - reading.top);
      reading.width = min((long)TILE, cols - reading.left);
    }
    for (long r = 0, c = 0; r < reading.height || c < writing.width; r += BLOCK_ROWS) {
      if (r < reading.height) {
        read_rows(a, cols, reading, r, buffers[i & 1]);
      }
      for (; c < min(r + BLOCK_ROWS, writing.width); ++c) {
        write_row(buffers[~i & 1] + c * PITCH, writing, c, rows, stream, out);
      }
    }
    writing = reading;
  }
}
