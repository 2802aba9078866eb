// A work-group moves one TILE x TILE square through local memory, so that its reads and its writes
// both coalesce.

#define TILE_STEP (GROUP_SIZE / TILE)

KERNEL transpose(const global word* restrict a, long rows, long cols, int stream,
                 global word* restrict out) {
  // The spare column spreads each column of the tile over all memory banks.
  local word tile[TILE][TILE + 1];
  const int x = get_local_id(0) % TILE, y = get_local_id(0) / TILE;
  const long tiles_across = (cols + TILE - 1) / TILE;
  const long top = get_group_id(0) / tiles_across * TILE;
  const long left = get_group_id(0) % tiles_across * TILE;

#pragma unroll
  for (int i = 0; i < TILE; i += TILE_STEP) {
    if (top + y + i < rows && left + x < cols) {
      tile[y + i][x] = a[(top + y + i) * cols + left + x];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < TILE; i += TILE_STEP) {
    if (left + y + i < cols && top + x < rows) {
      out[(left + y + i) * rows + top + x] = tile[x][y + i] ^ CONJUGATE;
    }
  }
}
