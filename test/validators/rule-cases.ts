import { expect, it } from 'vitest';
import { checkDashboard } from '../../validators/check-dashboard.js';

const twins = /«(.*?)\|(.*?)»/gs;

export function underlined(text, { range }) {
  return text.slice(range.start.offset, range.end.offset);
}

/**
 * Tests rules from a table of `[text, code, path, underlined]`. In the text, `«broken|mended»` marks where the
 * twins differ: the mended one must pass, and the broken one must give exactly that one error.
 */
export function testRules({ documentWith, at, check = checkDashboard }, cases) {
  for (const [snippet, code, path, marked] of cases) {
    it(`${code} ${snippet.replace(/\s+/g, ' ').slice(0, 200)}`, () => {
      const [broken, mended] = ['$1', '$2'].map((twin) => documentWith(snippet.replace(twins, twin)));
      expect(
        check(mended)
          .errors.map(({ path, message }) => `${path} ${message}`)
          .join('\n'),
      ).toBe('');
      const found = check(broken).errors.map((error) => [error.code, error.path, underlined(broken, error)]);
      const fullPath = path.startsWith('$')
        ? path
        : [at, path].filter(Boolean).join(path.startsWith('[') ? '' : '.');
      expect(found).toEqual([[code.startsWith('E') ? `DLS-${code}` : code, fullPath, marked]]);
    });
  }
}

/** Text in a flow mapping, indented so that it may span lines anywhere in a document. */
export function indented(snippet) {
  return snippet.replaceAll('\n', '\n            ');
}

export const notice =
  '{id: notice, mark: callout, title: T, description: D, callout: {label: L, icon: info}}';

/** A dashboard that declares one of everything, with further keys and pages. */
export function dashboardWith({ keys = '', pages = '' }) {
  return `language-version: "0.1.0"
dashboard:
  id: demo
  title: Demo
  units: {minutes: {name: Minutes, symbol: min, significant: 1}}
  queries:
    - name: rows
      subject: Runs.
      from: runs
      parameters: [{name: floor, type: number}, {name: owner, type: string}]
      compute:
        - {as: aic, function: number, args: [{field: aic-total}]}
        - {as: value, function: number, args: [{field: aic-total}]}
        - {as: minutes, function: number, args: [{field: action-minutes}]}
        - {as: day, function: date-day, args: [{field: started-at}]}
    - {name: engines, subject: Engines., from: runs, select: [{field: engine}]}
  cli-actions:
    - {id: compile, label: Compile, placement: view, command: gh aw compile}
    - {id: sweep, label: Sweep, placement: view, command: "gh aw logs {{workflow}}"}
    - {id: audit, label: Audit, placement: row, command: "gh aw audit {{run}}"}
    - {id: status, label: Status, placement: row, command: gh aw status}
    - {id: delegate, label: Delegate, placement: row, command: gh agent-task create --from-file -}
  card-templates:
    - {id: run-card, icon: play, title: {field: run}, labels: [], details: [{field: engine}],
       actions: [{action: audit, context: [run]}]}
  ${keys}
  pages:
    ${pages}
    - id: detail
      kind: custom
      navigation-indicator: {label: New, any: [engines]}
      views:
        - {id: one, mark: metric, data: {source: rows, arguments: [{name: run, field: run}]},
           encoding: {value: {field: aic}}}
`;
}

/** Rules about the keys of a view, whose first line is `id: tested,`. */
export const viewRules = {
  at: '$.dashboard.pages[0].views[0]',
  documentWith: (keys) =>
    dashboardWith({ pages: `- {id: home, kind: custom, views: [{id: tested,\n        ${indented(keys)}}]}` }),
};
