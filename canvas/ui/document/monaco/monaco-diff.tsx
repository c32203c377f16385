import { useEffect, useRef, type ReactNode } from 'react';
import { showDiff } from '../../../../editor/monaco/diff-view.js';

export function MonacoDiff({ before, after }: { before: string; after: string }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => showDiff(container.current!, before, after), [before, after]);
  return <div ref={container} style={{ height: '50vh' }} />;
}
