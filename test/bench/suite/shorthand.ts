export const reduce = (reducer, field, as) => ({ reducer, field, as });
export const descending = (field) => ({ field, direction: 'desc' });
export const fields = (...names) => names.map((field) => ({ field }));

export function bucket(field, unit) {
  return { as: unit, function: 'date-bucket', args: [{ field }, { value: unit }] };
}
