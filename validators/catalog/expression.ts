/** How a field gets its value, written as a nested expression. `projection.ts` flattens it into `compute`. */

type Constant = string | number | boolean | null;

/** A string is a key of the input row; `run.owner` reads the key `owner` through the join called `run`. */
export type Expression =
  string | { readonly value: Constant } | { readonly function: string; readonly args: readonly Expression[] };

export function constant(value: Constant): Expression {
  return { value };
}

/** Any compute function of the language. */
export function call(name: string, ...args: Expression[]): Expression {
  return { function: name, args };
}

/** The first that is neither missing, null nor empty text. */
export function firstOf(...choices: Expression[]): Expression {
  return call('coalesce', ...choices);
}

export function joined(...parts: Expression[]): Expression {
  return call('concat', ...parts);
}

/** As everywhere in the language, a missing or null subject equals `unknown`. */
export function isOneOf(subject: Expression, ...candidates: Constant[]): Expression {
  return call('equals-any', subject, ...candidates.map(constant));
}

export function isBlank(subject: Expression): Expression {
  return isOneOf(joined(subject), '');
}

export function when(test: Expression, then: Expression, otherwise: Expression = constant(null)): Expression {
  return call('if', test, then, otherwise);
}

/** The result of the first case whose test holds. */
export function cases(
  list: readonly (readonly [Expression, Expression])[],
  otherwise: Expression,
): Expression {
  return list.reduceRight((rest, [test, result]) => when(test, result, rest), otherwise);
}

/** Looks the subject up in a table of texts. */
export function translated(
  subject: Expression,
  table: Record<string, string>,
  otherwise: Expression,
): Expression {
  return cases(
    Object.entries(table).map(([from, to]) => [isOneOf(subject, from), constant(to)]),
    otherwise,
  );
}

export function not(test: Expression): Expression {
  return when(test, constant(false), constant(true));
}

export function allOf(...tests: Expression[]): Expression {
  return tests.reduceRight((rest, test) => when(test, rest, constant(false)));
}

export function anyOf(...tests: Expression[]): Expression {
  return call('equals-any', constant(true), ...tests);
}

/** The same expression, with every key read through a join. */
export function throughJoin(join: string, expression: Expression): Expression {
  if (typeof expression === 'string') return `${join}.${expression}`;
  if ('value' in expression) return expression;
  return call(expression.function, ...expression.args.map((argument) => throughJoin(join, argument)));
}
