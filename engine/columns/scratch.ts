/**
 * Zeroed arrays that are good only until the request ends, and so must never be cached or kept by a table.
 * Their memory is used again, because touching fresh pages costs more than most passes over them.
 */
import { atEndOfRequest, charge, checkpoint } from './execution.js';

const SMALLEST_REUSED_BYTES = 64 * 1024;
const SPARE_BYTES = 64 * 2 ** 20;

/** Smallest first. */
let spares: ArrayBuffer[] = [];

function borrow(bytes: number): ArrayBuffer {
  checkpoint();
  charge(bytes);
  if (bytes < SMALLEST_REUSED_BYTES) return new ArrayBuffer(bytes);
  const place = spares.findIndex((spare) => spare.byteLength >= bytes);
  const buffer = place < 0 ? new ArrayBuffer(bytes) : spares.splice(place, 1)[0]!;
  if (place >= 0) new Uint8Array(buffer, 0, bytes).fill(0);
  atEndOfRequest(() => giveBack(buffer));
  return buffer;
}

/** Over the limit, the smallest go: a large buffer can stand in for a small one. */
function giveBack(buffer: ArrayBuffer): void {
  let room = SPARE_BYTES;
  spares = [...spares, buffer]
    .sort((a, b) => b.byteLength - a.byteLength)
    .filter((spare) => spare.byteLength <= room && (room -= spare.byteLength) >= 0)
    .reverse();
}

export function scratchIntegers(length: number): Int32Array {
  return new Int32Array(borrow(length * 4), 0, length);
}

export function scratchNumbers(length: number): Float64Array {
  return new Float64Array(borrow(length * 8), 0, length);
}

export function scratchFlags(length: number): Uint8Array {
  return new Uint8Array(borrow(length), 0, length);
}
