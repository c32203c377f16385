import { isObject, textOf } from '../values/index.js';
import { type ComputeFunction, exactly } from './compute-function.js';

export const linkFunctions: Record<string, ComputeFunction> = {
  link: {
    ...exactly('href', 'label'),
    description: 'A link from an address and a label; null if either is empty.',
    takes: 'text',
    returns: 'link',
    evaluate(args) {
      const href = textOf(args[0]);
      const label = textOf(args[1]).trim();
      return href && label ? { href, label } : null;
    },
  },
  'link-href': {
    ...exactly('link'),
    description: 'The address of a link.',
    takes: 'any',
    returns: 'text',
    takesLink: () => true,
    evaluate: ([link]) => (isObject(link) && typeof link.href === 'string' && link.href ? link.href : null),
  },
  'dashboard-link': {
    parameters: ['link', 'href', 'label', 'identity'],
    minArgs: 3,
    maxArgs: 4,
    description: 'A link that also opens a page of the dashboard, at an address starting with "#page-".',
    takes: 'any',
    returns: 'link',
    takesLink: (position) => position === 0,
    evaluate([link, ...texts]) {
      const [href = '', ...names] = texts.map(textOf);
      if (!href.startsWith('#page-') || names.some((name) => !name.trim())) return null;
      return { ...(isObject(link) && link), 'dashboard-href': href, 'dashboard-label': names[0]!.trim() };
    },
  },
};
