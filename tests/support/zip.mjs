// Writes ZIP archives for tests.
import zlib from "node:zlib";

/** Little-endian fields, each given as [bytes, value]. */
function pack(...fields) {
  const parts = fields.map(([size, value]) => {
    const part = Buffer.alloc(8);
    part.writeBigUInt64LE(BigInt(value));
    return part.subarray(0, size);
  });
  return Buffer.concat(parts);
}

/** `files` maps paths to contents. With `claimedSize`, each file says that it unpacks to that. */
export function zip(files, { claimedSize, encrypted } = {}) {
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const name = Buffer.from(path);
    // A gzip stream is a header, the deflated bytes, their CRC-32 and their number.
    const gzip = zlib.gzipSync(content);
    const data = gzip.subarray(10, -8);
    const extra = claimedSize ? pack([2, 1], [2, 8], [8, claimedSize]) : Buffer.alloc(0);
    const common = Buffer.concat([
      pack([2, 45], [2, encrypted ? 0x801 : 0x800], [2, 8], [4, 0x210000]),
      gzip.subarray(-8, -4),
      pack([4, data.length], [4, claimedSize ? 0xffffffff : Buffer.byteLength(content)]),
      pack([2, name.length], [2, extra.length]),
    ]);
    const body = Buffer.concat([pack([4, 0x04034b50]), common, name, extra, data]);
    directory.push(pack([4, 0x02014b50], [2, 45]), common, pack([6, 0], [4, 0], [4, offset]));
    directory.push(name, extra);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const count = [2, bodies.length];
  const end = pack([4, 0x06054b50], [4, 0], count, count, [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listing, end]);
}
