import { describe, expect, it } from 'vitest';
import { checkDashboard } from '../../validators/check-dashboard.js';
import { checkPreview, readPreview } from '../../validators/check-preview.js';
import { costPreview, edited } from './cost-preview.js';
import { underlined } from './rule-cases.js';

const marksIn = (text) => checkPreview(text).errors.map((error) => [error.code, underlined(text, error)]);
const messagesIn = (text) => checkPreview(text).errors.map(({ message }) => message);

describe('results', () => {
  it('gives the document only to readPreview, and only when it is accepted', () => {
    expect(checkPreview(costPreview)).toStrictEqual({ ok: true, errors: [], warnings: [] });
    expect(readPreview(costPreview).document.dashboard.queries[0].limit).toBe(20);
    expect(readPreview(edited(['id: costs', 'id: Costs']))).not.toHaveProperty('document');
  });

  it('gives a problem a code, a message, a path and a range, and nothing else', () => {
    expect(checkPreview(edited(['kind: custom', 'kind: costum'])).errors).toStrictEqual([
      {
        code: 'DLS-E005',
        message: '"costum" is not a value for "kind". Did you mean "custom"? Allowed here: custom, built-in.',
        path: '$.dashboard.pages[0].kind',
        range: {
          start: { line: 22, column: 13, offset: costPreview.indexOf('custom') },
          end: { line: 22, column: 19, offset: costPreview.indexOf('custom') + 6 },
        },
      },
    ]);
  });

  it('gives a layered chart without an encoding an empty one', () => {
    const layers = 'layer: [{chart: rule, encoding: {y: {field: aic}}}]';
    const text = `${costPreview.slice(0, costPreview.lastIndexOf('  limit: 20'))}${layers}`;
    expect(readPreview(text).document.dashboard.pages[0].views[0].encoding).toEqual({});
  });

  it('reads a byte order mark and CRLF like clean text, with offsets into the text as given', () => {
    const clean = edited(['language-version', 'language-versoin'], ['reducer: sum', 'reducer: sun']);
    const saved = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
    const placesIn = (text) =>
      checkPreview(text).errors.map(({ range: { start, end } }) => [
        start.line,
        start.column,
        end.line,
        end.column,
      ]);
    expect(placesIn(saved)).toEqual([
      [1, 1, 1, 17],
      [14, 22, 14, 25],
    ]);
    expect(placesIn(saved)).toEqual(placesIn(clean));
    expect(marksIn(saved)).toEqual([
      ['DLS-E004', 'language-versoin'],
      ['DLS-E005', 'sun'],
    ]);
    expect(readPreview(`\uFEFF${costPreview.replaceAll('\n', '\r\n')}`)).toEqual(readPreview(costPreview));
  });

  it('counts columns in UTF-16 units, as editors do', () => {
    const [error] = checkPreview(
      edited(['title: Costs', 'title: Costs\n  horizon: {label: 😀, tooltip: 3}']),
    ).errors;
    expect(error.range.start).toMatchObject({ line: 5, column: 33 });
  });
});

describe('half-typed text', () => {
  it('reports unrelated mistakes together: those of the language in reading order, then those of previews', () => {
    const text = edited(
      ['title: Costs', 'title:'],
      ['id: query-preview', 'id: costs'],
      ['reducer: sum', 'reducer: [sum]'],
      ['field: aic-total', 'field: aic-totl'],
      ['title: Credits', 'colour: red'],
      ['field: workflow', 'field: engine'],
    );
    expect(marksIn(text)).toEqual([
      ['DLS-E003', 'title'],
      ['DLS-E010', 'aic-totl'],
      ['DLS-E005', '[sum]'],
      ['DLS-E004', 'colour'],
      ['DLS-E010', 'engine'],
      ['QUERY-EDITOR', 'costs'],
    ]);
  });

  it.each([
    ['queries:', 'querys:', 'querys'],
    ['name: spend', 'nmae: spend', 'nmae'],
    ['name: spend', 'name:', 'name'],
    ['from: runs', 'from:', 'from'],
    ['- workflow', '-', '-'],
    ['as: aic', 'as:', 'as'],
    ['pages:', 'page:', 'page'],
    ['views:', 'view:', 'view'],
    ['- id: bars', '-\n        - id: bars', '-'],
    ['mark: chart', 'mark: ch', 'ch'],
    ['data:', 'date:', 'date'],
    ['source: spend', 'source: spe', 'spe'],
    ['source: spend', 'source: something-else', 'something-else'],
    ['field: workflow', 'field:', 'field'],
  ])('gives one error when "%s" becomes "%s"', (before, after, marked) => {
    expect(marksIn(edited([before, after])).map(([, text]) => text)).toEqual([marked]);
  });

  it('checks the fields of a view whose mark is not known yet', () => {
    const text = edited(['mark: chart', 'mark:'], ['field: workflow', 'field: engine']);
    expect(marksIn(text).map(([, marked]) => marked)).toEqual(['mark', 'engine']);
  });

  it('stops at 200 errors', () => {
    const text = edited(['queries:', `queries: [${'{},'.repeat(35_000)}]\n  old:`]);
    expect(checkPreview(text).errors).toHaveLength(200);
  });
});

describe('messages', () => {
  it.each([
    [
      'field: aic-total',
      'field: aic_total',
      '"aic_total" is not a field of "runs". Did you mean "aic-total"? Allowed here: id, organization,',
    ],
    ['reducer: sum', 'reducer: avg', 'Did you mean "mean"?'],
    [
      'field: workflow',
      'field: engine',
      'It is dropped by aggregate in the query "spend"; keep it there to use it here. Allowed here: workflow, aic.',
    ],
    [
      'from: runs',
      'from: runs\n      filter: {predicates: [{field: aic, gte: 1}]}',
      'It comes from aggregate, which runs after this clause',
    ],
    ['from: runs', 'from: spend', 'A query cannot read itself.'],
    ['      subject: Credits by workflow.\n', '', 'The query "spend" needs "subject": text.'],
    ['limit: 20', 'limit: ten', '"limit" must be a whole number from 1 to 100,000, not text.'],
    [
      'limit: 20',
      'limit: 21',
      'This query needs a "limit" of at most 20, which is the limit of the view "bars".',
    ],
    ['title: Costs', 'title: 2026', '"title" must be text, not a number. Text goes in quotes.'],
    ['y:\n              field: aic', 'y: aic', '"y" must be a mapping or a list, not text.'],
    [
      'y:\n              field: aic',
      'y: {field: aic, type: 1}',
      '"type" must be "nominal", "ordinal", "quantitative" or "temporal", not a number.',
    ],
    ['title: Credits', 'controls: static', '"controls" is only for a table.'],
  ])('explains "%s" becoming "%s"', (before, after, message) => {
    expect(messagesIn(edited([before, after]))).toEqual([expect.stringContaining(message)]);
  });

  it('never repeats a token, and keeps any other text short and on one line', () => {
    const token = `ghp_${'0'.repeat(36)}`;
    const text = edited(
      ['from: runs', `from: ${token}\n      ${token}: 1`],
      ['mark: chart', `mark: "a\\nb${'c'.repeat(500)}"`],
    );
    const { errors } = checkPreview(text);
    expect(errors).toHaveLength(3);
    expect(JSON.stringify(errors)).not.toContain(token);
    expect(errors[2].message).toMatch(/^"a\\nbc{57}…" is not a value for "mark"/);
  });
});

describe('text that is refused at once', () => {
  it.each([
    ['an open bracket', ['title: Costs', 'title: [Costs'], '[', 'never closed'],
    ['an open quote', ['title: Costs', 'title: "Costs'], '"', 'never closed'],
    ['a colon in a value', ['title: Costs', 'title: Costs: by week'], 'Costs: by week', 'must be in quotes'],
    ['a key without its colon', ['mark: chart', 'mark chart'], 'mark chart', 'needs a colon'],
    ['too little indentation', [' mark: chart', 'mark: chart'], 'mark: chart', 'indentation'],
    ['too much indentation', [' mark: chart', '  mark: chart'], 'mark: chart', 'indentation'],
    ['a tab', ['  mark: chart', '\tmark: chart'], 'mark: chart', 'Replace the tab'],
    ['a code fence', ['language-version', '```yaml\nlanguage-version'], '```yaml', 'code fence'],
    ['a comment with slashes', ['title: Costs', '// Spend\n  title: Costs'], '// Spend', 'starts with #'],
    [
      'bare carriage returns',
      [costPreview, costPreview.replaceAll('\n', '\r')],
      'language-version: "0.1.0"',
      'LF or CRLF',
    ],
    [
      'a comment that a bare carriage return ends',
      ['id: costs\n', 'id: costs # A note.\r  colour: red\n'],
      '  id: costs # A note.',
      'LF or CRLF',
    ],
    ['an alias', ['title: Costs', 'title: &name Costs\n  description: *name'], '*name', 'aliases'],
    ['a custom tag', ['title: Costs', 'title: !include costs.txt'], '!include', 'tags'],
    ['a standard tag', ['title: Costs', 'title: !!binary aGk='], '!!binary', 'tags'],
    ['a list as a key', ['title: Costs', '[title]: Costs'], '[title]: Costs', 'plain text'],
    ['deep brackets', ['title: Costs', `title: ${'['.repeat(60_000)}`], '[', 'nest at most 64'],
    ['deep dashes', ['- workflow', '- '.repeat(60_000)], ' ', 'nest at most 64'],
  ])('%s', (_, replacement, marked, message) => {
    expect(marksIn(edited(replacement))).toEqual([['DLS-E001', marked]]);
    expect(checkPreview(edited(replacement)).errors[0]).toMatchObject({
      path: '$',
      message: expect.stringContaining(message),
    });
  });

  it.each(['- a', 'text', '# a comment', `${costPreview}---\n`])('is no single mapping: %#', (text) => {
    expect(checkPreview(text).errors).toMatchObject([{ code: 'DLS-E002', path: '$' }]);
  });

  it('takes 131,072 characters, but no more and no blank text', () => {
    const longest = `${costPreview}#`.padEnd(131_072, 'x');
    expect(checkPreview(longest).ok).toBe(true);
    for (const text of [`${longest}x`, '', ' \n', '\uFEFF']) {
      expect(checkPreview(text).errors).toMatchObject([{ code: 'QUERY-EDITOR', path: '$' }]);
      expect(checkDashboard(text).errors).toMatchObject([{ code: 'DLS-E002', path: '$' }]);
    }
  });

  it('leaves alone what only looks like an alias, a tag, markup or a date', () => {
    const titles = [
      '"*star"',
      'a !b *c',
      '|\n    !first\n    *second',
      '<img src=x onerror=alert(1)>',
      '2026-01-01',
    ];
    const read = titles.map(
      (title) =>
        readPreview(`%YAML 1.1\n---\n${edited(['title: Costs', `title: ${title}`])}`).document?.dashboard
          .title,
    );
    expect(read).toEqual([
      '*star',
      'a !b *c',
      '!first\n*second\n',
      '<img src=x onerror=alert(1)>',
      '2026-01-01',
    ]);
  });

  it('takes __proto__ as a name like any other', () => {
    const text = costPreview.replaceAll(': aic\n', ': __proto__\n');
    expect(readPreview(text).document.dashboard.pages[0].views[0].encoding.y.field).toBe('__proto__');
    expect(marksIn(edited(['title: Costs', '__proto__: {title: Costs}']))).toEqual([
      ['DLS-E003', 'dashboard'],
      ['DLS-E004', '__proto__'],
    ]);
  });
});
