import { type Place, placesWithin } from '../part.js';
import { quote } from '../wording/general.js';
import type { FixRule } from './fix-rule.js';
import { rename, set } from './remedy.js';

/** The keys that refer to what a list declares. */
const referringKeys = new Map<unknown, readonly unknown[]>([
  ['queries', ['from', 'union', 'source', 'partial-source', 'count-source', 'count-sources']],
  ['pages', ['navigation-page']],
  ['views', ['views']],
  ['card-templates', ['card']],
]);

export const misspeltName: FixRule = ({ place, kind, suggestion }, { written }) => {
  if (suggestion === undefined) return [];
  const title = `Change to ${quote(suggestion)}`;
  if (kind === 'unknown-key') return [{ title, changes: [rename(place, suggestion)] }];
  const references = kind === 'invalid' ? referencesTo(place, written.dashboard!) : [];
  const changes = [place, ...references].map((each) => set(each, suggestion));
  return [{ title: references.length > 0 ? `${title}, here and wherever it is used` : title, changes }];
};

function referencesTo(declaration: Place, dashboard: Place): Place[] {
  const keys = referringKeys.get(declaration.parent?.parent?.key) ?? [];
  return placesWithin(dashboard).filter(
    ({ text, key, parent }) =>
      text === declaration.text && keys.includes(typeof key === 'number' ? parent!.key : key),
  );
}
