import type { WrittenQuery } from '../../schema/written.js';
import type { Part } from '../part.js';
import type { AdviceRule } from './advice-rule.js';

/** What is known of a query's rows before its own limit cuts them. */
interface Rows {
  readonly isOrdered: boolean;
  readonly most: number;
}

const anyRows: Rows = { isOrdered: false, most: Infinity };

/** A limit keeps the first rows, which without an order are whichever happen to be stored first. */
export const unorderedLimit: AdviceRule = {
  code: 'ADVICE-UNORDERED-LIMIT',
  find({ queries }) {
    const outputs = new Map<string | undefined, Rows>();
    return queries.flatMap((query) => {
      const { isOrdered, most } = rowsOf(query, outputs.get(query.at('from').name) ?? anyRows);
      const limit = query.at('limit').value ?? Infinity;
      outputs.set(query.at('name').text, { isOrdered, most: Math.min(most, limit) });
      if (isOrdered || most <= limit) return [];
      const message = `If there are more than ${limit} rows, this limit keeps arbitrary ones. Add "order-by" to say which matter most.`;
      return [{ place: query.at('limit'), message }];
    });
  },
};

function rowsOf(query: Part<WrittenQuery>, input: Rows): Rows {
  const isReshaped = query.at('union').isWritten || query.at('temporal-series').isWritten;
  const mayGrow =
    isReshaped ||
    query
      .at('joins')
      .each('type')
      .some(({ text }) => text === 'inner-many');
  const aggregate = query.at('aggregate');
  const isOneRow = !aggregate.isAbsent && aggregate.at('by').items.length === 0;
  return {
    isOrdered: !query.at('order-by').isAbsent || (input.isOrdered && !isReshaped && aggregate.isAbsent),
    most: isOneRow ? 1 : mayGrow ? Infinity : input.most,
  };
}
