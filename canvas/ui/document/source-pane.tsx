import { useRef, type ReactNode } from 'react';
import type { SourceEditor } from '../../../editor/monaco/source-editor.js';
import type { Problem } from '../../../validators/problem.js';
import type { MonacoEditorProps } from './monaco/monaco-editor.js';
import { ProblemList } from './problem-list.js';
import { SourceTools } from './source-tools.js';
import { WithMonaco } from './with-monaco.js';
import styles from './workbench.module.css';

interface SourcePaneProps extends Omit<MonacoEditorProps, 'editorRef'> {
  onShowProblem(problem: Problem): void;
}

export function SourcePane({ onShowProblem, ...props }: SourcePaneProps): ReactNode {
  const editor = useRef<SourceEditor>(undefined);
  return (
    <section id="source" aria-label="Source" className={styles.source}>
      <SourceTools onRun={(command) => editor.current?.run(command)} />
      {/* Monaco puts its menus beside the editor, and defines its colours only under this class. */}
      <div className={`${styles.editor} monaco-component`}>
        <WithMonaco>{({ MonacoEditor }) => <MonacoEditor {...props} editorRef={editor} />}</WithMonaco>
      </div>
      {props.preview && (
        <ProblemList
          preview={props.preview}
          onShowProblem={onShowProblem}
          onFix={(fix) => editor.current?.applyFix(fix)}
        />
      )}
    </section>
  );
}
