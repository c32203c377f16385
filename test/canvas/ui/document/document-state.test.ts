import { describe, expect, it } from 'vitest';
import {
  edit,
  hasChanges,
  isDraftBehind,
  keepMine,
  openDocument,
  reconcile,
  takeTheirs,
} from '../../../../canvas/ui/document/document-state.js';

/** What the server holds. A text's version is `#` and the text. */
function stored(fileText, draftText, draftBase = fileText) {
  return {
    file: fileText ? { text: fileText, version: `#${fileText}` } : null,
    draft: draftText ? { text: draftText, version: `#${draftText}`, baseVersion: `#${draftBase}` } : null,
  };
}
const clean = openDocument(stored('saved'));
const typed = edit(clean, 'mine');

describe('opening', () => {
  it('prefers a draft to the file, and the file to the template', () => {
    expect(openDocument(stored('saved', 'draft')).text).toBe('draft');
    expect(clean.text).toBe('saved');
    expect(openDocument({ ...stored(), template: 'starter' }).text).toBe('starter');
  });

  it('finds a conflict when the file moved on while the draft lay there', () => {
    expect(openDocument(stored('pulled', 'draft', 'saved'))).toMatchObject({
      text: 'draft',
      conflict: { with: 'file', text: 'pulled' },
    });
  });

  it('drops a draft that was saved just before a crash', () => {
    const state = openDocument(stored('same', 'same', 'older'));
    expect([state.conflict, hasChanges(state), isDraftBehind(state)]).toEqual([undefined, false, true]);
  });
});

describe('a changed file', () => {
  it('replaces a clean text, also one whose edits were undone', () => {
    expect(reconcile(clean, stored('theirs')).text).toBe('theirs');
    expect(reconcile(edit(typed, 'saved'), stored('theirs')).text).toBe('theirs');
  });

  it('never replaces unsaved text, and keeps the version it was made from until the user chooses', () => {
    const state = reconcile(typed, stored('theirs'));
    expect(state).toMatchObject({ text: 'mine', baseVersion: '#saved', conflict: { with: 'file' } });
    expect(keepMine(state)).toMatchObject({ text: 'mine', baseVersion: '#theirs', conflict: undefined });
    expect(takeTheirs(state)).toMatchObject({ text: 'theirs', baseVersion: '#theirs', conflict: undefined });
  });

  it('is no conflict once it is changed back', () => {
    expect(reconcile(reconcile(typed, stored('theirs')), stored('saved')).conflict).toBeUndefined();
  });

  it('leaves the text in sight when it is deleted', () => {
    expect(reconcile(clean, stored()).text).toBe('saved');
    expect(reconcile(typed, stored()).text).toBe('mine');
  });
});

describe("another tab's draft", () => {
  const following = reconcile(clean, stored('saved', 'theirs'));

  it('is followed by a tab that has typed nothing, to its saving or discarding', () => {
    expect([following.text, isDraftBehind(following)]).toEqual(['theirs', false]);
    expect(reconcile(following, stored('saved')).text).toBe('saved');
    expect(reconcile(following, stored('theirs, saved')).text).toBe('theirs, saved');
  });

  it('is a conflict for a tab that has', () => {
    const state = reconcile(typed, stored('saved', 'theirs'));
    expect(state).toMatchObject({ text: 'mine', conflict: { with: 'draft', text: 'theirs' } });
    expect(keepMine(state)).toMatchObject({
      text: 'mine',
      draft: { version: '#theirs' },
      conflict: undefined,
    });
    expect(takeTheirs(state)).toMatchObject({ text: 'theirs', hasOwnEdits: false, conflict: undefined });
  });

  it('does not take this tab’s typing with it when it is discarded', () => {
    const state = reconcile(edit(following, 'mine'), stored('saved'));
    expect([state.text, isDraftBehind(state)]).toEqual(['mine', true]);
  });
});
