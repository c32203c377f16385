import type { Column } from '../columns/column.js';
import type { Value } from '../query.js';

/** An argument over many rows: a column, or one value for them all. */
export type Operand = Column | { readonly kind: 'constant'; readonly value: Value };

export interface ComputeFunction {
  /** Names for the arguments. The last repeats, up to `maxArgs`. */
  readonly parameters: readonly string[];
  readonly minArgs: number;
  readonly maxArgs: number;
  readonly description: string;
  /** How the first argument is read; for `number` and `text`, the others too. */
  readonly takes: 'any' | 'text' | 'number' | 'time';
  /** `argument` when the result is one of the arguments. */
  readonly returns: 'text' | 'number' | 'boolean' | 'timestamp' | 'link' | 'argument';
  /** Whether a document may give a link as this argument. The language refuses one for any other. */
  takesLink?(position: number): boolean;
  /** Whether a time as the first argument comes out as that instant, or as a rounding of it. */
  readonly keepsTime?: boolean;
  /** The rule itself. The engine applies it once for each distinct combination of arguments. */
  evaluate(args: readonly Value[]): Value;
  /** The same rule over whole columns, for arguments that seldom repeat. Undefined leaves it to `evaluate`. */
  evaluateColumns?(operands: readonly Operand[], rowCount: number): Column | undefined;
  /** Whether these constants (undefined for a field) could fail the query, which must happen even if nothing reads the result. */
  mayFail?(constants: readonly Value[]): boolean;
}

type Arity = Pick<ComputeFunction, 'parameters' | 'minArgs' | 'maxArgs'>;

export function exactly(...parameters: string[]): Arity {
  return { parameters, minArgs: parameters.length, maxArgs: parameters.length };
}

export function upToEight(...parameters: string[]): Arity {
  return { parameters, minArgs: parameters.length, maxArgs: 8 };
}
