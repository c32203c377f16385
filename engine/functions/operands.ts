import { newNumbers } from '../columns/execution.js';
import { readColumn, type Reading, readings } from '../columns/readings.js';
import type { Operand } from './compute-function.js';

/** Row `row` reads as `numbers[row & mask]`, which lets one loop serve columns and constants alike. */
export interface NumberOperand {
  readonly numbers: Float64Array;
  readonly mask: number;
}

export function readOperand(operand: Operand, reading: Reading = readings.strictNumber): NumberOperand {
  return operand.kind === 'constant'
    ? { numbers: newNumbers(1).fill(reading.read(operand.value)), mask: 0 }
    : { numbers: readColumn(operand, reading), mask: -1 };
}

/** Whether nothing is lost by seeing the operand as numbers and nulls. */
export function holdsOnlyNumbers(operand: Operand): boolean {
  if (operand.kind !== 'constant') return operand.kind === 'numbers';
  return operand.value === null || typeof operand.value === 'number';
}
