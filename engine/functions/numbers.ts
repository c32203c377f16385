import { codedColumn, type Column, numberColumn } from '../columns/column.js';
import { DictionaryBuilder, NULL } from '../columns/dictionary.js';
import { newIntegers, newNumbers } from '../columns/execution.js';
import { finiteOrNaN, strictNumber } from '../values/index.js';
import { type ComputeFunction, exactly, type Operand, upToEight } from './compute-function.js';
import { readOperand } from './operands.js';

type Operator = '+' | '-' | '*' | '/';

/** A switch rather than a function for each, so that the loop over a column has one call to inline. */
function operate(operator: Operator, a: number, b: number): number {
  switch (operator) {
    case '+':
      return finiteOrNaN(a + b);
    case '-':
      return finiteOrNaN(a - b);
    case '*':
      return finiteOrNaN(a * b);
    case '/':
      return finiteOrNaN(a / b);
  }
}

function operateOnColumns(operator: Operator, operands: readonly Operand[], rowCount: number): Column {
  const result = newNumbers(rowCount);
  let left = readOperand(operands[0]!);
  for (const operand of operands.slice(1)) {
    const right = readOperand(operand);
    for (let row = 0; row < rowCount; row++) {
      result[row] = operate(operator, left.numbers[row & left.mask]!, right.numbers[row & right.mask]!);
    }
    left = { numbers: result, mask: -1 };
  }
  return numberColumn(result);
}

function compareColumns(operands: readonly Operand[], rowCount: number): Column {
  const left = readOperand(operands[0]!);
  const right = readOperand(operands[1]!);
  const booleans = new DictionaryBuilder();
  const [no, yes] = [booleans.codeOf(false), booleans.codeOf(true)];
  const codes = newIntegers(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const a = left.numbers[row & left.mask]!;
    const b = right.numbers[row & right.mask]!;
    codes[row] = a > b ? yes : a <= b ? no : NULL;
  }
  return codedColumn(booleans.finish(), codes);
}

const numeric = { takes: 'number', returns: 'number' } as const;

function arithmetic(
  operator: Operator,
): Omit<ComputeFunction, 'description' | keyof ReturnType<typeof exactly>> {
  return {
    ...numeric,
    evaluate: (args) => args.map(strictNumber).reduce((a, b) => operate(operator, a, b)),
    evaluateColumns: (operands, rowCount) => operateOnColumns(operator, operands, rowCount),
  };
}

function formatter(description: string, options: Intl.NumberFormatOptions): ComputeFunction {
  let format: Intl.NumberFormat | undefined;
  return {
    ...exactly('number'),
    description,
    takes: 'number',
    returns: 'text',
    evaluate([value]) {
      const number = strictNumber(value);
      return Number.isNaN(number) ? null : (format ??= new Intl.NumberFormat('en', options)).format(number);
    },
  };
}

/** A result that is NaN or infinite is stored as null. */
export const numberFunctions: Record<string, ComputeFunction> = {
  number: {
    ...exactly('value'),
    ...numeric,
    takes: 'any',
    description: 'Numeric text as a number; null for anything that is no number.',
    evaluate: ([value]) => strictNumber(value),
    evaluateColumns: ([operand]) => numberColumn(readOperand(operand!).numbers),
  },
  sum: {
    ...upToEight('number', 'number'),
    ...arithmetic('+'),
    description: 'The numbers added; null if any is unknown.',
  },
  product: {
    ...upToEight('number', 'number'),
    ...arithmetic('*'),
    description: 'The numbers multiplied; null if any is unknown.',
  },
  difference: {
    ...exactly('number', 'less'),
    ...arithmetic('-'),
    description: 'The first number minus the second; null if either is unknown.',
  },
  quotient: {
    ...exactly('dividend', 'divisor'),
    ...arithmetic('/'),
    description: 'The first number divided by the second; null if either is unknown or the divisor is 0.',
  },
  sqrt: {
    ...exactly('number'),
    ...numeric,
    description: 'The square root; null for a negative number.',
    evaluate: ([value]) => Math.sqrt(strictNumber(value)),
  },
  'greater-than': {
    ...exactly('number', 'bound'),
    description: 'Whether the first number is above the second; null if either is unknown.',
    takes: 'number',
    returns: 'boolean',
    evaluate([number, bound]) {
      const difference = strictNumber(number) - strictNumber(bound);
      return Number.isNaN(difference) ? null : difference > 0;
    },
    evaluateColumns: compareColumns,
  },
  'positive-integer': {
    ...exactly('number', 'fallback'),
    ...numeric,
    description: 'The first number if it is whole and above 0, otherwise the second.',
    evaluate([value, fallback]) {
      const number = strictNumber(value);
      return Number.isInteger(number) && number > 0 ? number : strictNumber(fallback);
    },
  },
  'format-count': formatter('The number as text, with commas and up to three decimals.', {}),
  'format-percent': formatter('A fraction as text such as "12.5%". Text sorts and charts badly.', {
    style: 'percent',
    maximumFractionDigits: 1,
  }),
  'array-length': {
    ...exactly('list'),
    description: 'How many items a list has; null for anything else.',
    takes: 'any',
    returns: 'number',
    evaluate: ([value]) => (Array.isArray(value) ? value.length : null),
  },
};
