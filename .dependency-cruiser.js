import { builtinModules } from 'node:module';

/** Top to bottom: a folder may import only those after it. */
const layers = ['canvas', 'editor', 'custom-views', 'bridge', 'validators', 'engine', 'fixtures', 'test'];
const withoutNode = '^(engine|validators|editor|canvas/(ui|marks|pages))/';

export default {
  forbidden: [
    ...layers.slice(1, -1).map((layer, index) => ({
      name: `${layer}-imports-downwards`,
      severity: 'error',
      from: { path: `^${layer}/` },
      to: { path: `^(${layers.slice(0, index + 1).join('|')})/` },
    })),
    { name: 'source-imports-no-test', severity: 'error', from: {}, to: { path: '^test/' } },
    {
      name: 'pure-and-browser-code-reaches-no-node-module',
      severity: 'error',
      from: { path: withoutNode },
      to: {
        reachable: true,
        path: [
          `^(node:)?(${builtinModules.join('|')})$`,
          '^node_modules/(better-sqlite3|express|chokidar|write-file-atomic|commander|open)/',
        ],
      },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
