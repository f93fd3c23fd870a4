// Base64 and gzip codecs.

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @param {string} text */
export async function gzip(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} maxBytes Decompression fails as soon as the output exceeds this.
 */
export function gunzip(bytes, maxBytes = Infinity) {
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > maxBytes) throw new RangeError(`decompressed data exceeds ${maxBytes} bytes`);
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream.pipeThrough(limit));
}
