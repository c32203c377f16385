import { describe, expect, it } from 'vitest';
import { checkDashboard } from '../../../../validators/check-dashboard.js';
import { checkPreview } from '../../../../validators/check-preview.js';
import { edited, unorderedPreview } from '../../cost-preview.js';
import { notice, underlined, viewRules } from '../../rule-cases.js';

/** The warnings for a chain of queries, each of which reads the one before. */
function warningsFor(...queries) {
  const named = queries.map(
    (keys, index) => `{name: q${index}, subject: S, ${index > 0 ? `from: q${index - 1},` : ''} ${keys}}`,
  );
  const text = `language-version: "0.1.0"
dashboard: {id: demo, title: Demo, queries: [${named}],
  pages: [{id: a, kind: custom, navigation-indicator: {label: L, any: [q${queries.length - 1}]}, views: [${notice}]}]}`;
  const { errors, warnings } = checkDashboard(text);
  expect(errors).toEqual([]);
  return warnings.map((warning) => `${warning.code} ${underlined(text, warning)}`);
}

describe('a limit with no order', () => {
  const ordered = 'from: runs, order-by: [{field: started-at}]';
  const count = 'values: [{field: id, reducer: count, as: n}]';

  it('is a warning, which does not refuse the preview', () => {
    expect(checkPreview(unorderedPreview)).toMatchObject({
      ok: true,
      warnings: [{ code: 'ADVICE-UNORDERED-LIMIT', path: '$.dashboard.queries[0].limit' }],
    });
  });

  it.each([
    ['an ordered query', [`${ordered}, limit: 5`]],
    ['rows that an earlier query ordered', [ordered, 'select: [{field: run}]', 'limit: 5']],
    ['a grand total', [`from: runs, aggregate: {${count}}`, 'limit: 1']],
    [
      'rows that are already few enough',
      [`${ordered}, limit: 5`, `aggregate: {by: [engine], ${count}}, limit: 5`],
    ],
  ])('says nothing of %s', (_, queries) => {
    expect(warningsFor(...queries)).toEqual([]);
  });

  it.each([
    ['groups of ordered rows', [ordered, `aggregate: {by: [engine], ${count}}, limit: 7`]],
    ['a union with ordered rows', [`${ordered}, limit: 5`, 'union: [usage], limit: 7']],
  ])('warns of %s', (_, queries) => {
    expect(warningsFor(...queries)).toEqual(['ADVICE-UNORDERED-LIMIT 7']);
  });

  it('gives way to an error at the same place, but not to one elsewhere', () => {
    expect(checkPreview(unorderedPreview.replace('limit: 20', 'limit: 500')).warnings).toEqual([]);
    expect(checkPreview(unorderedPreview.replace('title: Costs', 'title: 1')).warnings).toHaveLength(1);
  });
});

describe('a source that no snapshot has rows for', () => {
  it('is pointed out wherever a query reads it', () => {
    expect(warningsFor('from: organizations, union: [runs, webhook-status]')).toEqual([
      'ADVICE-UNAVAILABLE-SOURCE organizations',
      'ADVICE-UNAVAILABLE-SOURCE webhook-status',
    ]);
    expect(checkPreview(edited(['from: runs', 'from: overview-status'])).warnings[0].message).toContain(
      'no snapshot has rows for',
    );
  });

  it('is pointed out where a view reads it', () => {
    const text = viewRules.documentWith(
      'mark: metric, data: {source: cost-summary}, encoding: {value: {field: value}}',
    );
    expect(checkDashboard(text).warnings.map(({ path }) => path)).toEqual([`${viewRules.at}.data.source`]);
  });
});
