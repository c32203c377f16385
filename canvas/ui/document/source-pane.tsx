import type { ReactNode } from 'react';
import type { Problem } from '../../../validators/problem.js';
import type { MonacoEditorProps } from './monaco/monaco-editor.js';
import { ProblemList } from './problem-list.js';
import { WithMonaco } from './with-monaco.js';
import styles from './workbench.module.css';

interface SourcePaneProps extends MonacoEditorProps {
  onShowProblem(problem: Problem): void;
}

export function SourcePane({ onShowProblem, ...props }: SourcePaneProps): ReactNode {
  return (
    <section id="source" aria-label="Source" className={styles.source}>
      {/* Monaco puts its menus beside the editor, and defines its colours only under this class. */}
      <div className={`${styles.editor} monaco-component`}>
        <WithMonaco>{({ MonacoEditor }) => <MonacoEditor {...props} />}</WithMonaco>
      </div>
      {props.preview && <ProblemList preview={props.preview} onShowProblem={onShowProblem} />}
    </section>
  );
}
