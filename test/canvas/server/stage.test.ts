import { expect, it } from 'vitest';
import { Stage } from '../../../canvas/server/stage.js';

it('believes a page only once it has heard of the latest cue', () => {
  const stage = new Stage();
  stage.cue({ key: 'a.yaml' });
  stage.report({ turn: 0, key: 'new' });
  expect(stage).toMatchObject({ key: 'a.yaml', state: { turn: 1, cue: { key: 'a.yaml' } } });
  stage.report({ turn: 1, key: 'b.yaml' });
  stage.report({ turn: 1 });
  expect([stage.key, stage.state]).toEqual(['b.yaml', { turn: 1 }]);
});

it("keeps the user's text through drafts that no page saw, but not for another document", () => {
  const stage = new Stage();
  stage.cue({ key: 'new', replacedText: 'typed' });
  stage.cue({ key: 'new', replacedText: 'first try' });
  expect(stage.state.cue.replacedText).toBe('typed');
  stage.cue({ key: 'a.yaml' });
  expect(stage.state.cue.replacedText).toBeUndefined();
});
